//! The tags that say how a game starts.

use crate::model::Side;

pub const FEN: &str = "FEN";
/// The tags that tell how to read a file. They are not kept: each writer makes its own.
pub const OF_THE_FILE: [&str; 5] = ["Game", "Format", "SetUp", "Variant", FEN];
/// The tag of a game that is not played by the standard rule.
pub const RULE: &str = "Rule";

/// The usual array, with `first` to move.
pub fn usual_fen(first: Side) -> &'static str {
    match first {
        Side::First => "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1",
        Side::Second => "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR b - - 0 1",
    }
}
