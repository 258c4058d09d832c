//! `import` and `export`.

use super::collection::Collection;
use super::encoding::given_encoding;
use super::error::{Assumed, RecordError, RecordWarning, Skipped};
use super::formats::{Format, MOST_COMMAND_BYTES};
use super::game_record::{AnyRecord, RecordRef, with_record};
use super::replay::Reading;
use crate::model::Settings;

pub struct Loaded {
    /// With its cursor set.
    pub record: AnyRecord,
    pub summary: Summary,
    pub warnings: Vec<RecordWarning>,
}

/// What was read: the facts of the `record` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub format: &'static str,
    /// From 1.
    pub game: usize,
    pub games: usize,
    /// On the main line.
    pub moves: usize,
    pub skipped: Vec<Skipped>,
    pub encoding: &'static str,
    pub assumed: Vec<Assumed>,
}

#[derive(Debug)]
pub struct Exported {
    pub text: String,
    pub warnings: Vec<RecordWarning>,
}

pub fn import(text: &str, given: &Settings) -> Result<Loaded, RecordError> {
    // Text needs no encoding, but a wrong name is refused as it is for a file.
    given_encoding(given)?;
    pick(&Collection::of_text(text)?, given)
}

/// As `import`, from the bytes of a file.
pub fn import_file(bytes: &[u8], given: &Settings) -> Result<Loaded, RecordError> {
    pick(&Collection::of_bytes(bytes, given_encoding(given)?)?, given)
}

/// The bytes that `save` would write to a new file.
#[cfg(feature = "clients")]
pub fn written(
    record: RecordRef<'_>,
    format: Format,
) -> Result<(Vec<u8>, Vec<RecordWarning>), RecordError> {
    format.write(record).map(|output| (output.bytes, output.warnings))
}

pub fn export(record: RecordRef<'_>, format: Format) -> Result<Exported, RecordError> {
    let output = format.write(record)?;
    let text = String::from_utf8(output.bytes).ok().filter(|_| !format.is_binary());
    let text = text.ok_or(RecordError::Binary(format.name()))?;
    // `import` takes it as one line of JSON, in which other programs escape all but ASCII.
    let escaped_bytes = |c: char| match c {
        '"' | '\\' | '\n' => 2,
        ' '..='~' => 1,
        _ => 6 * c.len_utf16(),
    };
    if text.chars().map(escaped_bytes).sum::<usize>() > MOST_COMMAND_BYTES {
        return Err(RecordError::TooLong);
    }
    Ok(Exported { text, warnings: output.warnings })
}

/// The game that `given` names, or else the first.
pub fn pick(collection: &Collection, given: &Settings) -> Result<Loaded, RecordError> {
    let game = given.number("game", 1..=u32::MAX as usize)?.unwrap_or(1);
    let Reading { record, format, skipped, encoding, assumed, warnings, .. } =
        collection.read(game - 1, given)?;
    let moves = with_record!(record.borrowed(), record => record.tree.ply(record.end()));
    let encoding = encoding.name();
    let summary =
        Summary { format, game, games: collection.len(), moves, skipped, encoding, assumed };
    Ok(Loaded { record, summary, warnings })
}
