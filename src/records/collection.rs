//! The games of one file or text, any of which can be read without the others.

use std::ops::Range;

use encoding_rs::Encoding;

use super::encoding::{self, Charset};
use super::error::{RecordError, RecordWarning};
use super::formats::foreign::ForeignFormat;
use super::formats::{Container, Reader, jsonl};
use super::gist::Gist;
use super::limits::MAX_GAMES;
use super::print;
use super::reading::{ReadOptions, Reading};
use super::text::{Excerpt, count_line_ends, is_space};
use crate::games::Xiangqi;
use crate::model::svg;

pub enum Collection {
    Texts(Texts),
    Container(Container),
}

/// Games that are pieces of one text, so that one can be added or replaced.
pub struct Texts {
    /// With `\n` for each line end.
    text: String,
    pub charset: Charset,
    /// `None` if the text is in no format that we know.
    pub reader: Option<Reader>,
    games: Vec<Entry>,
}

#[derive(Clone)]
struct Entry {
    /// Of the text.
    range: Range<usize>,
    first_line: usize,
}

impl Collection {
    /// Tells the format by the content, and the encoding too unless one is `given`.
    pub fn of_bytes(bytes: &[u8], given: Option<&'static Encoding>) -> Result<Self, RecordError> {
        if let Some(container) = Container::of_bytes(bytes, given)? {
            return Self::of_container(container);
        }
        if [svg::OPENING, print::OPENING].iter().any(|it| bytes.starts_with(it.as_bytes())) {
            return Err(RecordError::Diagram);
        }
        let charset = Charset::of(bytes, given.or_else(|| Reader::declared_encoding(bytes)));
        if is_foreign_binary(bytes, charset.encoding) {
            return Err(RecordError::NotARecord);
        }
        Self::split(encoding::decode(bytes, charset.encoding), charset)
    }

    pub fn of_text(text: &str) -> Result<Self, RecordError> {
        Self::split(encoding::with_plain_line_ends(text), Charset::UTF_8)
    }

    fn split(text: String, charset: Charset) -> Result<Self, RecordError> {
        if jsonl::opens(text.as_bytes()) {
            return Err(RecordError::JsonLines);
        }
        if let Some(foreign) = ForeignFormat::of_text(&text) {
            return Err(foreign.into());
        }
        match Container::of_text(text, charset) {
            Ok(container) => Self::of_container(container),
            Err(text) => Texts::split(text, charset).map(Self::Texts),
        }
    }

    fn of_container(container: Container) -> Result<Self, RecordError> {
        if container.len() > MAX_GAMES {
            return Err(RecordError::TooManyGames);
        }
        Ok(Self::Container(container))
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Texts(texts) => texts.len(),
            Self::Container(container) => container.len(),
        }
    }

    pub fn texts(&self) -> Option<&Texts> {
        if let Self::Texts(texts) = self { Some(texts) } else { None }
    }

    pub fn charset(&self) -> Charset {
        match self {
            Self::Texts(texts) => texts.charset,
            Self::Container(container) => container.charset,
        }
    }

    /// The gist of a game, if there is a quicker way to it than to `read` the game.
    pub fn skim(&self, index: usize) -> Option<Gist<'_, Xiangqi>> {
        let texts = self.texts().filter(|texts| index < texts.len())?;
        texts.reader?.skim(texts.game_text(index))
    }

    /// `index` counts from 0.
    pub fn read(&self, index: usize, options: &ReadOptions) -> Result<Reading, RecordError> {
        let games = self.len();
        let reading = match self {
            _ if games == 0 => Err(RecordError::NoGame),
            _ if index >= games => match self.read(0, options) {
                // Only a newer release can count the games in its save.
                Err(error) if error.is_newer_version() => Err(error),
                _ => Err(RecordError::NoSuchGame { wanted: index + 1, games }),
            },
            Self::Texts(texts) => texts.read(index, options),
            Self::Container(container) => container.read(index, options),
        };
        let charset = self.charset();
        match reading {
            Ok(reading)
                if reading.play.opponent.is_some()
                    && !reading.record.borrowed().config().is_judged() =>
            {
                Err(RecordError::NoOpponent)
            }
            Ok(reading) => Ok(reading.in_charset(charset)),
            Err(RecordError::Damaged { damage, can_salvage, .. }) => {
                let guessed_encoding = charset.is_guessed.then(|| charset.encoding.name());
                Err(RecordError::Damaged {
                    damage,
                    games: Some(games),
                    can_salvage,
                    guessed_encoding,
                })
            }
            Err(error) => Err(error),
        }
    }
}

impl Texts {
    fn split(text: String, charset: Charset) -> Result<Self, RecordError> {
        let reader = Reader::by_header(&text).or_else(|| Reader::by_moves(&text));
        let mut games = Vec::new();
        let mut counted = 0;
        let mut first_line = 1;
        for range in reader.iter().flat_map(|reader| reader.split(&text)) {
            if games.len() == MAX_GAMES {
                return Err(RecordError::TooManyGames);
            }
            first_line += count_line_ends(&text[counted..range.start]);
            counted = range.start;
            games.push(Entry { range, first_line });
        }
        Ok(Self { text, charset, reader, games })
    }

    /// The same games with another text for one, which is known to be read as one game there.
    pub fn with_game(&self, index: usize, game: &str) -> Self {
        let old = self.range(index);
        let end = old.start + game.len();
        let (old_lines, lines) = (count_line_ends(self.game_text(index)), count_line_ends(game));
        let mut games = self.games.clone();
        games[index].range.end = end;
        for later in &mut games[index + 1..] {
            later.range = later.range.start - old.end + end..later.range.end - old.end + end;
            later.first_line = later.first_line - old_lines + lines;
        }
        let text = [&self.text[..old.start], game, &self.text[old.end..]].concat();
        Self { text, games, ..*self }
    }

    pub fn len(&self) -> usize {
        self.games.len()
    }

    /// Whether it has words that belong to none of its games, such as titles.
    pub fn has_text_outside_games(&self) -> bool {
        let starts = self.games.iter().map(|game| game.range.start).chain([self.text.len()]);
        let ends = [0].into_iter().chain(self.games.iter().map(|game| game.range.end));
        ends.zip(starts).any(|(end, start)| self.text[end..start].contains(char::is_alphanumeric))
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

    fn read(&self, index: usize, options: &ReadOptions) -> Result<Reading, RecordError> {
        let first_line = self.games[index].first_line;
        let excerpt = Excerpt { text: self.game_text(index), first_line };
        let mut reading = self.reader.ok_or(RecordError::NoGame)?.read(excerpt, options)?;
        if let Some(offset) = memchr::memmem::find(excerpt.text.as_bytes(), "\u{fffd}".as_bytes()) {
            let line = first_line + count_line_ends(&excerpt.text[..offset]);
            reading
                .warnings
                .push(RecordWarning::Undecodable { line, encoding: self.charset.encoding.name() });
        }
        Ok(reading)
    }
}

/// Whether a file starts with control characters that no text has, and with no record's header.
fn is_foreign_binary(bytes: &[u8], encoding: &'static Encoding) -> bool {
    const BYTES_SEEN: usize = 1024;
    const HEADER_BYTES: usize = 64 << 10;
    let is_stray = |c: char| c.is_ascii_control() && !is_space(c) && c != '\x1b';
    let start = |length: usize| encoding::decode(&bytes[..bytes.len().min(length)], encoding);
    // The bytes are quicker to look through, but may be halves of UTF-16.
    bytes.iter().take(BYTES_SEEN).any(|&byte| is_stray(byte.into()))
        && start(BYTES_SEEN).contains(is_stray)
        && Reader::by_header(&start(HEADER_BYTES)).is_none()
}
