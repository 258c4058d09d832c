//! Which games of a collection are wanted.

use std::collections::HashSet;
use std::path::Path;

use memchr::memmem::Finder;

use super::date::Date;
use super::facts::{Profile, Signature};
use super::fold::fold;
use crate::games::NamedOpening;
use crate::model::{Colour, Expected, GameResult, NameKind, Pairs, SettingError};
use crate::records::{Gist, RecordRef, with_record};

/// A game must meet every part of it. The default has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    texts: Vec<(Field, Needle)>,
    result: Option<WantedResult>,
    since: Option<Date>,
    until: Option<Date>,
    /// All that have the code, or begin so.
    openings: Option<HashSet<NamedOpening>>,
}

/// Where a text is looked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Field {
    EitherPlayer,
    Player(Colour),
    Event,
    Any,
}

const FIELDS: [(&str, Field); 6] = [
    ("player", Field::EitherPlayer),
    ("red", Field::Player(Colour::Red)),
    ("black", Field::Player(Colour::Black)),
    ("white", Field::Player(Colour::White)),
    ("event", Field::Event),
    ("text", Field::Any),
];

/// A result as a reply names it: by the winner's colour, which is another side in each game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum WantedResult {
    WonBy(Colour),
    Other(Option<GameResult>),
}

const RESULTS: [(&str, WantedResult); 8] = [
    ("red-wins", WantedResult::WonBy(Colour::Red)),
    ("black-wins", WantedResult::WonBy(Colour::Black)),
    ("white-wins", WantedResult::WonBy(Colour::White)),
    ("draw", WantedResult::Other(Some(GameResult::Draw))),
    ("won", WantedResult::Other(Some(GameResult::Won))),
    ("lost", WantedResult::Other(Some(GameResult::Lost))),
    ("stopped", WantedResult::Other(Some(GameResult::Stopped))),
    ("none", WantedResult::Other(None)),
];

/// A folded text, ready to be looked for in many games.
#[derive(Clone, Debug)]
struct Needle {
    finder: Finder<'static>,
    signature: Signature,
}

impl Needle {
    fn new(text: &str) -> Self {
        let text = fold(text);
        let text = text.trim().as_bytes();
        Self { finder: Finder::new(text).into_owned(), signature: Signature::of(text) }
    }

    fn is_in(&self, field: Field, game: &Profile) -> bool {
        game.signature.may_contain(self.signature) && self.finder.find(field.of(game)).is_some()
    }
}

impl PartialEq for Needle {
    fn eq(&self, other: &Self) -> bool {
        self.finder.needle() == other.finder.needle()
    }
}

impl Eq for Needle {}

impl Filter {
    pub const KEYS: [&str; 10] =
        ["player", "red", "black", "white", "event", "text", "result", "since", "until", "code"];

    /// Its keys and a command's `others`, for [`Pairs::check_keys`].
    pub fn keys_and(others: &[&'static str]) -> Vec<&'static str> {
        [&Self::KEYS, others].concat()
    }

    /// Keys other than its own are ignored.
    pub fn read(given: &Pairs) -> Result<Self, SettingError> {
        let mut texts = Vec::new();
        for (key, field) in FIELDS {
            if let Some(text) = given.text(key) {
                texts.push((field, Needle::new(text)));
            }
        }
        Ok(Self {
            texts,
            result: given.choice("result", &RESULTS)?,
            since: read_date(given, "since")?,
            until: read_date(given, "until")?,
            openings: given.text("code").map(read_code).transpose()?,
        })
    }

    /// Other keys are refused.
    pub fn read_alone(given: &Pairs) -> Result<Self, SettingError> {
        given.check_keys(NameKind::Setting, &Self::KEYS)?;
        Self::read(given)
    }

    /// The values of `result=`.
    pub fn results() -> impl Iterator<Item = &'static str> {
        RESULTS.into_iter().map(|(name, _)| name)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// For the games that reach a position of this opening. They are all of it there, whatever
    /// their later moves make of them.
    pub fn within(&self, opening: Option<NamedOpening>) -> Self {
        let mut filter = self.clone();
        if let (Some(wanted), Some(opening)) = (&self.openings, opening)
            && wanted.contains(&opening)
        {
            filter.openings = None;
        }
        filter
    }

    /// `file` is where the record lies.
    pub fn admits(&self, record: RecordRef<'_>, file: &Path) -> bool {
        self.is_empty()
            || with_record!(record, record => {
                self.matches(&Profile::of(&Gist::of(record, &record.tags()), file))
            })
    }

    pub(super) fn matches(&self, game: &Profile) -> bool {
        self.result.is_none_or(|result| result.is_that_of(game))
            && self.since.is_none_or(|since| game.date.is_some_and(|it| it.compare(since).is_ge()))
            && self.until.is_none_or(|until| game.date.is_some_and(|it| it.compare(until).is_le()))
            && self
                .openings
                .as_ref()
                .is_none_or(|all| game.opening.is_some_and(|it| all.contains(&it)))
            && self.texts.iter().all(|(field, needle)| needle.is_in(*field, game))
    }
}

fn read_date(given: &Pairs, key: &'static str) -> Result<Option<Date>, SettingError> {
    let Some(text) = given.text(key) else { return Ok(None) };
    match Date::read(text) {
        Some(date) => Ok(Some(date)),
        None => Err(SettingError::value(key, text, Expected::Date)),
    }
}

fn read_code(text: &str) -> Result<HashSet<NamedOpening>, SettingError> {
    let openings: HashSet<_> = NamedOpening::all().filter(|it| it.matches(text)).collect();
    if openings.is_empty() {
        return Err(SettingError::value("code", text, Expected::OpeningCode));
    }
    Ok(openings)
}

impl Field {
    fn of(self, game: &Profile) -> &[u8] {
        match self {
            Self::EitherPlayer => game.players(),
            Self::Player(colour) => match game.kind.side(colour) {
                Some(side) => game.player(side),
                None => &[],
            },
            Self::Event => game.event(),
            Self::Any => game.text(),
        }
    }
}

impl WantedResult {
    fn is_that_of(self, game: &Profile) -> bool {
        match (self, game.result) {
            (Self::WonBy(colour), Some(GameResult::Win(side))) => {
                game.kind.colour(side) == Some(colour)
            }
            (Self::WonBy(_), _) => false,
            (Self::Other(wanted), result) => wanted == result,
        }
    }
}
