//! What is known of a game besides its moves: as it is shown, and as it is searched.

use std::path::Path;

use super::date::Date;
use super::fold::fold_into;
use crate::games::{Hosted, NamedOpening};
use crate::model::{Colour, GameKind, GameResult, Side, printable};
use crate::records::{Gist, RecordRef, known_value, with_record};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameFacts {
    pub kind: GameKind,
    /// On the main line.
    pub plies: usize,
    pub result: Option<GameResult>,
    pub players: Vec<(Colour, String)>,
    pub event: Option<String>,
    pub date: Option<String>,
    pub title: Option<String>,
    pub opening: Option<NamedOpening>,
    pub guessed_encoding: Option<&'static str>,
}

impl GameFacts {
    pub(super) fn of<G: Hosted>(game: &Gist<G>, guessed_encoding: Option<&'static str>) -> Self {
        let known = |name| known(game, name).map(str::to_owned);
        let colours = G::KIND.colours().into_iter().flatten();
        Self {
            kind: G::KIND,
            plies: game.main_line.len(),
            result: game.result,
            players: colours.filter_map(|colour| Some((colour, known(colour.name())?))).collect(),
            event: known("Event"),
            date: known("Date"),
            title: known("Title"),
            opening: game.opening,
            guessed_encoding,
        }
    }
}

fn known<'a, G: Hosted>(game: &Gist<'a, G>, name: &str) -> Option<&'a str> {
    game.tag(name).filter(|value| known_value(value).is_some())
}

/// The `Title` that a game needs in a collection, if only its own file has named it so far.
pub fn title_from_file(record: RecordRef<'_>, file: &Path) -> Option<String> {
    let facts =
        with_record!(record, record => GameFacts::of(&Gist::of(record, &record.tags()), None));
    if facts.title.is_some() || facts.event.is_some() || !facts.players.is_empty() {
        return None;
    }
    Some(printable(file.file_stem()?.to_string_lossy().trim()).into_owned())
}

/// All that a filter asks of a game. Its texts are folded, and lie together, each on a line.
pub struct Profile {
    pub kind: GameKind,
    pub result: Option<GameResult>,
    pub date: Option<Date>,
    pub opening: Option<NamedOpening>,
    /// The first player, the second, the event; then the other tags, and the file's name.
    text: Vec<u8>,
    /// Where the lines after the first three start.
    starts: [u32; 3],
    pub signature: Signature,
}

/// A bit for each pair of neighbouring bytes in a text. It rules out most games without a look at
/// their text, which is seldom in the processor's cache.
#[derive(Clone, Copy, Debug)]
pub struct Signature(u128);

impl Signature {
    pub fn of(text: &[u8]) -> Self {
        let mut bits = 0;
        for pair in text.windows(2) {
            bits |= 1 << (pair[0].wrapping_mul(37).wrapping_add(pair[1]) % 128);
        }
        Self(bits)
    }

    pub fn may_contain(self, part: Self) -> bool {
        self.0 & part.0 == part.0
    }
}

impl Profile {
    pub fn of<G: Hosted>(game: &Gist<G>, file: &Path) -> Self {
        let file_name = file.file_name().unwrap_or_default().to_string_lossy();
        let length: usize = game.tags.iter().map(|(_, value)| value.len() + 1).sum();
        let mut text = String::with_capacity(length + file_name.len() + 3);
        let player = |side| known(game, G::KIND.colour(side)?.name());
        let named = [player(Side::First), player(Side::Second), known(game, "Event")];
        let starts = named.map(|value| {
            fold_into(&mut text, value.unwrap_or_default());
            text.push('\n');
            text.len() as u32
        });
        for (_, value) in game.tags.iter().filter(|(_, value)| !named.contains(&Some(value))) {
            fold_into(&mut text, value);
            text.push('\n');
        }
        fold_into(&mut text, &file_name);
        Self {
            kind: G::KIND,
            result: game.result,
            date: game.tag("Date").and_then(Date::of_tag),
            opening: game.opening,
            signature: Signature::of(text.as_bytes()),
            text: text.into_bytes(),
            starts,
        }
    }

    pub fn player(&self, side: Side) -> &[u8] {
        let players = self.players();
        let (first, second) = players.split_at(self.starts[0] as usize);
        if side == Side::First { first } else { second }
    }

    pub fn players(&self) -> &[u8] {
        &self.text[..self.starts[1] as usize]
    }

    pub fn event(&self) -> &[u8] {
        &self.text[self.starts[1] as usize..self.starts[2] as usize]
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }
}
