//! The native format: a script that gives the same game whether it is loaded or run.

mod grammar;
mod read;
mod write;

pub use grammar::MAX_COMMAND_BYTES;
pub use read::{is_script, opens, read, split};
pub use write::write;
