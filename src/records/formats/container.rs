//! The files whose games are no separate pieces of text: the binary formats, and the RIF's database.

use std::ops::Range;

use encoding_rs::{Encoding, GBK, UTF_16LE};

use super::foreign::ForeignFormat;
use super::name::FormatName;
use super::{ccbridge, renlib, rif, xqf};
use crate::records::encoding::Charset;
use crate::records::error::{Defect, RecordError};
use crate::records::reading::{ReadOptions, Reading};
use crate::records::replay::Replay;
use crate::records::text::Excerpt;
use crate::records::transcript::{ParseError, Transcript};

pub struct Container {
    games: Games,
    /// Of its names and comments.
    pub charset: Charset,
}

enum Games {
    Xqf(Vec<u8>),
    Cbr(Vec<u8>),
    Cbl(Vec<u8>, Vec<Range<usize>>),
    RenLib(Vec<u8>),
    Rif(rif::Database),
}

impl Container {
    /// `None` if the bytes are in none of the binary formats.
    pub fn of_bytes(
        bytes: &[u8],
        given: Option<&'static Encoding>,
    ) -> Result<Option<Self>, RecordError> {
        let (games, charset) = if xqf::opens(bytes) {
            (Games::Xqf(bytes.into()), Charset::known(given.unwrap_or(GBK)))
        } else if bytes.starts_with(ccbridge::RECORD_MAGIC) {
            (Games::Cbr(bytes.into()), Charset::known(UTF_16LE))
        } else if bytes.starts_with(ccbridge::LIBRARY_MAGIC) {
            let cut_short = || ParseError::new("", Defect::CutShort).locate(Excerpt::NONE);
            let records = ccbridge::split_library(bytes).ok_or_else(cut_short)?;
            (Games::Cbl(bytes.into(), records), Charset::known(UTF_16LE))
        } else if let Some(foreign) = ForeignFormat::of_bytes(bytes) {
            return Err(foreign.into());
        } else if renlib::opens(bytes) {
            let charset = given.map_or_else(|| renlib::charset(bytes), Charset::known);
            (Games::RenLib(bytes.into()), charset)
        } else {
            return Ok(None);
        };
        Ok(Some(Self { games, charset }))
    }

    /// Gives the text back if it is no database.
    pub fn of_text(text: String, charset: Charset) -> Result<Self, String> {
        if !rif::opens(&text) {
            return Err(text);
        }
        Ok(Self { games: Games::Rif(rif::Database::new(text)), charset })
    }

    pub fn len(&self) -> usize {
        match &self.games {
            Games::Xqf(_) | Games::Cbr(_) | Games::RenLib(_) => 1,
            Games::Cbl(_, records) => records.len(),
            Games::Rif(database) => database.len(),
        }
    }

    /// `index` is below [`Self::len`].
    pub fn read(&self, index: usize, options: &ReadOptions) -> Result<Reading, RecordError> {
        let replay = Replay { excerpt: Excerpt::NONE, options };
        let encoding = self.charset.encoding;
        let transcript = match &self.games {
            Games::Xqf(bytes) => xqf::read(bytes, encoding),
            Games::Cbr(bytes) => ccbridge::read(bytes, FormatName::Cbr),
            Games::Cbl(bytes, records) => {
                ccbridge::read(&bytes[records[index].clone()], FormatName::Cbl)
            }
            Games::RenLib(bytes) => return replay.gomoku(renlib::read(bytes, encoding)),
            Games::Rif(database) => {
                let excerpt = database.excerpt(index);
                return Replay { excerpt, options }.gomoku(Ok(database.read(excerpt.text)));
            }
        };
        replay.xiangqi(transcript.map(Transcript::unescaped))
    }
}
