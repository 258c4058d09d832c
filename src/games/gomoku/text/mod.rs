//! Gomoku as text: FEN, points, and the picture.

pub mod fen;
pub mod notation;
pub mod picture;
