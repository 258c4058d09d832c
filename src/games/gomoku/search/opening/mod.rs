//! The engine's decisions under an opening rule.

mod budget;
mod decide;
mod planner;

pub use decide::decide;
