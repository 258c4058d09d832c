//! Points and an opening rule's decisions, as a person writes them in either terminal client.

use crate::games::gomoku::text::notation::{column_letter, read_point};
use crate::games::gomoku::{Move, OpeningStep};
use crate::games::{AnyMove, View};
use crate::locale::Shortcut;
use crate::model::Cell;
use crate::model::words::{self, Word};
use crate::session::Moves;

const OFFER: &str = "offer:";
const PICK: &str = "pick:";
/// What may stand before a point, and the protocol's word for it.
const POINT_VERBS: [(&str, &str); 7] = [
    ("offer", OFFER),
    ("打点", OFFER),
    ("打", OFFER),
    ("pick", PICK),
    ("留下", PICK),
    ("留", PICK),
    ("选", PICK),
];

/// A point as the board labels it, and as it can be typed.
pub fn name(cell: Cell, view: &View) -> String {
    let first_rank = usize::from(matches!(view, View::Gomoku(_)));
    let rank = view.size().height - 1 - usize::from(cell.row) + first_rank;
    format!("{}{rank}", column_letter(cell.col.into()))
}

/// What an opening rule asks for next.
pub fn opening_step(view: &View) -> Option<&OpeningStep> {
    let View::Gomoku(view) = view else { return None };
    view.opening.as_ref()?.step.as_ref()
}

/// The decision that plain words stand for. A number or a point alone is whatever the opening
/// rule wants next.
pub fn decision(typed: &str, view: &View) -> Option<Moves> {
    let View::Gomoku(_) = view else { return None };
    let text = words::narrow(typed).trim().to_lowercase();
    let joined: String = text.split_whitespace().collect();
    let step = opening_step(view);
    if let Some(mv) = Shortcut::decision(&joined).or_else(|| declaration(&text, step)) {
        return Some(Moves::Known(vec![AnyMove::Gomoku(mv)]));
    }
    for (verb, prefix) in POINT_VERBS {
        if let Some(points) = text.strip_prefix(verb) {
            return at_points(prefix, points);
        }
    }
    match step? {
        OpeningStep::Offer { .. } => at_points(OFFER, &text),
        OpeningStep::Pick { .. } => at_points(PICK, &text),
        _ => None,
    }
}

/// `declare 3`, `3 offers`, `3打`, or `3` when a count is due.
fn declaration(text: &str, step: Option<&OpeningStep>) -> Option<Move> {
    let after_verb = ["declare", "声明"].iter().find_map(|verb| text.strip_prefix(verb));
    let rest = after_verb.unwrap_or(text);
    let before_noun = ["offers", "offer", "打"].iter().find_map(|noun| rest.strip_suffix(noun));
    let is_due = matches!(step, Some(OpeningStep::Declare { .. }));
    if after_verb.is_none() && before_noun.is_none() && !is_due {
        return None;
    }
    before_noun.unwrap_or(rest).trim().parse().ok().map(Move::Declare)
}

/// `None` unless the text is one point, or points of a word each.
fn at_points(prefix: &str, text: &str) -> Option<Moves> {
    let points = match read_point(text) {
        Ok(_) => vec![text.trim()],
        Err(_) => text.split_whitespace().collect(),
    };
    if points.is_empty() || points.iter().any(|point| read_point(point).is_err()) {
        return None;
    }
    Some(Moves::Words(points.iter().map(|point| Word::from(format!("{prefix}{point}"))).collect()))
}
