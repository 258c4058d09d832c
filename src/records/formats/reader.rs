//! Telling a text's format by its content, and reading it.

use std::ops::Range;

use encoding_rs::Encoding;

use super::pgn::Style;
use super::writer::Format;
use super::{c5, dhtmlxq, gomoku_fen, list, native, pgn, playok, psq, sgf};
use crate::games::Xiangqi;
use crate::model::Notation;
use crate::records::error::RecordError;
use crate::records::gist::Gist;
use crate::records::reading::{ReadOptions, Reading};
use crate::records::replay::Replay;
use crate::records::text::{self, Excerpt};
use crate::records::transcript::Transcript;

/// A file names its encoding within so many bytes, or not at all.
const DECLARATION_BYTES: usize = 64 << 10;
/// A text with no header has moves within so many lines, or it is no record.
const MAX_TITLE_LINES: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    Native,
    Pgn(Style),
    DhtmlXq,
    Sgf,
    Psq,
    C5,
    PlayOk,
    GomokuFen,
    Moves,
}

impl Reader {
    /// What an SGF's `CA` or an XML declaration names.
    pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
        let start = &bytes[..bytes.len().min(DECLARATION_BYTES)];
        let is_xml = start.starts_with(b"<?xml");
        let mark: &[u8] = if is_xml { b"encoding=\"" } else { b"CA[" };
        let (before, marked) = start.split_at(memchr::memmem::find(start, mark)?);
        let opening = String::from_utf8_lossy(&start[..before.len() + mark.len()]);
        if !is_xml && Self::by_header(&opening) != Some(Self::Sgf) {
            return None;
        }
        let value = &marked[mark.len()..];
        let label = &value[..memchr::memchr2(b']', b'"', value)?];
        // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        Encoding::for_label_no_replacement(label).map(Encoding::output_encoding)
    }

    /// The first line that is a format's header decides.
    pub fn by_header(text: &str) -> Option<Self> {
        if native::is_script(text) {
            return Some(Self::Native);
        }
        // A page's scripts may look like anything.
        if text.trim_start_matches(text::is_space).starts_with('<') && dhtmlxq::is_in(text) {
            return Some(Self::DhtmlXq);
        }
        let by_line = text::line_starts(text).find_map(|from_line| {
            if native::opens(from_line) {
                Some(Self::Native)
            } else if psq::opens(from_line) {
                Some(Self::Psq)
            } else if sgf::opens(from_line) {
                Some(Self::Sgf)
            } else if dhtmlxq::starts(from_line) {
                Some(Self::DhtmlXq)
            } else if c5::opens(from_line) {
                Some(Self::C5)
            } else if !pgn::opens(from_line) {
                None
            } else if playok::opens(from_line) {
                Some(Self::PlayOk)
            } else {
                Some(Self::Pgn(Style::of(text)))
            }
        });
        by_line.or_else(|| dhtmlxq::is_in(text).then_some(Self::DhtmlXq))
    }

    /// For a text with no header: the first line of moves decides.
    pub fn by_moves(text: &str) -> Option<Self> {
        text::line_starts(text).take(MAX_TITLE_LINES).find_map(|from_line| {
            let (line, _) = text::split_line(from_line);
            if gomoku_fen::opens(line) {
                Some(Self::GomokuFen)
            } else if list::holds_moves(line) && !pgn::is_surely_xiangqi(from_line) {
                Some(Self::Moves)
            } else {
                pgn::holds_moves(line).then_some(Self::Pgn(Style::Text))
            }
        })
    }

    /// Where in the text each game lies. Damage in one does no harm to another.
    pub fn split(self, text: &str) -> Box<dyn Iterator<Item = Range<usize>> + '_> {
        match self {
            Self::Native => Box::new(native::split(text)),
            Self::Pgn(style) => Box::new(pgn::split(text, style)),
            Self::DhtmlXq => Box::new(dhtmlxq::split(text).into_iter()),
            Self::Sgf => Box::new(sgf::split(text)),
            Self::Psq => Box::new(psq::split(text)),
            Self::C5 => Box::new(c5::split(text)),
            Self::PlayOk => Box::new(playok::split(text)),
            Self::GomokuFen => Box::new(gomoku_fen::split(text)),
            Self::Moves => Box::new(list::split(text)),
        }
    }

    /// What [`Self::format`] wrote, as it must be to stand among the games of a file.
    pub fn fitted(self, text: &str, encoding: &'static Encoding) -> String {
        match self {
            Self::Sgf => sgf::declaring(text, encoding),
            Self::Pgn(Style::Text) => pgn::with_text_headers(text),
            _ => text.to_owned(),
        }
    }

    /// Reads one of the games that [`Self::split`] has found.
    pub fn read(self, excerpt: Excerpt, options: &ReadOptions) -> Result<Reading, RecordError> {
        let replay = Replay { excerpt, options };
        let text = excerpt.text;
        match self {
            Self::Native => native::read(excerpt, options),
            Self::Pgn(style) => replay.xiangqi(pgn::read(text, style).map(Transcript::unescaped)),
            Self::DhtmlXq => replay.xiangqi(dhtmlxq::read(text).map(Transcript::unescaped)),
            Self::Sgf => replay.gomoku(sgf::read(text).map(Transcript::unescaped)),
            Self::Psq => replay.gomoku(Ok(psq::read(text).unescaped())),
            Self::C5 => replay.gomoku(Ok(c5::read(text))),
            Self::PlayOk => replay.gomoku(Ok(playok::read(text))),
            Self::GomokuFen => replay.gomoku(Ok(gomoku_fen::read(text))),
            Self::Moves => replay.gomoku(Ok(list::read(text))),
        }
    }

    /// The gist of what [`Self::read`] would give by default, if there is a quicker way to it.
    pub fn skim(self, text: &str) -> Option<Gist<'_, Xiangqi>> {
        if self == Self::Pgn(Style::Pgn) { pgn::skim(text) } else { None }
    }

    /// The format that writes what this reads, if any does.
    pub fn format(self) -> Option<Format> {
        Some(match self {
            Self::Native => Format::Native,
            Self::Pgn(Style::Wxf) => Format::Wxf,
            Self::Pgn(_) => Format::Pgn(Notation::Plain),
            Self::DhtmlXq => Format::DhtmlXq,
            Self::Sgf => Format::Sgf,
            Self::Psq => Format::Psq,
            Self::Moves => Format::Moves,
            Self::C5 | Self::PlayOk | Self::GomokuFen => return None,
        })
    }
}
