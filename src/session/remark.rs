//! What `review annotate` writes into a comment: the score, and after it a sentence on a bad move.

use std::ops::Range;

use super::grade::Grade;
use crate::model::Colour;
use crate::search::{Score, score};

const SCORE_START: &str = "[%eval ";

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

    /// The first of its sentences in `text`, in any language.
    fn find_sentence(&self, text: &str) -> Option<(Range<usize>, Grade)>;
}

/// Where a comment has `[%eval …]`.
pub fn find_score(comment: &str) -> Option<Range<usize>> {
    let start = comment.find(SCORE_START)?;
    Some(start..start + comment[start..].find(']')? + 1)
}

/// The sentence of an earlier review, which only a comment with a score can have, unless its move
/// ends the game. It is written after the score, but an editor may move the score to the end.
pub fn find_remark(
    comment: &str,
    score_of_move: Score,
    commentator: &dyn Commentator,
) -> Option<(Range<usize>, Grade)> {
    if let Some(score) = find_score(comment) {
        if let Some((place, grade)) = commentator.find_sentence(&comment[score.end..]) {
            return Some((score.end + place.start..score.end + place.end, grade));
        }
    } else if !written_score(score_of_move).is_empty() {
        return None;
    }
    commentator.find_sentence(comment)
}

/// The comment with `[%eval …]`, as chess programs write it, and the remark, in place of earlier
/// ones. A move that ends the game has no score, and a new remark on it comes first.
pub fn annotated(
    comment: &str,
    score_of_move: Score,
    remark: Option<Remark>,
    commentator: &dyn Commentator,
) -> String {
    let mut comment = comment.to_owned();
    let mut sentence = remark.map(|remark| commentator.sentence(remark)).unwrap_or_default();
    if let Some((place, _)) = find_remark(&comment, score_of_move, commentator) {
        replace(&mut comment, place, &std::mem::take(&mut sentence));
    }
    let score = written_score(score_of_move);
    let note = joined(&score, &sentence);
    match find_score(&comment) {
        Some(place) => {
            replace(&mut comment, place, &note);
            comment
        }
        None if score.is_empty() => joined(&note, &comment),
        None => joined(&comment, &note),
    }
}

/// It is of the position after the move, so a mate is a ply nearer.
fn written_score(score_of_move: Score) -> String {
    let score = score::to_node(score_of_move, 1);
    match score::mate_moves(score) {
        Some(0) => String::new(),
        Some(moves) => format!("{SCORE_START}#{moves}]"),
        None => format!("{SCORE_START}{:.2}]", f64::from(score) / 100.0),
    }
}

fn joined(first: &str, second: &str) -> String {
    let gap = if first.is_empty() || second.is_empty() { "" } else { " " };
    format!("{first}{gap}{second}")
}

/// A part that is replaced by nothing takes a space with it.
fn replace(text: &mut String, mut place: Range<usize>, new: &str) {
    if new.is_empty() && text[..place.start].ends_with(' ') {
        place.start -= 1;
    } else if new.is_empty() && text[place.end..].starts_with(' ') {
        place.end += 1;
    }
    text.replace_range(place, new);
}
