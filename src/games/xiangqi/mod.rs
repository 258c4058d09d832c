//! Xiangqi.

pub mod eval;
pub mod rules;
mod search;
#[cfg(test)]
mod tests;
pub mod text;

pub use rules::game::Xiangqi;
pub use search::AlphaBeta;
#[cfg(feature = "train")]
pub use {
    rules::piece::{Kind, Piece},
    rules::position::Position,
    rules::square::{Move, Square},
    search::Skill,
};
