//! The search for five in a row, under every rule.

mod node;
mod order;
mod policies;
mod position;
mod root;
mod tuning;

pub use position::Position;
pub use root::analyse;
#[cfg(feature = "train")]
pub use tuning::TUNABLES;
