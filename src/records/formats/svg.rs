//! A diagram of the cursor's position, with a caption from the tags. It is only ever written.

use crate::games::Hosted;
use crate::model::svg::Caption;
use crate::model::{DisplayOptions, GameText, Side};
use crate::records::game_record::Record;
use crate::records::tags::Tags;

const DETAILS: [&str; 4] = ["Event", "Site", "Round", "Date"];
/// Of each tag, so that none can swamp the page.
const MAX_CHARS: usize = 120;

pub fn write<G: Hosted>(record: &Record<G>, look: &DisplayOptions) -> String {
    record
        .game_at(record.cursor)
        .diagram(look, &record.labels(record.cursor))
        .document(&caption::<G>(&record.tags()))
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

fn shown(tags: &Tags, name: &str) -> Option<String> {
    let value = tags.known(name)?;
    Some(match value.char_indices().nth(MAX_CHARS) {
        Some((end, _)) => format!("{}…", &value[..end]),
        None => value.to_owned(),
    })
}
