//! The formats: a module each, a [`Reader`] for each that is read, and a [`Format`] for each that
//! is written.

mod list;
mod native;
mod pgn;
mod psq;
mod reader;
mod result;
mod sgf;
pub mod svg;
mod writer;

pub use native::MOST_COMMAND_BYTES;
pub use reader::Reader;
pub use writer::{Format, Output};
