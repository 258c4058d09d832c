//! A game under way, as a record tells it.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::engine::catalog;
use crate::engine::session::Session;
use crate::game::{Form, Notation, Outcome, Side, Value};
use crate::record::tags::{RESIGNATION, RESULT, TERMINATION};
use crate::record::{Sheet, Tags, Verdict};

/// The tags that are true only of the moves that they came with.
const PERISHABLE: [&str; 3] = [RESULT, TERMINATION, "PlyCount"];
/// Kept among a loaded game's tags, under a name that no record can give: the `fingerprint` of
/// the game that they describe.
const LOADED_AS: &str = "(loaded as)";
/// Endings that a record's own referee may have judged otherwise.
const RULINGS: [&str; 5] =
    ["repetition", "perpetual-check", "perpetual-chase", "move-limit", "material"];

pub fn name(game: &dyn Session) -> String {
    game.game_line().get("name").unwrap_or_default()
}

pub fn sheet(game: &dyn Session, notation: Notation) -> Sheet {
    let line = game.game_line();
    let settings = line.facts.iter().filter(|fact| fact.form == Form::Keyed);
    let history = game.history(notation);
    let moves = match history.facts.get("text").or(history.facts.get("moves")) {
        Some(Value::List(moves)) => moves.iter().map(Value::to_string).collect(),
        _ => Vec::new(),
    };
    Sheet {
        settings: settings.map(|fact| (fact.key, fact.value.to_string())).collect(),
        tags: tags_with_result(game),
        start: game.start_fen().map(str::to_owned),
        moves,
    }
}

pub fn move_count(game: &dyn Session) -> usize {
    game.state().get("moves").and_then(|count| count.parse().ok()).unwrap_or(0)
}

/// Gives a game that has just been loaded its record's tags.
pub fn attach_tags(game: &mut dyn Session, mut tags: Tags) {
    if PERISHABLE.iter().any(|name| tags.get(name).is_some()) {
        tags.add(LOADED_AS, &fingerprint(game));
    }
    game.set_tags(tags.0);
}

fn fingerprint(game: &dyn Session) -> String {
    let mut hasher = DefaultHasher::new();
    (game.history(Notation::Plain).to_string(), game.resigner()).hash(&mut hasher);
    hasher.finish().to_string()
}

pub fn drop_result(tags: &mut Tags) {
    PERISHABLE.iter().for_each(|name| drop(tags.take(name)));
}

/// The tags that are still true.
pub fn fresh_tags(game: &dyn Session) -> Tags {
    let mut tags = Tags::default();
    game.tags().iter().for_each(|(name, value)| tags.add(name, value));
    if tags.take(LOADED_AS).is_some_and(|loaded| loaded != fingerprint(game)) {
        drop_result(&mut tags);
    }
    tags
}

fn tags_with_result(game: &dyn Session) -> Tags {
    let mut tags = fresh_tags(game);
    let Some(outcome) = game.outcome() else { return tags };
    let verdict = verdict(&name(game), &outcome);
    match tags.verdict() {
        Some(stated) if stated == verdict => {}
        Some(_) if RULINGS.contains(&outcome.reason) => {}
        _ => {
            tags.take(TERMINATION);
            tags.set(RESULT, verdict.text());
        }
    }
    if game.resigner().is_some() {
        tags.set(TERMINATION, RESIGNATION);
    }
    tags
}

/// The names of the first and second side, in a game that has two.
pub fn sides(game: &str) -> Option<[&'static str; 2]> {
    let listing = catalog::find(game).ok()?;
    let opponent = listing.settings.iter().find(|setting| setting.key == "opponent")?;
    opponent.choices.first_chunk().copied()
}

fn verdict(game: &str, outcome: &Outcome) -> Verdict {
    let has_won =
        |side: &Side| sides(game).is_some_and(|s| outcome.name.starts_with(s[side.index()]));
    Side::BOTH.into_iter().find(has_won).map_or(Verdict::Draw, Verdict::Win)
}
