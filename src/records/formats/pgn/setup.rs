//! The tags that say how a game starts.

use crate::games::xiangqi::Rule;
use crate::model::Side;
use crate::records::tags::Tags;

pub const FEN: &str = "FEN";
/// The tags that tell how to read a file. They are not kept: each writer makes its own.
pub const OF_THE_FILE: [&str; 5] = ["Game", "Format", "SetUp", "Variant", FEN];
/// The tag of a game that is not played by the standard rule.
pub const RULE: &str = "Rule";

/// The rule other than the standard one that the tags name. Other programs have their own uses for
/// the tag.
pub fn unusual_rule(tags: &Tags) -> Option<Rule> {
    let name = tags.get(RULE)?;
    [Rule::Capture, Rule::Free].into_iter().find(|&rule| name == <&str>::from(rule))
}

/// The usual array, with `first` to move.
pub fn usual_fen(first: Side) -> &'static str {
    match first {
        Side::First => "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1",
        Side::Second => "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR b - - 0 1",
    }
}
