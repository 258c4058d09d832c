//! Where things are in an XQF file.

use crate::games::xiangqi::Square;

pub const MAGIC: &[u8] = b"XQ";
pub const HEADER_BYTES: usize = 1024;
pub const VERSION: usize = 2;
pub const LAST_PLAIN_VERSION: u8 = 10;
pub const ROSTER: usize = 16;
/// 1 if Black starts.
pub const FIRST_MOVER: usize = 50;
pub const RESULT: usize = 51;
/// 0 for a whole game, 2 for a middle game.
pub const PHASE: usize = 64;

/// Ours, in a part of the header that other programs leave empty: [`FREE_RULE`], or zeros.
pub const RULE: usize = 1008;
pub const FREE_RULE: &[u8] = b"rule=free";

/// Each tag's offset and size. A length byte comes first, then GBK.
pub const TAGS: &[(&str, usize, usize)] = &[
    ("Title", 80, 64),
    ("Event", 208, 64),
    ("Date", 272, 16),
    ("Site", 288, 16),
    ("Red", 304, 16),
    ("Black", 320, 16),
    ("TimeRule", 336, 64),
    ("RedTime", 400, 16),
    ("BlackTime", 416, 16),
    ("Annotator", 464, 16),
    ("Author", 480, 16),
];

/// What is added to a move's two points.
pub const FROM_BIAS: u8 = 24;
pub const TO_BIAS: u8 = 32;
/// A plain node's flags.
pub const PLAIN_CHILD: u8 = 0xf0;
pub const PLAIN_SIBLING: u8 = 0x0f;
pub const ABSENT: u8 = 0xff;

/// A point is ten times the file, plus the rank.
pub fn square(point: u8) -> Option<Square> {
    Square::at((point / 10).into(), (point % 10).into())
}

pub fn point(square: Square) -> u8 {
    (10 * square.file() + square.rank()) as u8
}
