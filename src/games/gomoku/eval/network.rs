//! The network's weights, as the evaluator reads them.

use std::sync::OnceLock;

use super::codes::{self, CODES, PATTERNS};
use super::head::{CHANNELS, HEAD_WEIGHTS, HEADS};
use super::windows::{CLASSES, PADDED_CODES};

/// A feature of 1 is stored as this.
pub const FEATURE_SCALE: f32 = 32.0;
/// No pattern's feature is further from zero, so that two of them add up within a byte.
#[cfg(feature = "train")]
pub const LARGEST_PATTERN_FEATURE: i8 = i8::MAX / 2;
/// The score of a position whose odds of winning are e to 1.
pub const SCORE_SCALE: f32 = 200.0;
/// A power of two, so that a mask stands in for the bounds check.
pub const PADDED_CLASSES: usize = CLASSES.next_power_of_two();

/// The patterns' rows, then each head's rows for the classes of windows.
pub const ROWS: usize = PATTERNS + HEADS * CLASSES;
pub const FILE_BYTES: usize = ROWS * CHANNELS + HEADS * HEAD_WEIGHTS * size_of::<f32>();

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [i8; CHANNELS]);

impl Row {
    pub const ZERO: Self = Self([0; CHANNELS]);

    /// `N` of them, of which those past `rows` are zero.
    pub fn padded<const N: usize>(rows: impl Iterator<Item = Self>) -> Box<[Self; N]> {
        let mut padded = Vec::with_capacity(N);
        padded.extend(rows);
        padded.resize(N, Self::ZERO);
        padded.try_into().unwrap_or_else(|_| unreachable!("it has just N"))
    }
}

#[repr(C, align(64))]
pub struct Head {
    pub dense: [f32; HEAD_WEIGHTS],
    /// By class.
    pub windows: Box<[Row; PADDED_CLASSES]>,
}

pub struct Network {
    /// By code.
    pub(super) patterns: Box<[Row; PADDED_CODES]>,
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

    /// Weights that are all zero.
    #[cfg(feature = "train")]
    pub fn blank() -> &'static Self {
        static NETWORK: OnceLock<Network> = OnceLock::new();
        NETWORK.get_or_init(|| Self::read(&vec![0; FILE_BYTES]).expect("the length is right"))
    }

    /// Reads `ROWS` rows of signed bytes, then the heads' dense layers as little-endian floats.
    /// `None` if the length is wrong.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        if bytes.len() != FILE_BYTES {
            return None;
        }
        let (rows, dense) = bytes.split_at(ROWS * CHANNELS);
        let (patterns, windows) = rows.as_chunks::<CHANNELS>().0.split_at(PATTERNS);
        let row = |bytes: &[u8; CHANNELS]| Row(bytes.map(u8::cast_signed));
        let dense = dense.as_chunks().0.as_chunks::<HEAD_WEIGHTS>().0;
        let head = |(dense, windows): (&[[u8; 4]; HEAD_WEIGHTS], &[[u8; CHANNELS]])| Head {
            dense: dense.map(f32::from_le_bytes),
            windows: Row::padded(windows.iter().map(row)),
        };
        Some(Self {
            patterns: Row::padded((0..CODES).map(|code| row(&patterns[codes::pattern(code)]))),
            heads: dense.iter().zip(windows.chunks(CLASSES)).map(head).collect(),
        })
    }
}
