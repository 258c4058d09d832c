//! Snake: the rules, the pictures and the pilots.

mod cell_set;
mod chance;
mod fen;
mod grid;
mod notation;
mod picture;
mod pilot;
mod position;
mod rules;
mod setup;
#[cfg(test)]
mod tests;

pub use pilot::Autopilot;
pub use rules::Snake;
