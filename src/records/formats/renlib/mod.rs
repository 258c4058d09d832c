//! RenLib's libraries: one tree on a board of 15x15, with no rule and no tags.

mod layout;
mod read;
mod write;

pub use read::{charset, opens, read};
pub use write::write;
