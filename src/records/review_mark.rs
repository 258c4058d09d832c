//! Who set a mark. No format has a place for that, so a file has `[%automark ?]` in the comment of
//! a move that a review marked. It names the mark, since another program may change that.

use std::borrow::Cow;

use crate::model::{Annotation, Mark};

const CODE_START: &str = "[%automark ";

/// The comment as a format that keeps marks has it.
pub fn written_comment(note: &Annotation) -> Cow<'_, str> {
    let Some(mark) = note.mark.filter(|_| note.is_marked_by_review) else {
        return Cow::Borrowed(&note.comment);
    };
    let gap = if note.comment.is_empty() { "" } else { " " };
    format!("{}{gap}{CODE_START}{}]", note.comment, mark.symbol()).into()
}

/// Undoes [`written_comment`], in a note that has its mark already.
pub fn take_code(note: &mut Annotation) {
    let Some((before, rest)) = note.comment.rsplit_once(CODE_START) else { return };
    let Some((symbol, after)) = rest.split_once(']') else { return };
    let Ok(mark) = symbol.parse::<Mark>() else { return };
    note.is_marked_by_review = note.mark == Some(mark);
    note.comment = before.strip_suffix(' ').unwrap_or(before).to_owned() + after;
}

/// Gives a note the mark of another for the same move, if it has none or only a review's.
pub fn merge_mark(note: &mut Annotation, other: &Annotation) {
    if outranks(other, note) {
        note.mark = other.mark;
        note.is_marked_by_review = other.is_marked_by_review;
    }
}

pub fn outranks(note: &Annotation, other: &Annotation) -> bool {
    let rank = |note: &Annotation| (note.mark.is_some(), !note.is_marked_by_review);
    rank(note) > rank(other)
}
