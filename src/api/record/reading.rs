//! The games in the bytes of a file.

use std::fmt;
use std::ops::Range;

use super::game_record::AnyRecord;
use crate::api::game::{error, sentences};
use crate::games::gomoku::Rule;
use crate::protocol::Error;
use crate::records::{Assumed, Collection, ReadOptions, Reading, RecordError, encoding};

/// Each game of a file, in any format that the protocol's `load` takes.
///
/// A damaged game is an error in its place, and the games after it are still read. A file that
/// holds no game is one error.
///
/// ```
/// # use boardline::record;
/// let file = b"[Event \"A\"]\n1. h2e2 *\n[Event \"B\"]\n1. h2h8 *\n[Event \"C\"]\n1. b0c2 *";
/// let sound: Vec<bool> = record::read(file).map(|record| record.is_ok()).collect();
/// assert_eq!(sound, [true, false, true]);
/// assert!(record::read(b"").next().unwrap().is_err());
/// ```
pub fn read(bytes: &[u8]) -> Records {
    Reader::new().read(bytes)
}

/// As [`read`], with the options of the protocol's `load`.
///
/// ```
/// # use boardline::record::Reader;
/// let mut records = Reader::new().salvage(true).encoding("big5")?.read(b"1. h2e2 h9g7 2. a0a9");
/// assert_eq!(records.next().unwrap()?.moves(), ["h2e2", "h9g7"]);
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader(ReadOptions);

impl Reader {
    /// The reader of [`read`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the moves before a game's damage, where it would be refused.
    #[must_use]
    pub fn salvage(self, salvage: bool) -> Self {
        Self(ReadOptions { salvage, ..self.0 })
    }

    /// Reads text in the encoding with this label, such as `gbk`, unless it has a byte order mark.
    pub fn encoding(self, label: &str) -> Result<Self, Error> {
        let encoding = Some(encoding::labelled(label).map_err(error)?);
        Ok(Self(ReadOptions { encoding, ..self.0 }))
    }

    /// Reads Gomoku under this rule, in place of the file's own or a guess.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self(ReadOptions { rule: Some(rule), ..self.0 })
    }

    /// Each game of the file.
    pub fn read(&self, bytes: &[u8]) -> Records {
        let collection = Collection::of_bytes(bytes, self.0.encoding);
        let count = collection.as_ref().map_or(0, Collection::len);
        Records { collection, options: self.0.clone(), left: 0..count.max(1) }
    }
}

/// The games of a file. Each is read when it is asked for, so `len`, `nth` and `skip` are quick.
///
/// ```
/// # use boardline::record;
/// let mut records = record::read(b"(;GM[4]SZ[15];B[hh])(;GM[4]SZ[15];B[aa])");
/// assert_eq!(records.len(), 2);
/// assert_eq!(records.nth(1).unwrap()?.moves(), ["0,0"]);
/// # Ok::<(), boardline::Error>(())
/// ```
pub struct Records {
    collection: Result<Collection, RecordError>,
    options: ReadOptions,
    left: Range<usize>,
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").field("left", &self.left).finish_non_exhaustive()
    }
}

impl Iterator for Records {
    type Item = Result<AnyRecord, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        let index = self.left.nth(skipped)?;
        let collection = self.collection.as_ref().map_err(Clone::clone);
        let reading = collection.and_then(|collection| collection.read(index, &self.options));
        Some(reading.map(AnyRecord::of).map_err(error))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }
}

impl ExactSizeIterator for Records {}

/// How a record was read: the facts of the protocol's `record` line.
///
/// ```
/// # use boardline::record;
/// let record = record::read(b"(;GM[4]SZ[15];B[hh])").next().unwrap()?;
/// let source = record.source().unwrap();
/// assert_eq!((source.format, source.is_rule_guessed), ("sgf", true));
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Source {
    /// Such as `pgn` or `cbl`.
    pub format: &'static str,
    /// Such as `UTF-8` or `GBK`.
    pub encoding: &'static str,
    /// If it is, [`Reader::encoding`] chooses another.
    pub is_encoding_guessed: bool,
    /// If it is, [`Reader::rule`] chooses another.
    pub is_rule_guessed: bool,
    /// What the file has and the record has not, such as `labels`.
    pub skipped: Vec<&'static str>,
    /// What was wrong with the file, in sentences.
    pub warnings: Vec<String>,
}

impl Source {
    pub(super) fn of(reading: &Reading) -> Self {
        Self {
            format: reading.format.into(),
            encoding: reading.encoding.name(),
            is_encoding_guessed: reading.assumed.contains(&Assumed::Encoding),
            is_rule_guessed: reading.assumed.contains(&Assumed::Rule),
            skipped: reading.skipped.iter().map(Into::into).collect(),
            warnings: sentences(&reading.warnings),
        }
    }
}
