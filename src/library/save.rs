//! Saving, which destroys nothing that it did not write.
//!
//! Text is replaced without a backup only if it is, byte for byte, what boardline writes for its
//! content, and the new record has all of that content. So no reader needs to know what it misses.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::backups::{History, OldGame, Verdict};
use super::contents::{Contents, read_ends, read_file};
use super::error::{BackupReason, FileError, FileWarning};
use super::lock::Lock;
use super::open_file::OpenFile;
use super::origin::{Origin, digest};
use super::splice::Splice;
use super::{files, loss};
use crate::model::Quoted;
use crate::records::{
    Assumed, Format, MAX_FILE_BYTES, MAX_GAMES, Output, Reading, RecordError, SavedGame,
    is_untouched_diagram, opens_json_lines,
};

/// An append reads so much from each end of a long file, and more only if that leaves a doubt.
const SAMPLE_BYTES: [usize; 2] = [16 << 10, 128 << 10];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SaveOptions {
    /// In place of the extension's.
    pub format: Option<Format>,
    pub append: bool,
    /// Lets the game take the place of a whole collection.
    pub replace: bool,
}

#[derive(Debug)]
pub struct Saved {
    pub warnings: Vec<FileWarning>,
    pub origin: Option<Origin>,
}

/// One save, while it has the file to itself.
pub struct Save<'a> {
    pub game: SavedGame<'a>,
    pub path: &'a Path,
    /// That of a new file.
    pub format: Format,
    pub options: SaveOptions,
    /// If the record came from this file.
    pub origin: Option<&'a Origin>,
    pub lock: Lock,
    pub history: &'a mut History,
    pub last_read: &'a mut Option<OpenFile>,
}

impl Save<'_> {
    pub fn run(mut self) -> Result<Saved, FileError> {
        let length = fs::metadata(self.path).map_or(0, |file| file.len());
        if self.format.is_page() {
            return self.write_page(length);
        }
        if length == 0 {
            return self.write_whole(self.format.write(self.game)?, &Verdict::NOTHING_AT_STAKE);
        }
        if self.options.append && self.format == Format::Jsonl {
            return self.append_json_line(length as usize);
        }
        if self.options.append
            && let Some(saved) = self.append_by_sample(length as usize)?
        {
            return Ok(saved);
        }
        let encoding = self.origin.and_then(Origin::encoding);
        match OpenFile::read(self.path, encoding, self.last_read.take()) {
            Ok(old) if old.contents.is_blank() => {
                self.write_whole(self.format.write(self.game)?, &Verdict::NOTHING_AT_STAKE)
            }
            Ok(old) if self.options.append => self.append(&old.contents),
            Ok(old) if old.contents.collection.len() <= 1 => self.replace_only_game(&old.contents),
            Ok(_) if self.options.replace => {
                let verdict = Verdict::back_up(BackupReason::OtherGame);
                self.write_whole(self.format.write(self.game)?, &verdict)
            }
            Ok(old) => self.replace_in_collection(old),
            Err(error) if self.options.append => Err(error),
            Err(error) => self.replace_unreadable(&error),
        }
    }

    fn write_page(mut self, old_length: u64) -> Result<Saved, FileError> {
        let path = Quoted::path(self.path);
        if self.options.append {
            return Err(FileError::CannotAppend { path, format: self.format.name() });
        }
        let output = self.format.write(self.game)?;
        let native = Format::Native.write(self.game).ok();
        let game = native.and_then(|it| Contents::new(it.bytes, None).ok()?.game(0));
        let mut verdict = Verdict::NOTHING_AT_STAKE;
        if old_length > 0 {
            let old = read_file(self.path)?;
            if old != output.bytes {
                verdict = self.history.judge_page(&old, game.as_ref());
            }
            let games = Contents::new(old, None).map_or(0, |old| old.collection.len());
            if games > 1 && !self.options.replace {
                return Err(FileError::Exists { path, games });
            }
        }
        self.history.note_page(&output.bytes, game);
        self.write_whole(output, &verdict)
    }

    fn replace_unreadable(mut self, error: &FileError) -> Result<Saved, FileError> {
        // A diagram is only drawn from a game, so another may take its place.
        let is_redrawn = matches!(self.format, Format::Svg(_))
            && *error == RecordError::Diagram.into()
            && fs::read(self.path).is_ok_and(|old| is_untouched_diagram(&old));
        let verdict = if is_redrawn {
            Verdict::NOTHING_AT_STAKE
        } else if self.format == Format::Jsonl {
            // It cannot be read, so nothing says that the new line has all that the old ones had.
            Verdict::back_up(BackupReason::Converted)
        } else {
            Verdict::back_up(BackupReason::Foreign)
        };
        self.write_whole(self.format.write(self.game)?, &verdict)
    }

    fn replace_only_game(mut self, old: &Contents) -> Result<Saved, FileError> {
        let output = self.format.write(self.game)?;
        let is_tied =
            self.origin.is_some_and(|origin| origin.find(old, self.game.record).is_some());
        let game = OldGame { file: old, index: 0, bytes: &old.bytes, is_tied };
        let reason = if output.bytes == old.bytes {
            None
        } else if self.format == Format::RenLib && output.warnings.is_empty() {
            // The file holds all of the game, so a library of millions of moves is not read back.
            self.backup_reason(&game, Some(self.game), self.format, Some)
        } else {
            let new = Contents::new(output.bytes.clone(), None).ok().and_then(|new| new.game(0));
            self.backup_reason(&game, new.as_ref().map(Reading::saved), self.format, Some)
        };
        let verdict = self.history.judge(&game, reason);
        self.write_whole(output, &verdict)
    }

    fn replace_in_collection(mut self, old: OpenFile) -> Result<Saved, FileError> {
        let file = &old.contents;
        let (path, games) = (Quoted::path(self.path), file.collection.len());
        let Some((origin, format)) = self.origin.zip(self.format_among(file)) else {
            return Err(FileError::Exists { path, games });
        };
        let Some(index) = origin.find(file, self.game.record) else {
            return Err(FileError::Changed { path, games });
        };
        let output = format.write(self.game)?;
        let Some(splice) = file.splice(index, &text_of(&output)) else {
            return self.reencode(file, index, output, FileError::Exists { path, games });
        };

        let game = OldGame { file, index, bytes: &file.bytes[splice.range.clone()], is_tied: true };
        let mut reason = None;
        if game.bytes != splice.bytes {
            let in_file = |bytes: Vec<u8>| file.encoded(str::from_utf8(&bytes).ok()?, "");
            reason = self.backup_reason(&game, Some(splice.record.saved()), format, in_file);
        }
        let verdict = self.history.judge(&game, reason);
        let game = splice.bytes.clone();
        let new = file.apply(splice);
        let (backup, warnings) = self.write(&new.bytes, output, &verdict)?;
        self.history.note(&game, &verdict, backup);
        let origin = Origin::of(self.path, &new, index);
        *self.last_read = Some(OpenFile::just_written(self.path, new));
        Ok(Saved { warnings, origin })
    }

    /// The one rule. `in_file` gives what a format has written as the old file would have it.
    fn backup_reason(
        &self,
        old: &OldGame,
        new: Option<SavedGame>,
        format: Format,
        in_file: impl Fn(Vec<u8>) -> Option<Vec<u8>>,
    ) -> Option<BackupReason> {
        let Ok(reading) = old.file.read(old.index) else { return Some(BackupReason::Foreign) };
        let Some(new) = new else { return Some(BackupReason::OtherGame) };
        let lost = loss::lost(reading.saved(), new, old.is_tied);
        if lost.is_some() || self.history.has_written(old.bytes) && reading.format == format.name()
        {
            return lost;
        }
        if reading.assumed.contains(&Assumed::Encoding) {
            return Some(BackupReason::Guessed(reading.encoding.name()));
        }
        let is_ours = format.in_each_notation().into_iter().any(|format| {
            let written = format.write(reading.saved()).ok();
            written.and_then(|it| in_file(it.bytes)).is_some_and(|bytes| bytes == old.bytes)
        });
        if is_ours { None } else { Some(BackupReason::Foreign) }
    }

    /// `None` if the file is short, or its ends do not show that the game can join it.
    fn append_by_sample(&mut self, length: usize) -> Result<Option<Saved>, FileError> {
        let encoding = self.origin.and_then(Origin::encoding);
        for size in SAMPLE_BYTES.into_iter().filter(|size| 2 * size < length) {
            let ends = read_ends(self.path, size).map_err(FileError::reading(self.path))?;
            let Ok(sample) = Contents::new(ends, encoding) else { continue };
            let Some(format) = self.format_among(&sample) else { continue };
            let output = format.write(self.game)?;
            let end = sample.bytes.len();
            let shows_encoding = if encoding.is_some() || output.bytes.is_ascii() {
                true
            } else if sample.bytes.is_ascii() {
                // To look through the bytes between the ends is still far quicker than to read games.
                str::from_utf8(&read_file(self.path)?).is_ok()
            } else {
                sample.has_firm_encoding(end..end)
            };
            let games = sample.collection.len();
            let may_be_full = games * (length / size) > MAX_GAMES;
            if shows_encoding
                && !may_be_full
                && let Some(splice) = sample.splice(games, &text_of(&output))
            {
                return self.add(&splice, length, None, output).map(Some);
            }
        }
        Ok(None)
    }

    fn append_json_line(&mut self, old_length: usize) -> Result<Saved, FileError> {
        if !has_whole_json_lines(self.path).map_err(FileError::reading(self.path))? {
            let (path, format) = (Quoted::path(self.path), self.format.name());
            return Err(FileError::CannotAppend { path, format });
        }
        let output = self.format.write(self.game)?;
        self.check_length(old_length + output.bytes.len())?;
        self.lock.append(&output.bytes).map_err(FileError::writing(self.path))?;
        Ok(Saved { warnings: warnings_of(output), origin: None })
    }

    fn append(mut self, old: &Contents) -> Result<Saved, FileError> {
        let refusal =
            FileError::CannotAppend { path: Quoted::path(self.path), format: self.format.name() };
        let Some(format) = self.format_among(old) else { return Err(refusal) };
        let index = old.collection.len();
        if index == MAX_GAMES {
            return Err(RecordError::TooManyGames.into());
        }
        let output = format.write(self.game)?;
        match old.splice(index, &text_of(&output)) {
            Some(splice) => self.add(&splice, old.bytes.len(), Some(index), output),
            None => self.reencode(old, index, output, refusal),
        }
    }

    fn add(
        &mut self,
        splice: &Splice,
        old_length: usize,
        index: Option<usize>,
        output: Output,
    ) -> Result<Saved, FileError> {
        self.check_length(old_length + splice.bytes.len())?;
        self.lock.append(&splice.bytes).map_err(FileError::writing(self.path))?;
        self.history.note(&splice.bytes, &Verdict::NOTHING_AT_STAKE, None);
        let encoding = self.origin.and_then(Origin::encoding);
        let origin = Origin::new(self.path, digest(splice.text.as_bytes()), index, encoding);
        Ok(Saved { warnings: warnings_of(output), origin })
    }

    /// The format in which a game can join the file's games: theirs, whatever the extension says.
    fn format_among(&self, file: &Contents) -> Option<Format> {
        let own = file.collection.texts()?.reader?.format()?;
        let format = self.options.format.unwrap_or(own);
        let fits = format.name() == own.name() && (!self.options.append || own.holds_many_games());
        fits.then_some(format)
    }

    /// The last resort for a game that does not fit into its collection.
    fn reencode(
        &mut self,
        old: &Contents,
        index: usize,
        output: Output,
        refusal: FileError,
    ) -> Result<Saved, FileError> {
        let new = old.spliced_in_utf8(index, &text_of(&output));
        let Some((new, texts)) = new.zip(old.collection.texts()) else { return Err(refusal) };
        let verdict = Verdict::back_up(BackupReason::Reencoded(texts.charset.encoding.name()));
        let game = output.bytes.clone();
        let (backup, warnings) = self.write(&new.bytes, output, &verdict)?;
        self.history.note(&game, &verdict, backup);
        Ok(Saved { warnings, origin: Origin::of(self.path, &new, index) })
    }

    /// Makes it a file of the one game.
    fn write_whole(&mut self, mut output: Output, verdict: &Verdict) -> Result<Saved, FileError> {
        let bytes = std::mem::take(&mut output.bytes);
        let (backup, warnings) = self.write(&bytes, output, verdict)?;
        self.history.note(&bytes, verdict, backup);
        Ok(Saved { warnings, origin: Origin::new(self.path, digest(&bytes), Some(0), None) })
    }

    /// Gives the backup, if the verdict asks for one.
    fn write(
        &self,
        bytes: &[u8],
        output: Output,
        verdict: &Verdict,
    ) -> Result<(Option<PathBuf>, Vec<FileWarning>), FileError> {
        self.check_length(bytes.len())?;
        let mut warnings = warnings_of(output);
        let Some(reason) = verdict.reason else {
            files::replace(self.path, bytes).map_err(FileError::writing(self.path))?;
            return Ok((None, warnings));
        };
        let backup = back_up_and_replace(self.path, bytes)?;
        warnings.push(FileWarning::BackedUp { backup: Quoted::path(&backup), reason });
        Ok((Some(backup), warnings))
    }

    fn check_length(&self, length: usize) -> Result<(), FileError> {
        if length > MAX_FILE_BYTES {
            return Err(FileError::TooLarge(Quoted::path(self.path)));
        }
        Ok(())
    }
}

/// Gives the backup. The caller holds the file's lock.
pub fn back_up_and_replace(path: &Path, bytes: &[u8]) -> Result<PathBuf, FileError> {
    let backup = files::back_up(path);
    let backup = backup.map_err(|cause| FileError::BackUp(Quoted::path(path), cause.into()))?;
    if let Err(cause) = files::replace(path, bytes) {
        // The old file is still there.
        let _ = fs::remove_file(backup);
        return Err(FileError::writing(path)(cause));
    }
    Ok(backup)
}

/// Judges by the file's two ends.
fn has_whole_json_lines(path: &Path) -> io::Result<bool> {
    const HEAD_BYTES: u64 = 16;
    let mut file = File::open(path)?;
    let (mut head, mut last) = (Vec::new(), [0]);
    file.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    Ok(opens_json_lines(&head) && last == *b"\n")
}

/// The formats of collections write UTF-8.
fn text_of(output: &Output) -> Cow<'_, str> {
    String::from_utf8_lossy(&output.bytes)
}

fn warnings_of(output: Output) -> Vec<FileWarning> {
    output.warnings.into_iter().map(FileWarning::Record).collect()
}
