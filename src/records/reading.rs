//! How a record is to be read, and what comes of reading it.

use encoding_rs::{Encoding, UTF_8};

use super::encoding::{Charset, given_encoding};
use super::error::{Assumed, RecordError, RecordWarning, Skipped};
use super::formats::FormatName;
use super::game_record::{AnyRecord, Record};
use super::new_game::NewGame;
use super::play::{Play, SavedGame};
use crate::games::gomoku;
use crate::model::{ConfigText, Game, Pairs, SettingError};

/// What `load` and `import` take.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// Which game of the file, from 0.
    pub index: usize,
    pub salvage: bool,
    pub encoding: Option<&'static Encoding>,
    /// For a record of Gomoku, in place of its own or a guess.
    pub rule: Option<gomoku::Rule>,
    /// Settings of `newgame` in place of the record's. Only its game can read them.
    pub overrides: Pairs,
}

impl ReadOptions {
    const KEYS: [&str; 3] = ["game", "salvage", "encoding"];

    pub fn read(pairs: Pairs) -> Result<Self, SettingError> {
        Ok(Self {
            index: pairs.number("game", 1..=u32::MAX as usize)?.map_or(0, |number| number - 1),
            salvage: pairs.switch("salvage")?.unwrap_or(false),
            encoding: given_encoding(&pairs)?,
            rule: pairs.text("rule").and_then(|name| name.parse().ok()),
            overrides: pairs,
        })
    }

    /// Starts a record by its own `config`, which has not been checked yet, and by the rest of its
    /// `own` settings. `blame` makes the error that is the record's fault.
    pub(super) fn start<G: Game>(
        &self,
        config: G::Config,
        own: NewGame,
        blame: impl Fn(SettingError) -> RecordError,
    ) -> Result<(Record<G>, Play), RecordError> {
        NewGame::check_keys(G::KIND, &self.overrides, &Self::KEYS)?;
        let mut settings = own.with_play(&self.overrides)?;
        settings.seed.get_or_insert(Play::NONE.seed);
        let play = settings.play();
        let overridden = G::Config::read(&self.overrides, Some(&config));
        match overridden.and_then(|config| Record::start(config, play.seed)) {
            Ok(record) => Ok((record, play)),
            Err(error) => Err(config.check().map_or_else(blame, |()| error.into())),
        }
    }

    pub(super) fn gomoku(&self, own: gomoku::Config) -> gomoku::Config {
        gomoku::Config { rule: self.rule.unwrap_or(own.rule), ..own }
    }
}

/// A game, and what is to be said of how it was read.
pub struct Reading {
    /// With its cursor set.
    pub record: AnyRecord,
    pub play: Play,
    pub format: FormatName,
    pub skipped: Vec<Skipped>,
    pub encoding: &'static Encoding,
    pub assumed: Vec<Assumed>,
    pub warnings: Vec<RecordWarning>,
}

impl Reading {
    pub(super) fn new(record: AnyRecord, play: Play, format: FormatName) -> Self {
        Self {
            record,
            play,
            format,
            skipped: Vec::new(),
            encoding: UTF_8,
            assumed: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn saved(&self) -> SavedGame<'_> {
        SavedGame { record: self.record.borrowed(), play: &self.play }
    }

    pub(super) fn in_charset(mut self, charset: Charset) -> Self {
        self.encoding = charset.encoding;
        if charset.is_guessed {
            self.assumed.push(Assumed::Encoding);
        }
        self
    }
}
