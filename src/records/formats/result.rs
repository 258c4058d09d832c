//! The result that other programs' formats state.

use crate::model::{Ending, Game, Side};
use crate::records::game_record::Record;
use crate::records::tags::{
    AGREEMENT, RESIGNATION, RESULT, TERMINATION, TIME_FORFEIT, Tags, Verdict,
};

/// The record's tags, which state the main line's result if it has one.
pub fn tags_with_result<G: Game>(record: &Record<G>) -> Tags {
    let mut tags = record.tags();
    if record.is_theory() {
        tags.take(RESULT);
        return tags;
    }
    let end = record.end();
    let outcome = record.outcome_at(end, &record.game_at(end));
    let Some(verdict) = outcome.and_then(|outcome| Verdict::of(outcome.result)) else {
        return tags;
    };
    if tags.verdict() != Some(verdict) {
        tags.take(TERMINATION);
        tags.set(RESULT, verdict.text());
    }
    match record.ending() {
        Some(Ending::Resignation(_)) => tags.set(TERMINATION, RESIGNATION),
        Some(Ending::Agreement) => tags.set(TERMINATION, AGREEMENT),
        Some(Ending::Forfeit(_)) => tags.set(TERMINATION, TIME_FORFEIT),
        None => {}
    }
    tags
}

/// As [`tags_with_result`], for a text format.
pub fn escaped_tags<G: Game>(record: &Record<G>) -> Tags {
    let mut tags = tags_with_result(record);
    tags.escape();
    tags
}

/// The results that XQF and CBR number from 1. Some programs write 4 for a draw.
const NUMBERED: [Verdict; 4] =
    [Verdict::Win(Side::First), Verdict::Win(Side::Second), Verdict::Draw, Verdict::Draw];

pub fn add_numbered(tags: &mut Tags, number: u8) {
    if let Some(verdict) = usize::from(number).checked_sub(1).and_then(|index| NUMBERED.get(index))
    {
        tags.add(RESULT, verdict.text());
    }
}

/// Takes the result out of the tags; 0 if there is none.
pub fn take_numbered(tags: &mut Tags) -> u8 {
    let verdict = tags.verdict();
    tags.take(RESULT);
    NUMBERED.iter().position(|&known| Some(known) == verdict).map_or(0, |index| index as u8 + 1)
}
