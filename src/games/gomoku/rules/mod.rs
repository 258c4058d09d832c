//! The rules of Gomoku and Renju.

pub mod board;
pub mod game;
pub mod point;
pub mod renju;
pub mod variant;
