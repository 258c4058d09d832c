//! What each level may spend, and how it errs.

use crate::search::Limits;

pub struct Level {
    pub depth: i32,
    pub nodes: u64,
    /// Whether it judges by the network and follows fours to the end, or only counts its lines.
    pub is_schooled: bool,
    /// The chance that it builds its own line without a look at the other side's, short of a four.
    pub absent_mindedness: f64,
}

impl Level {
    pub fn new(level: u8) -> Self {
        let novice = |depth, absent_mindedness| Self {
            depth,
            nodes: 20_000,
            is_schooled: false,
            absent_mindedness,
        };
        let schooled = |nodes| Self {
            depth: Limits::MAX_DEPTH,
            nodes,
            is_schooled: true,
            absent_mindedness: 0.0,
        };
        match level {
            ..=1 => novice(1, 0.5),
            2 => novice(1, 0.15),
            3 => novice(3, 0.03),
            4 => schooled(30),
            5 => schooled(300),
            6 => schooled(1_500),
            7 => schooled(7_000),
            8 => schooled(35_000),
            9 => schooled(180_000),
            10.. => schooled(1_000_000),
        }
    }
}
