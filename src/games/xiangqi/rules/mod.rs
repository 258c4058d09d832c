//! The rules of Xiangqi: the board, the moves, and how a game ends.

pub mod attack_map;
pub mod attacks;
pub mod bitboard;
pub mod check;
pub mod config;
mod free;
pub mod game;
pub mod illegal;
pub mod move_limit;
pub mod movegen;
pub mod piece;
mod piece_list;
pub mod placement;
pub mod position;
pub mod repetition;
pub mod square;
