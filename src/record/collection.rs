//! The games of one file or text, any of which can be read without the others.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use super::encoding;
use super::error::RecordError;
use super::formats::{Container, Reader};
use super::limits::MOST_GAMES;
use super::replay::Reading;
use super::text::{Excerpt, count_line_ends, is_space};
use crate::model::{Settings, svg};

pub enum Collection {
    Texts(Texts),
    Container(Container),
}

/// Games that are pieces of one text, so that one can be added or replaced.
pub struct Texts {
    /// With `\n` for each line end.
    text: String,
    pub encoding: &'static Encoding,
    /// `None` if the text is in no format that we know.
    pub reader: Option<Reader>,
    games: Vec<Entry>,
}

struct Entry {
    /// Of the text.
    range: Range<usize>,
    first_line: usize,
}

impl Collection {
    /// Tells the format by the content.
    pub fn of_bytes(bytes: &[u8]) -> Result<Self, RecordError> {
        if let Some(container) = Container::of_bytes(bytes)? {
            return Self::of_container(container);
        }
        if bytes.starts_with(svg::OPENING.as_bytes()) {
            return Err(RecordError::Diagram);
        }
        if is_foreign_binary(bytes) {
            return Err(RecordError::NotARecord);
        }
        let (text, encoding) = encoding::decode(bytes);
        Self::split(text, encoding)
    }

    pub fn of_text(text: &str) -> Result<Self, RecordError> {
        Self::split(encoding::with_plain_line_ends(text), UTF_8)
    }

    fn split(text: String, encoding: &'static Encoding) -> Result<Self, RecordError> {
        match Container::of_text(text) {
            Ok(container) => Self::of_container(container),
            Err(text) => Texts::split(text, encoding).map(Self::Texts),
        }
    }

    fn of_container(container: Container) -> Result<Self, RecordError> {
        if container.len() > MOST_GAMES {
            return Err(RecordError::TooManyGames);
        }
        Ok(Self::Container(container))
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Texts(texts) => texts.games.len(),
            Self::Container(container) => container.len(),
        }
    }

    pub fn texts(&self) -> Option<&Texts> {
        if let Self::Texts(texts) = self { Some(texts) } else { None }
    }

    /// `index` counts from 0.
    pub fn read(&self, index: usize, given: &Settings) -> Result<Reading, RecordError> {
        let games = self.len();
        let reading = match self {
            _ if games == 0 => Err(RecordError::NoGame),
            _ if index >= games => match self.read(0, given) {
                // Only a newer release can count the games in its save.
                Err(error) if error.is_newer_version() => Err(error),
                _ => Err(RecordError::NoSuchGame { wanted: index + 1, games }),
            },
            Self::Texts(texts) => texts.read(index, given),
            Self::Container(container) => container.read(index, given),
        };
        reading.map_err(|mut error| {
            if let RecordError::Damaged { games: count, .. } = &mut error {
                *count = Some(games);
            }
            error
        })
    }
}

impl Texts {
    fn split(text: String, encoding: &'static Encoding) -> Result<Self, RecordError> {
        let reader = Reader::by_header(&text).or_else(|| Reader::by_moves(&text));
        let mut games = Vec::new();
        let mut counted = 0;
        let mut first_line = 1;
        for range in reader.iter().flat_map(|reader| reader.split(&text)) {
            if games.len() == MOST_GAMES {
                return Err(RecordError::TooManyGames);
            }
            first_line += count_line_ends(&text[counted..range.start]);
            counted = range.start;
            games.push(Entry { range, first_line });
        }
        Ok(Self { text, encoding, reader, games })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Where in the text a game lies. `index` counts from 0.
    pub fn range(&self, index: usize) -> Range<usize> {
        self.games[index].range.clone()
    }

    pub fn game_text(&self, index: usize) -> &str {
        &self.text[self.range(index)]
    }

    fn read(&self, index: usize, given: &Settings) -> Result<Reading, RecordError> {
        let first_line = self.games[index].first_line;
        let excerpt = Excerpt { text: self.game_text(index), first_line };
        self.reader.ok_or(RecordError::NoGame)?.read(excerpt, given)
    }
}

/// Whether a file starts with control characters that no text has, and with no record's header.
fn is_foreign_binary(bytes: &[u8]) -> bool {
    const CHARS_SEEN: usize = 1024;
    let is_stray = |c: char| c.is_ascii_control() && !is_space(c) && c != '\x1b';
    let sample = encoding::sample(bytes);
    if !sample.iter().take(CHARS_SEEN).any(|&byte| is_stray(byte.into())) {
        return false;
    }
    // They may be halves of UTF-16.
    let (text, _) = encoding::decode(sample);
    text.chars().take(CHARS_SEEN).any(is_stray) && Reader::by_header(&text).is_none()
}
