//! The solver: proves wins, losses and draws under every rule, size and win length.

mod fours;
mod moves;
mod prover;
mod strategy;
mod table;
#[cfg(test)]
mod tests;
mod threat;
mod tuning;
mod verdict;

pub use verdict::solve;
