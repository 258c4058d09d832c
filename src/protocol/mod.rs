//! The line protocol: reading lines, the grammar of commands, the engine that runs them, and
//! replies as text or JSON.

mod about;
mod command;
mod describe;
mod engine;
mod error;
mod expect;
mod fields;
mod grammar;
mod host;
mod input;
mod limits;
mod options;
mod outline;
pub mod paste;
mod pattern;
mod reply;
mod schema;
mod typed;

pub use command::Command;
pub use describe::KEYWORDS;
pub use engine::{Engine, Stopper};
pub use error::Error;
pub use expect::{Checked, Checks};
pub use grammar::{parse, parse_arguments, parse_settings, parse_upload};
pub use input::{Line, Lines};
pub use options::Options;
pub use options::SetOption;
pub use reply::{Encoding, Reply};
pub use schema::schema;

pub use crate::records::script::game_kind;
