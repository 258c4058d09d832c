//! Gomoku records in the Smart Game Format. A point is two letters, the column first, from `aa`
//! at the top left.

mod properties;
mod read;
mod syntax;
mod write;

pub use read::read;
pub use syntax::{opens, split};
pub use write::{declaring, write};
