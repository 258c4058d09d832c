//! The line protocol: reading lines, the grammar of commands, the engine that runs them, and
//! replies as text or JSON.

mod arguments;
mod command;
mod describe;
mod engine;
mod error;
mod fields;
mod grammar;
mod input;
mod options;
mod reply;

pub use command::Command;
pub use engine::{Engine, Stopper};
pub use error::Error;
pub use grammar::{game_kind, parse, parse_arguments, parse_settings};
pub use input::{Line, Lines};
pub use reply::{Encoding, Reply};
