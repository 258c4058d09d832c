//! The line protocol: reading lines, the grammar of commands, and replies as text or JSON.

mod command;
mod grammar;
mod input;
mod reply;
pub mod words;

pub use command::{COMMANDS, Command, Go, Manual};
pub use grammar::parse;
pub use input::{Line, Lines, MOST_LINE_BYTES};
pub use reply::Reply;

/// Raised only by a change that would break a program written against an earlier release.
pub const VERSION: u32 = 1;
