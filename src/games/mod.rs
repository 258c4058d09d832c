//! The games. This is the only list of them.

pub mod gomoku;
pub mod snake;
pub mod xiangqi;
