//! What the readers give. It borrows from the text, so a part's place there tells its line.

use std::collections::BTreeSet;

use compact_str::CompactString;

use super::{Tags, text};
use crate::game::Quoted;

/// Variations may nest this deep.
pub const MOST_DEPTH: usize = 1000;

/// One game, as it is written.
pub struct Record<'a> {
    /// The text from where the game starts.
    pub at: &'a str,
    pub format: &'static str,
    pub game: &'static str,
    pub settings: Vec<(&'static str, String)>,
    pub tags: Tags,
    /// Where a start position is given, and its FEN.
    pub start: Option<(&'a str, String)>,
    pub moves: Vec<&'a str>,
    /// Turns one of the moves into a word that `move` takes.
    pub spell: fn(&str) -> CompactString,
    /// The kinds of thing that were left out, such as `comments`.
    pub skipped: BTreeSet<&'static str>,
}

impl<'a> Record<'a> {
    pub fn new(at: &'a str, format: &'static str, game: &'static str) -> Self {
        Self {
            at,
            format,
            game,
            settings: Vec::new(),
            tags: Tags::default(),
            start: None,
            moves: Vec::new(),
            spell: text::in_ascii,
            skipped: BTreeSet::new(),
        }
    }

    pub fn set(&mut self, key: &'static str, value: impl Into<String>) {
        self.settings.retain(|(name, _)| *name != key);
        self.settings.push((key, value.into()));
    }

    pub fn skip(&mut self, kind: &'static str) {
        self.skipped.insert(kind);
    }

    /// Takes a Gomoku rule by its name or by Gomocup's number.
    pub fn set_gomoku_rule(&mut self, name: &str) {
        let name = name.trim().to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if name == "0" || has(&["free", "fastgame", "无禁"]) {
            self.set("rule", "freestyle");
        } else if name == "1" || has(&["standard"]) {
            self.set("rule", "standard");
        } else if ["2", "4"].contains(&&*name) || has(RENJU_NAMES) {
            self.set("rule", "renju");
        } else if !name.is_empty() && name != "gomoku" {
            self.skip("rule");
        }
    }
}

/// Renju, and the rules for its opening.
const RENJU_NAMES: &[&str] =
    &["renju", "rif", "yamaguchi", "soosyrv", "taraguchi", "连珠", "連珠", "有禁"];

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("a {0} opens here and never closes")]
    Unclosed(&'static str),
    #[error("variations are nested more than {MOST_DEPTH} deep")]
    TooDeep,
    #[error("{0}: expected {1}")]
    Unexpected(Quoted, &'static str),
    #[error("{0} is another game: expected {1}")]
    OtherGame(Quoted, &'static str),
}

/// A problem, and the text from where it is.
#[derive(Debug)]
pub struct Flaw<'a> {
    pub at: &'a str,
    pub problem: Problem,
}

impl<'a> Flaw<'a> {
    /// `found` is a part of the text.
    pub fn unexpected(found: &'a str, expected: &'static str) -> Self {
        let quoted = Quoted::new(text::split_line(found).0);
        Self { at: found, problem: Problem::Unexpected(quoted, expected) }
    }
}

/// Counts the games of a file, and keeps the one that is wanted. A flaw in another does no harm.
pub struct Shelf<T, E> {
    /// From 1.
    pub wanted: usize,
    pub count: usize,
    pub found: Option<Result<T, E>>,
}

impl<T, E> Shelf<T, E> {
    pub fn new(wanted: usize) -> Self {
        Self { wanted, count: 0, found: None }
    }

    pub fn add(&mut self, game: impl FnOnce() -> Result<T, E>) {
        self.count += 1;
        if self.count == self.wanted {
            self.found = Some(game());
        }
    }
}
