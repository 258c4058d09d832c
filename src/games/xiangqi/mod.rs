//! Xiangqi.

mod attacks;
mod bitboard;
mod check;
mod control;
pub mod eval;
mod fen;
mod game;
mod illegal;
mod movegen;
mod notation;
mod picture;
mod piece;
mod position;
mod repetition;
mod roster;
mod search;
pub mod simd;
mod square;
#[cfg(test)]
mod tests;

pub use game::Xiangqi;
pub use search::Thinker;
#[cfg(feature = "train")]
pub use {
    piece::{Kind, Piece},
    position::Position,
    search::Handicap,
    square::{Move, Square},
};
