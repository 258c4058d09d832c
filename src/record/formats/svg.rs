//! A diagram of the cursor's position, with a caption from the tags. It is only ever written.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::model::svg::{Caption, OPENING};
use crate::model::{GameText, Look, Side};
use crate::record::game_record::Record;
use crate::record::tags::Tags;

const DETAILS: [&str; 4] = ["Event", "Site", "Round", "Date"];
/// Of each tag, so that none can swamp the page.
const MOST_CHARS: usize = 120;

pub fn write<G: GameText>(record: &Record<G>, look: &Look) -> String {
    record.game_at(record.cursor).diagram(look).document(&caption::<G>(&record.tags()))
}

/// Whether the file is one that `write` made, and so holds no work of its own.
pub fn is_diagram(path: &Path) -> bool {
    let mut opening = [0; OPENING.len()];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut opening));
    read.is_ok() && opening == OPENING.as_bytes()
}

/// The players, or else the title; then the event.
fn caption<G: GameText>(tags: &Tags) -> Caption {
    let player = |side| shown(tags, G::KIND.colour(side)?.name());
    let title = shown(tags, "Title");
    let details = DETAILS.into_iter().filter_map(|name| shown(tags, name));
    let players = Side::BOTH.map(player);
    if players.iter().all(Option::is_none) {
        let details: Vec<String> = details.collect();
        return Caption { title: title.unwrap_or_default(), subtitle: details.join(" · ") };
    }
    let details: Vec<String> = title.into_iter().chain(details).collect();
    let players = players.map(|name| name.unwrap_or_else(|| "?".to_owned()));
    Caption { title: players.join(" – "), subtitle: details.join(" · ") }
}

/// A tag's value, without what PGN writes for the unknown: `?`, `-` and the `.??` of a date.
fn shown(tags: &Tags, name: &str) -> Option<String> {
    let value = tags.get(name)?.trim().trim_end_matches(".??");
    if value.chars().all(|c| matches!(c, '?' | '-')) {
        return None;
    }
    Some(match value.char_indices().nth(MOST_CHARS) {
        Some((end, _)) => format!("{}…", &value[..end]),
        None => value.to_owned(),
    })
}
