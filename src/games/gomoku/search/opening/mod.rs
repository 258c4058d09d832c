//! The engine's decisions under an opening rule.

mod balance;
mod budget;
mod decide;
mod planner;

pub use balance::{Balance, balance};
pub use decide::decide;
