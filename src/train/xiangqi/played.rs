//! A self-play game as bytes.
//!
//! The first byte is Red's half points, plus `HAS_FEN` if a length byte and a FEN follow. Then each
//! ply is the move's code and the mover's score, as little-endian 16-bit numbers.

use crate::games::xiangqi::{Move, Xiangqi};
use crate::model::GameText;

const HAS_FEN: u8 = 4;

pub struct PlayedGame {
    pub start: Xiangqi,
    pub plies: Vec<(Move, i16)>,
    /// From 0 to 2.
    pub red_half_points: u8,
}

impl PlayedGame {
    pub fn to_bytes(&self) -> Vec<u8> {
        let fen = self.start.fen();
        let mut bytes = vec![HAS_FEN + self.red_half_points, fen.len() as u8];
        bytes.extend(fen.bytes());
        for (mv, score) in &self.plies {
            bytes.extend([mv.code().to_le_bytes(), score.to_le_bytes()].as_flattened());
        }
        bytes
    }

    /// `None` if it is damaged, so that its moves are not all legal.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&first, mut rest) = bytes.split_first()?;
        let mut start = Xiangqi::default();
        if first & HAS_FEN != 0 {
            let length = *rest.split_off_first()?;
            start =
                start.set_up(str::from_utf8(rest.split_off(..usize::from(length))?).ok()?).ok()?;
        }
        let (plies, []) = rest.as_chunks() else { return None };
        let ply = |&[a, b, c, d]: &[u8; 4]| {
            Some((Move::from_code(u16::from_le_bytes([a, b]))?, i16::from_le_bytes([c, d])))
        };
        let red_half_points = Some(first & !HAS_FEN).filter(|&points| points <= 2)?;
        let plies: Vec<_> = plies.iter().map(ply).collect::<Option<_>>()?;
        let mut position = start.position().clone();
        for &(mv, _) in &plies {
            position.check_move(mv).ok()?;
            position.make(mv);
        }
        Some(Self { start, plies, red_half_points })
    }
}
