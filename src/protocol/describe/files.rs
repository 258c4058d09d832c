//! The replies about records and collections.

use strum::IntoEnumIterator;

use super::{Out, unless_empty};
use crate::library::{Entry, FileError, GameFacts, Reached, Tally};
use crate::locale::{self, Words};
use crate::model::Colour;
use crate::protocol::fields::{Fields, Form};
use crate::protocol::typed::ResultOf;
use crate::records::{Assumed, Summary};
use crate::session::NotatedMove;

pub fn record(out: Out<&Summary, impl Fields>) {
    out.with("format", |it| it.format)
        .with("game", |it| it.game)
        .with("games", |it| it.games)
        .with("moves", |it| it.moves)
        .maybe_list(Form::Keyed, "skipped", |it| unless_empty(&it.skipped))
        .with("encoding", |it| it.encoding)
        .maybe_list(Form::Keyed, "assumed", |it| unless_empty(&it.assumed));
}

pub fn entry(out: Out<&Entry, impl Fields>) {
    out.with("game", |it| it.game)
        .maybe_part(|it| it.facts.as_ref().ok(), game_facts)
        .maybe_part(|it| it.facts.as_ref().err(), unread_game)
        .maybe("file", |it| Some(it.file.as_ref()?.to_string_lossy().into_owned()))
        .maybe_part(|it| it.reached.as_ref(), reached);
}

fn reached(out: Out<&Reached, impl Fields>) {
    out.with("ply", |it| it.ply).maybe("node", |it| it.node).flag("turned", |it| it.is_turned);
}

pub fn found(out: Out<&usize, impl Fields>) {
    out.with("games", |games| *games);
}

fn game_facts(out: Out<&GameFacts, impl Fields>) {
    out.with("plies", |it| it.plies).with("result", |it| Some(ResultOf(it.kind, it.result?)));
    out.with_as(Form::JsonOnly, "kind", |it| it.kind);
    for colour in Colour::iter() {
        out.maybe(colour.name(), |it| {
            it.players.iter().find(|(own, _)| *own == colour).map(|(_, name)| name)
        });
    }
    // Only a guessed encoding is worth its place on each line of a list.
    out.maybe("event", |it| it.event.as_ref())
        .maybe("date", |it| it.date.as_ref())
        .maybe("title", |it| it.title.as_ref())
        .maybe("code", |it| Some(it.opening?.to_string()))
        .maybe("encoding", |it| it.guessed_encoding)
        .maybe_list(Form::Keyed, "assumed", |it| it.guessed_encoding.map(|_| [Assumed::Encoding]));
}

fn unread_game(out: Out<&FileError, impl Fields>) {
    let locale = out.locale;
    out.with("error", FileError::code)
        .with("message", |it| it.words(locale))
        .in_json("reason", |it| Some(locale::reason(&it.clone().into(), locale)));
}

pub fn book(out: Out<(&NotatedMove, &Tally), impl Fields>) {
    out.word("move", |(notated, _)| notated.mv)
        .with("games", |(_, tally)| tally.games)
        .with("wins", |(_, tally)| tally.wins)
        .with("draws", |(_, tally)| tally.draws)
        .with("losses", |(_, tally)| tally.losses)
        .maybe("text", |(notated, _)| notated.text.as_ref());
}
