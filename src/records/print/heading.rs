//! What a page says of a game before its moves.

use super::edition::{Edition, Phrase};
use super::markup::Markup;
use super::printable::Printable;
use crate::model::{ConfigText, Side};
use crate::records::game_record::Record;
use crate::records::tags::{self, Tags};

/// Tags that are for programs, or that the page gives in its own words.
const UNPRINTED: [&str; 7] = [tags::RESULT, "PlyCount", "ECCO", "FEN", "SetUp", "Format", "Game"];

/// The title if it has one, or else the players, or else the event.
pub fn title<G: Printable>(tags: &Tags) -> Option<String> {
    let named = |name| tags.known(name).map(str::to_owned);
    named("Title").or_else(|| players::<G>(tags)).or_else(|| named("Event"))
}

fn players<G: Printable>(tags: &Tags) -> Option<String> {
    let names = Side::BOTH.map(|side| tags.known(G::KIND.colour(side)?.name()));
    if names == [None, None] {
        return None;
    }
    Some(names.map(|name| name.unwrap_or("?")).join(" – "))
}

/// Where a puzzle comes from, on one line.
pub fn source<G: Printable>(tags: &Tags) -> String {
    let named = |name| tags.known(name).map(str::to_owned);
    let facts = [named("Title"), players::<G>(tags), named("Event"), named("Date")];
    facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// The names and values of the rules that are not the usual ones.
pub fn settings<G: Printable>(game: &G, edition: &Edition) -> Vec<(String, String)> {
    let usual = G::Config::default().list();
    let mut facts = Vec::new();
    for setting in game.config().list() {
        let (key, value) = &setting;
        if G::HIDDEN_SETTINGS.contains(key) && !usual.contains(&setting) {
            let value = edition.say(Phrase::Choice(&value.to_string()));
            facts.push((edition.say(Phrase::Setting(key)), value));
        }
    }
    facts
}

pub fn write<G: Printable>(record: &Record<G>, title: &str, edition: &Edition, out: &mut Markup) {
    let tags = record.tags();
    let mut facts = Vec::new();
    for (name, value) in tags.iter() {
        let is_unprinted = UNPRINTED.iter().any(|it| it.eq_ignore_ascii_case(name));
        let is_in_result = name.eq_ignore_ascii_case(tags::TERMINATION) && tags.ending().is_some();
        if let Some(value) = tags::known(value)
            && !(is_unprinted || is_in_result || value == title)
        {
            facts.push((edition.say(Phrase::Tag(name)), value.to_owned()));
        }
    }
    facts.extend(settings(&record.start, edition));
    if let (Some(opening), None) = (record.opening(), tags.known("Opening")) {
        let code = opening.full_code();
        let name = edition.say(Phrase::Opening(opening));
        facts.push((edition.say(Phrase::Tag("Opening")), format!("{code} {name}")));
    }
    if let Some(result) = record.result() {
        let result = edition.say(Phrase::Result(G::KIND, result));
        facts.push((edition.say(Phrase::Tag(tags::RESULT)), result));
    }

    out.tags("<header>\n<h1>").text(title).tags("</h1>\n<dl>\n");
    for (name, value) in facts {
        out.tags("<div><dt>").text(&name).tags("</dt> <dd>").text(&value).tags("</dd></div>\n");
    }
    out.tags("</dl>\n</header>\n");
}
