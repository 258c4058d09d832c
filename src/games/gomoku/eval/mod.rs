//! The network that values a position and orders its moves.
//!
//! Each line pattern has a row of features. An empty point's features are the sum of its four
//! rows, cut off below at zero; a stone changes those of 32 points at most. The features summed
//! over the board feed the dense layers of a head.

pub mod codes;
mod evaluator;
pub mod head;
mod network;

#[cfg(feature = "train")]
pub use evaluator::ROUNDER;
pub use evaluator::{Evaluator, LOGIT};
pub use network::Network;
#[cfg(feature = "train")]
pub use network::{FEATURE_SCALE, SCORE_SCALE};
