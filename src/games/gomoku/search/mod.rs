//! Choosing a move: one search for five in a row, and one for any other length.

mod any_length;
pub mod five;
mod levels;
pub mod thinker;
