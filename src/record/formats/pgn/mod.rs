//! Xiangqi records: PGN, and WXF files and plain text, which differ from it only in their headers.

mod header;
mod movetext;
mod read;
mod setup;
mod write;

pub use header::Style;
pub use read::{holds_moves, is_surely_xiangqi, opens, read, split};
pub use write::{drops_tags, write, write_wxf};
