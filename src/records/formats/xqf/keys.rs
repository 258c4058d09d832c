//! XQF's encryption, whose keys lie in its own header.

use super::layout::{HEADER_BYTES, LAST_PLAIN_VERSION, ROSTER, VERSION};

const MASK: usize = 3;
const OR_BYTES: usize = 8;
const SEEDS: usize = 12;
/// The stream that hides the moves is made from this text.
const STREAM_TEXT: &[u8; 32] = b"[(C) Copyright Mr. Dong Shiwei.]";
const FIRST_SHUFFLED_VERSION: u8 = 12;

/// What has been added to each kind of value; nothing in a plain file.
#[derive(Default)]
pub struct Keys {
    piece: u8,
    pub from: u8,
    pub to: u8,
    pub comment_length: u32,
    stream: [u8; 32],
}

impl Keys {
    pub fn of(header: &[u8; HEADER_BYTES]) -> Self {
        if header[VERSION] <= LAST_PLAIN_VERSION {
            return Self::default();
        }
        let seed = |index: usize| header[SEEDS + index];
        let mix = |byte: u8| byte.wrapping_mul(byte).wrapping_mul(54).wrapping_add(221);
        let piece = mix(seed(1)).wrapping_mul(seed(1));
        let from = mix(seed(2)).wrapping_mul(piece);
        let mask = |index| seed(index) & header[MASK] | header[OR_BYTES + index];
        Self {
            piece,
            from,
            to: mix(seed(3)).wrapping_mul(from),
            comment_length: u32::from(u16::from_be_bytes([seed(0), seed(1)])) % 32_000 + 767,
            stream: std::array::from_fn(|index| STREAM_TEXT[index] & mask(index % 4)),
        }
    }

    /// The points of the 32 pieces.
    pub fn roster(&self, header: &[u8; HEADER_BYTES]) -> [u8; 32] {
        let mut points =
            std::array::from_fn(|index| header[ROSTER + index].wrapping_sub(self.piece));
        if header[VERSION] >= FIRST_SHUFFLED_VERSION {
            let shift = (usize::from(self.piece) + 1) % points.len();
            points.rotate_right(shift);
        }
        points
    }

    /// The bytes after the header, without the stream.
    pub fn reveal(&self, body: &[u8]) -> Vec<u8> {
        let stream = self.stream.iter().cycle();
        body.iter().zip(stream).map(|(byte, key)| byte.wrapping_sub(*key)).collect()
    }
}
