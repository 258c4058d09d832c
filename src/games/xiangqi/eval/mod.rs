//! The evaluation: a network over piece placements, kept up to date move by move, and motifs.

mod evaluator;
pub mod extract;
pub mod inputs;
pub mod lines;
pub mod motifs;
pub mod network;

pub use evaluator::{Evaluator, MAX_EVAL};
