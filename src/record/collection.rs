//! The games of one file or text, any of which can be read without the others.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::encoding;
use super::error::{Access, MOST_FILE_BYTES, RecordError};
use super::formats::Reader;
use super::replay::Reading;
use super::text::{Excerpt, count_line_ends};
use crate::model::{Quoted, Settings};

pub struct Collection {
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
    pub fn of_bytes(bytes: &[u8]) -> Self {
        let (text, encoding) = encoding::decode(bytes);
        Self { encoding, ..Self::of_text(&text) }
    }

    pub fn of_text(text: &str) -> Self {
        let text = encoding::with_plain_line_ends(text).into_owned();
        let reader = Reader::detect(&text);
        let mut games = Vec::new();
        let mut counted = 0;
        let mut first_line = 1;
        for range in reader.map(|reader| reader.split(&text)).unwrap_or_default() {
            first_line += count_line_ends(&text[counted..range.start]);
            counted = range.start;
            games.push(Entry { range, first_line });
        }
        Self { text, encoding: UTF_8, reader, games }
    }

    pub fn len(&self) -> usize {
        self.games.len()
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

    /// `index` counts from 0.
    pub fn read(&self, index: usize, given: &Settings) -> Result<Reading, RecordError> {
        let games = self.len();
        let reader = self.reader.filter(|_| games > 0).ok_or(RecordError::NoGame)?;
        let entry = self.games.get(index);
        let entry = entry.ok_or(RecordError::NoSuchGame { wanted: index + 1, games })?;
        let excerpt = Excerpt { text: self.game_text(index), first_line: entry.first_line };
        reader.read(excerpt, given).map_err(|error| match error {
            RecordError::Damaged { damage, .. } => {
                RecordError::Damaged { damage, games: Some(games) }
            }
            error => error,
        })
    }
}

/// Tells whether a file's content has changed.
pub fn digest(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, RecordError> {
    let failed = |cause| RecordError::io(Access::Read, path, &cause);
    // Even to open a pipe may wait for ever.
    let metadata = fs::metadata(path).map_err(failed)?;
    if metadata.is_dir() {
        return Err(failed(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder")));
    }
    if !metadata.is_file() {
        return Err(RecordError::Endless(Quoted::path(path)));
    }
    let mut bytes = Vec::new();
    let most = MOST_FILE_BYTES as u64;
    if metadata.len() <= most {
        bytes.reserve(metadata.len() as usize);
        let file = File::open(path).map_err(failed)?;
        file.take(most + 1).read_to_end(&mut bytes).map_err(failed)?;
    }
    if metadata.len().max(bytes.len() as u64) > most {
        return Err(RecordError::TooLarge(Quoted::path(path)));
    }
    Ok(bytes)
}
