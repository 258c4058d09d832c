//! Xiangqi records: PGN, and WXF files, which differ from it only in their headers.

mod write;

pub use write::write;

use crate::game::Game;
use crate::games::xiangqi::Xiangqi;

/// The tag of a game that is not played by the standard rule.
const RULE: &str = "Rule";

/// The usual array, with `first` to move.
fn opening_fen(first: &str) -> String {
    let game = Xiangqi::start(&[("first", first)].into_iter().collect(), 0);
    game.map(|game| game.fen()).unwrap_or_default()
}
