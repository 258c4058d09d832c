//! Xiangqi records: PGN, and WXF files and plain text, which differ from it only in their headers.

mod header;
mod movetext;
mod read;
mod write;

pub use read::{holds_moves, is_surely_xiangqi, opens, read};
pub use write::{write, write_wxf};

use crate::game::Game;
use crate::games::xiangqi::Xiangqi;

const FEN: &str = "FEN";
/// The tags that tell how to read a file. They are not kept: each writer makes its own.
const OF_THE_FILE: [&str; 5] = ["Game", "Format", "SetUp", "Variant", FEN];
/// The tag of a game that is not played by the standard rule.
const RULE: &str = "Rule";

/// The usual array, with `first` to move.
fn opening(first: &str) -> Xiangqi {
    Xiangqi::start(&[("first", first)].into_iter().collect(), 0).expect("red or black may open")
}
