//! The rules of Xiangqi: the board, the moves, and how a game ends.

pub mod attacks;
pub mod bitboard;
pub mod check;
pub mod control;
pub mod game;
pub mod illegal;
pub mod movegen;
pub mod piece;
pub mod position;
pub mod repetition;
mod roster;
pub mod square;
