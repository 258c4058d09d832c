//! What `review annotate` writes into a comment: the score, and after it a sentence on a bad move.

use super::grade::Grade;
use crate::model::Colour;
use crate::search::{Score, score};

/// Why a move was bad. It names no move, so it holds in every notation: the better line follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remark {
    pub grade: Grade,
    pub by: Colour,
    pub harm: Harm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harm {
    AllowsWin,
    MissesWin,
    /// The mover's expected points with the best move, and with this one.
    Fall(u8, u8),
}

/// A language, as `locale` lends it to the review.
pub trait Commentator {
    fn sentence(&self, remark: Remark) -> String;

    /// What follows one of its sentences, in any language, if `text` starts with one.
    fn after_sentence<'a>(&self, text: &'a str) -> Option<&'a str>;
}

/// The comment with `[%eval …]`, as chess programs write it, and the remark, in place of earlier
/// ones. Only a sentence that stands straight after the score can be ours.
///
/// The score is of the position after the move, so a mate is a ply nearer. A move that ends the
/// game has none, and any remark on it comes first in the comment.
pub fn annotated(
    comment: &str,
    score_of_move: Score,
    remark: Option<Remark>,
    commentator: &dyn Commentator,
) -> String {
    const START: &str = "[%eval ";
    let score = score::to_node(score_of_move, 1);
    let mut note = match score::mate_moves(score) {
        Some(0) => String::new(),
        Some(moves) => format!("{START}#{moves}]"),
        None => format!("{START}{:.2}]", f64::from(score) / 100.0),
    };
    if let Some(remark) = remark {
        let sentence = commentator.sentence(remark);
        if note.is_empty() {
            let others = commentator.after_sentence(comment).unwrap_or(comment).trim_start();
            return format!("{sentence} {others}").trim_end().to_owned();
        }
        note = format!("{note} {sentence}");
    }
    let earlier = comment.split_once(START).and_then(|(before, rest)| {
        let (_, after) = rest.split_once(']')?;
        Some((before, commentator.after_sentence(after.trim_start()).unwrap_or(after)))
    });
    match earlier {
        Some((before, after)) if note.is_empty() => format!("{before}{after}").trim().to_owned(),
        Some((before, after)) => format!("{before}{note}{after}"),
        None if comment.is_empty() || note.is_empty() => format!("{comment}{note}"),
        None => format!("{comment} {note}"),
    }
}
