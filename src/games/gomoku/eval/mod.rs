//! The network that values a position and orders its moves.
//!
//! It is a small graph network over the board's points and windows, a window being five points in
//! a line that only one side has stones in:
//!
//! 1. Each line pattern has a row of features. A point's features are the sum of its four rows.
//! 2. A window's features are the sum of its points' and of a row for its own class. So it sees
//!    that threats can follow one another along it.
//! 3. Both kinds, summed over the board, feed the dense layers of a head, which give the value.
//! 4. A move's odds come from its point's features and from those of the windows through it.

pub mod codes;
mod evaluator;
pub mod head;
pub mod inputs;
pub mod network;
pub mod windows;

pub use evaluator::{Evaluator, LOGIT};
pub use network::Network;
