//! Xiangqi as text: FEN, the notations, and the picture.

pub mod fen;
pub mod notation;
pub mod picture;
