//! Snake as text: FEN, moves, and the picture.

pub mod fen;
pub mod notation;
pub mod picture;
