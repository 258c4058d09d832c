//! What each level may spend, and how it errs.

use crate::search::Limits;

pub struct Level {
    /// The nodes of the search for five; `None` for a novice, who only counts stones in lines.
    pub nodes: Option<u64>,
    /// The depth and nodes of the search that counts stones, whose nodes cost several times more.
    pub counting: (i32, u64),
    /// The chance that it builds its own line without a look at the other side's, short of a four.
    pub blunder_rate: f64,
    /// The chance that it counts stones for one move, though it has nodes for the search for five.
    pub counting_rate: f64,
}

impl Level {
    pub fn new(level: u8) -> Self {
        let (nodes, counting, blunder_rate) = match level {
            ..=1 => (None, (1, 5_000), 0.5),
            2 => (None, (1, 5_000), 0.15),
            3 => (None, (3, 5_000), 0.03),
            4 => (Some(16), (4, 6_000), 0.0),
            5 => (Some(55), (5, 10_000), 0.0),
            6 => (Some(360), (6, 16_000), 0.0),
            7 => (Some(1_700), (7, 25_000), 0.0),
            8 => (Some(6_500), (8, 45_000), 0.0),
            9 => (Some(30_000), (9, 90_000), 0.0),
            10.. => (Some(1_000_000), (Limits::MAX_DEPTH, 200_000), 0.0),
        };
        // Even the network's first choice is too strong for level 4 at every move.
        let counting_rate = if level == 4 { 0.35 } else { 0.0 };
        Self { nodes, counting, blunder_rate, counting_rate }
    }
}
