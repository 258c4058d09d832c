//! Choosing a move: one search for five in a row, and one for any other length.

pub mod alpha_beta;
mod any_length;
mod bound;
pub mod five;
mod levels;
