//! Other programs' game files.

mod pgn;
mod sgf;
mod sheet;
pub mod tags;
mod text;

pub use pgn::write as write_pgn;
pub use sgf::write as write_sgf;
pub use sheet::{Sheet, Unfit};
pub use tags::{Tags, Verdict};
