//! Xiangqi records: PGN, and WXF files and plain text, which differ from it only in their headers.

mod header;
mod lines;
mod movetext;
mod read;
mod rounds;
mod scan;
mod setup;
mod skim;
mod spelling;
mod write;

pub use header::Style;
pub use lines::{holds_moves, is_surely_xiangqi, opens};
pub use read::read;
pub use scan::split;
pub use setup::usual_fen;
pub use skim::skim;
pub use write::{drops_tags, with_text_headers, write, write_wxf};
