//! The search for five in a row, under every rule.

mod history;
mod node;
mod order;
mod policies;
mod position;
mod pruning;
mod root;
mod tuning;

pub use history::History;
pub use position::Position;
pub use root::analyse;
#[cfg(feature = "train")]
pub use tuning::TUNABLES;
