//! Telling a text's format by its content, and reading it.

use std::ops::Range;

use super::pgn::Style;
use super::writer::Format;
use super::{list, native, pgn, psq, sgf};
use crate::model::{Notation, Settings};
use crate::record::error::RecordError;
use crate::record::replay::{self, Reading};
use crate::record::text::{self, Excerpt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    Native,
    Pgn(Style),
    Sgf,
    Psq,
    Moves,
}

impl Reader {
    /// The first line that is a format's header decides; without one, the first line of moves.
    pub fn detect(text: &str) -> Option<Self> {
        if native::is_script(text) {
            return Some(Self::Native);
        }
        let by_header = |from_line| {
            if native::opens(from_line) {
                Some(Self::Native)
            } else if psq::opens(from_line) {
                Some(Self::Psq)
            } else if sgf::opens(from_line) {
                Some(Self::Sgf)
            } else {
                pgn::opens(from_line).then(|| Self::Pgn(Style::of(text)))
            }
        };
        let by_moves = |from_line| {
            let (line, _) = text::split_line(from_line);
            if list::holds_moves(line) && !pgn::is_surely_xiangqi(line) {
                Some(Self::Moves)
            } else {
                pgn::holds_moves(line).then_some(Self::Pgn(Style::Text))
            }
        };
        let lines = || text::line_starts(text);
        lines().find_map(by_header).or_else(|| lines().find_map(by_moves))
    }

    /// Where in the text each game lies. Damage in one does no harm to another.
    pub fn split(self, text: &str) -> Vec<Range<usize>> {
        match self {
            Self::Native => native::split(text),
            Self::Pgn(style) => pgn::split(text, style),
            Self::Sgf => sgf::split(text),
            Self::Psq => psq::split(text),
            Self::Moves => list::split(text),
        }
    }

    /// Reads one of the games that [`Self::split`] has found.
    pub fn read(self, game: Excerpt, given: &Settings) -> Result<Reading, RecordError> {
        let transcript = match self {
            Self::Native => return native::read(game, given),
            Self::Pgn(style) => pgn::read(game.text, style),
            Self::Sgf => sgf::read(game.text),
            Self::Psq => Ok(psq::read(game.text)),
            Self::Moves => Ok(list::read(game.text)),
        };
        let mut transcript = transcript.map_err(|error| error.locate(game))?;
        transcript.tags.unescape();
        replay::replay(transcript, game, given)
    }

    /// The format that writes what this reads.
    pub fn format(self) -> Format {
        match self {
            Self::Native => Format::Native,
            Self::Pgn(Style::Wxf) => Format::Wxf,
            Self::Pgn(_) => Format::Pgn(Notation::Plain),
            Self::Sgf => Format::Sgf,
            Self::Psq => Format::Psq,
            Self::Moves => Format::Moves,
        }
    }
}
