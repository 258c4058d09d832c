//! The network's weights, as the evaluator reads them.

use std::sync::OnceLock;

use super::codes::{self, CODES, PATTERNS};
use super::head::{CHANNELS, HEAD_WEIGHTS, HEADS};

/// A feature of 1 is stored as this.
pub const FEATURE_SCALE: f32 = 32.0;
/// The score of a position whose odds of winning are e to 1.
pub const SCORE_SCALE: f32 = 200.0;

/// A power of two, so that a mask stands in for the bounds check.
pub const ROWS: usize = CODES.next_power_of_two();

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [i16; CHANNELS]);

#[repr(align(64))]
pub struct Head(pub [f32; HEAD_WEIGHTS]);

pub struct Network {
    /// By code.
    pub(super) rows: Box<[Row; ROWS]>,
    pub(super) heads: Vec<Head>,
}

impl Network {
    /// The weights that the program is built with, unpacked when they are first needed.
    pub fn built_in() -> &'static Self {
        static NETWORK: OnceLock<Network> = OnceLock::new();
        let read =
            || Self::read(include_bytes!("weights.bin")).expect("the weights fit the network");
        NETWORK.get_or_init(read)
    }

    /// Reads a signed byte for each feature of each pattern, then the heads as little-endian
    /// floats. `None` if the length is wrong.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let (patterns, heads) = bytes.split_at_checked(PATTERNS * CHANNELS)?;
        if heads.len() != HEADS * HEAD_WEIGHTS * size_of::<f32>() {
            return None;
        }
        let patterns = patterns.as_chunks::<CHANNELS>().0;
        let row = |code| Row(patterns[codes::pattern(code)].map(|byte| i16::from(byte as i8)));
        let heads = heads.as_chunks().0.as_chunks::<HEAD_WEIGHTS>().0;
        Some(Self {
            rows: (0..ROWS).map(|code| row(code % CODES)).collect::<Vec<_>>().try_into().ok()?,
            heads: heads.iter().map(|head| Head(head.map(f32::from_le_bytes))).collect(),
        })
    }
}
