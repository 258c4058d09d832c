//! Snake: the rules, the pictures and the pilots.

mod pilot;
pub mod rules;
#[cfg(test)]
mod tests;
pub mod text;

pub use pilot::Autopilot;
pub use rules::game::Snake;
