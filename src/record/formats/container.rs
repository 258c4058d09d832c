//! The files whose games are no separate pieces of text: the binary formats, and the RIF's database.

use std::ops::Range;

use super::{ccbridge, renlib, rif, xqf};
use crate::model::Settings;
use crate::record::error::{Defect, RecordError};
use crate::record::replay::{self, Reading};
use crate::record::text::Excerpt;
use crate::record::transcript::ParseError;

pub enum Container {
    Xqf(Vec<u8>),
    Cbr(Vec<u8>),
    Cbl(Vec<u8>, Vec<Range<usize>>),
    RenLib(Vec<u8>),
    Rif(rif::Database),
}

impl Container {
    /// `None` if the bytes are in none of the binary formats.
    pub fn of_bytes(bytes: &[u8]) -> Result<Option<Self>, RecordError> {
        Ok(Some(if xqf::opens(bytes) {
            Self::Xqf(bytes.into())
        } else if bytes.starts_with(ccbridge::RECORD_MAGIC) {
            Self::Cbr(bytes.into())
        } else if bytes.starts_with(ccbridge::LIBRARY_MAGIC) {
            let cut_short = || ParseError::new("", Defect::CutShort).locate(Excerpt::NONE);
            Self::Cbl(bytes.into(), ccbridge::split_library(bytes).ok_or_else(cut_short)?)
        } else if bytes.starts_with(ccbridge::OLD_LIBRARY_MAGIC) {
            return Err(RecordError::OldLibrary);
        } else if renlib::opens(bytes) {
            Self::RenLib(bytes.into())
        } else {
            return Ok(None);
        }))
    }

    /// Gives the text back if it is no database.
    pub fn of_text(text: String) -> Result<Self, String> {
        if rif::opens(&text) { Ok(Self::Rif(rif::Database::new(text))) } else { Err(text) }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Xqf(_) | Self::Cbr(_) | Self::RenLib(_) => 1,
            Self::Cbl(_, records) => records.len(),
            Self::Rif(database) => database.len(),
        }
    }

    /// `index` is below [`Self::len`].
    pub fn read(&self, index: usize, given: &Settings) -> Result<Reading, RecordError> {
        let transcript = match self {
            Self::Xqf(bytes) => xqf::read(bytes),
            Self::Cbr(bytes) => ccbridge::read(bytes, "cbr"),
            Self::Cbl(bytes, records) => ccbridge::read(&bytes[records[index].clone()], "cbl"),
            Self::RenLib(bytes) => renlib::read(bytes),
            Self::Rif(database) => {
                let game = database.excerpt(index);
                return replay::replay(database.read(game.text), game, given);
            }
        };
        let mut transcript = transcript.map_err(|error| error.locate(Excerpt::NONE))?;
        transcript.tags.unescape();
        replay::replay(transcript, Excerpt::NONE, given)
    }
}
