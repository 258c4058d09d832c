//! Gomoku and Renju, on any board and with any win length.

pub mod eval;
pub mod rules;
pub mod search;
#[cfg(test)]
mod tests;
pub mod text;

pub use rules::game::Gomoku;
pub use search::alpha_beta::AlphaBeta;
