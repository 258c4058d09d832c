//! The evaluation: a network over piece placements, kept up to date move by move, and motifs.
//! Beside it is a policy, for the order of the quiet moves.

mod block;
pub mod cues;
mod evaluator;
pub mod extract;
pub mod inputs;
pub mod lines;
pub mod motifs;
pub mod network;
pub mod policy;

pub use evaluator::{Evaluator, MAX_EVAL};
