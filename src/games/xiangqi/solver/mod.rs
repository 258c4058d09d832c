//! Proves wins, losses and draws. No proof rests on the evaluation.

mod closure;
mod dfpn;
mod goal;
mod guide;
mod line;
mod oracle;
mod schedule;
mod strategy;
mod table;
mod task;
#[cfg(test)]
mod tests;

pub use guide::Guide;
pub use schedule::{confirm_ending, solve};
