//! The formats: a module each, a [`Reader`] or a [`Container`] for each that is read, and a
//! [`Format`] for each that is written.

mod array;
mod c5;
mod ccbridge;
mod container;
mod dhtmlxq;
pub mod foreign;
mod gomoku_fen;
pub mod jsonl;
mod list;
pub mod name;
mod native;
mod pgn;
mod playok;
mod preorder;
mod prose;
mod psq;
mod reader;
mod renlib;
mod result;
mod rif;
mod sgf;
mod svg;
mod writer;
mod xqf;

pub use container::Container;
pub use name::FormatName;
pub use native::MAX_COMMAND_BYTES;
pub use reader::Reader;
pub use writer::{Format, Output};
