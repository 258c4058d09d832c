//! `import` and `export`.

use super::collection::Collection;
use super::error::{Assumed, RecordError, RecordWarning, Skipped};
use super::formats::{Format, FormatName, MAX_COMMAND_BYTES};
use super::game_record::{AnyRecord, with_record};
use super::play::{Play, SavedGame};
use super::reading::{ReadOptions, Reading};

pub struct Loaded {
    /// With its cursor set.
    pub record: AnyRecord,
    pub play: Play,
    pub summary: Summary,
    pub warnings: Vec<RecordWarning>,
}

/// What was read: the facts of the `record` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    pub format: FormatName,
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

pub fn import(text: &str, options: &ReadOptions) -> Result<Loaded, RecordError> {
    pick(&Collection::of_text(text)?, options)
}

/// As `import`, from the bytes of a file.
pub fn import_file(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, RecordError> {
    pick(&Collection::of_bytes(bytes, options.encoding)?, options)
}

/// The bytes that `save` would write to a new file.
pub fn written(
    game: SavedGame<'_>,
    format: Format,
) -> Result<(Vec<u8>, Vec<RecordWarning>), RecordError> {
    format.write(game).map(|output| (output.bytes, output.warnings))
}

pub fn export(game: SavedGame<'_>, format: Format) -> Result<Exported, RecordError> {
    let output = format.write(game)?;
    let text = String::from_utf8(output.bytes).ok().filter(|_| !format.is_binary());
    let text = text.ok_or(RecordError::Binary(format.name()))?;
    // `import` takes it as one line of JSON, in which other programs escape all but ASCII.
    let escaped_bytes = |c: char| match c {
        '"' | '\\' | '\n' => 2,
        ' '..='~' => 1,
        _ => 6 * c.len_utf16(),
    };
    if text.chars().map(escaped_bytes).sum::<usize>() > MAX_COMMAND_BYTES {
        return Err(RecordError::TooLong);
    }
    Ok(Exported { text, warnings: output.warnings })
}

/// The game that the options name, or else the first.
pub fn pick(collection: &Collection, options: &ReadOptions) -> Result<Loaded, RecordError> {
    let game = options.index + 1;
    let Reading { record, play, format, skipped, encoding, assumed, warnings, .. } =
        collection.read(options.index, options)?;
    let moves = with_record!(record.borrowed(), record => record.tree.ply(record.end()));
    let encoding = encoding.name();
    let summary =
        Summary { format, game, games: collection.len(), moves, skipped, encoding, assumed };
    Ok(Loaded { record, play, summary, warnings })
}
