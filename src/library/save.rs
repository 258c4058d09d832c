//! Saving, which never destroys other work.

use std::fs;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::read::{Digest, read_file};
use super::stamp::Stamp;
use super::{files, loss};
use crate::model::svg::OPENING;
use crate::model::{Quoted, Settings};
use crate::record::{
    Access, AnyRecord, Collection, Content, Format, MOST_FILE_BYTES, MOST_GAMES, Output,
    RecordError, RecordRef, RecordWarning, encoding,
};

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
    pub warnings: Vec<RecordWarning>,
    pub origin: Option<Origin>,
}

/// The tie to the file and game that a record came from, or was last saved to. It holds for as
/// long as the file has the same content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    path: PathBuf,
    /// From 0.
    index: usize,
    digest: u64,
}

impl Origin {
    pub(super) fn new(path: &Path, index: usize, digest: u64) -> Option<Self> {
        Some(Self { path: fs::canonicalize(path).ok()?, index, digest })
    }
}

/// What is to be written.
struct Plan {
    output: Output,
    /// The game's place in the new file, from 0.
    index: usize,
    backup: Option<Backup>,
    /// The game's format, if the file is one to which more can be added as they are written.
    open_ended: Option<Format>,
}

/// The end of a collection to which we have just appended, and so need not read again.
pub struct Tail {
    path: PathBuf,
    stamp: Stamp,
    options: SaveOptions,
    format: Format,
    games: usize,
    length: usize,
    digest: Digest,
}

impl Tail {
    fn is_of(&self, path: &Path, options: SaveOptions) -> bool {
        self.path == path && self.options == options && Stamp::of(path) == Some(self.stamp)
    }

    fn append(&mut self, record: RecordRef<'_>) -> Result<Saved, RecordError> {
        let Output { mut bytes, warnings } = self.format.write(record)?;
        bytes.insert(0, b'\n');
        if self.length + bytes.len() > MOST_FILE_BYTES {
            return Err(RecordError::TooLarge(Quoted::path(&self.path)));
        }
        if self.games == MOST_GAMES {
            return Err(RecordError::TooManyGames);
        }
        let appended = files::append(&self.path, &bytes);
        appended.map_err(|cause| RecordError::io(Access::Write, &self.path, &cause))?;
        self.stamp = Stamp::of(&self.path).unwrap_or(self.stamp);
        self.games += 1;
        self.length += bytes.len();
        self.digest = self.digest.clone().and(&bytes);
        Ok(Saved {
            warnings,
            origin: Origin::new(&self.path, self.games - 1, self.digest.number()),
        })
    }
}

/// Why the old file is to be kept.
#[derive(Clone, Copy)]
enum Backup {
    Had(Content),
    Encoding(&'static Encoding),
}

pub fn save(
    record: RecordRef<'_>,
    path: &Path,
    options: SaveOptions,
    origin: Option<&Origin>,
    tail: &mut Option<Tail>,
) -> Result<Saved, RecordError> {
    if let Some(tail) = tail.as_mut().filter(|tail| tail.is_of(path, options)) {
        return tail.append(record);
    }
    let format = options.format.map_or_else(|| Format::of_file(path), Ok)?;
    if options.append && !format.holds_many_games() {
        return Err(RecordError::OneGameOnly(format.name()));
    }
    let is_there = fs::metadata(path).is_ok_and(|old| old.is_file() && old.len() > 0);
    let plan = match is_there.then(|| OldFile::read(path)) {
        None => whole(record, format, None)?,
        Some(_) if matches!(format, Format::Svg(_)) => {
            whole(record, format, (!is_diagram(path)).then_some(Content::Unread))?
        }
        Some(Err(error)) if options.append => return Err(error),
        Some(Err(_)) => whole(record, format, Some(Content::Unread))?,
        Some(Ok(old)) if old.is_blank() => whole(record, format, None)?,
        Some(Ok(old)) if options.append => old.append(record, format, options)?,
        Some(Ok(old)) => old.replace(record, format, options, origin)?,
    };
    let digest = Digest::of(&plan.output.bytes);
    let warnings = carry_out(&plan, path)?;
    let saved = Saved { warnings, origin: Origin::new(path, plan.index, digest.number()) };
    *tail = plan.open_ended.zip(Stamp::of(path)).map(|(format, stamp)| Tail {
        path: path.to_owned(),
        stamp,
        options,
        format,
        games: plan.index + 1,
        length: plan.output.bytes.len(),
        digest,
    });
    Ok(saved)
}

/// Whether the file is one that `save` made, and so holds no work of its own.
fn is_diagram(path: &Path) -> bool {
    let mut opening = [0; OPENING.len()];
    let read = fs::File::open(path).and_then(|mut file| file.read_exact(&mut opening));
    read.is_ok() && opening == OPENING.as_bytes()
}

/// A file of the one game.
fn whole(
    record: RecordRef<'_>,
    format: Format,
    lost: Option<Content>,
) -> Result<Plan, RecordError> {
    Ok(Plan {
        output: format.write(record)?,
        index: 0,
        backup: lost.map(Backup::Had),
        open_ended: None,
    })
}

fn carry_out(plan: &Plan, path: &Path) -> Result<Vec<RecordWarning>, RecordError> {
    let bytes = &plan.output.bytes;
    let mut warnings = plan.output.warnings.clone();
    if bytes.len() > MOST_FILE_BYTES {
        return Err(RecordError::TooLarge(Quoted::path(path)));
    }
    let failed = |access| move |cause| RecordError::io(access, path, &cause);
    files::check_replaceable(path).map_err(failed(Access::Write))?;
    let copy = plan.backup.map(|_| files::back_up(path)).transpose();
    let copy = copy.map_err(failed(Access::BackUp))?;
    if let Err(cause) = files::replace(path, bytes) {
        // The old file is still there.
        let _ = copy.map(fs::remove_file);
        return Err(failed(Access::Write)(cause));
    }
    if let Some((reason, copy)) = plan.backup.zip(copy) {
        let backup = Quoted::path(&copy);
        warnings.push(match reason {
            Backup::Had(had) => RecordWarning::BackedUp { backup, had },
            Backup::Encoding(old) => RecordWarning::Reencoded { backup, from: old.name() },
        });
    }
    Ok(warnings)
}

/// The game that a reader will find in what was written.
fn read_back(collection: &Collection, index: usize) -> Option<AnyRecord> {
    collection.read(index, &Settings::default()).ok().map(|reading| reading.record)
}

struct OldFile<'a> {
    path: &'a Path,
    bytes: Vec<u8>,
    collection: Collection,
}

impl<'a> OldFile<'a> {
    fn read(path: &'a Path) -> Result<Self, RecordError> {
        let bytes = read_file(path)?;
        Ok(Self { path, collection: Collection::of_bytes(&bytes, None)?, bytes })
    }

    fn is_blank(&self) -> bool {
        self.collection.texts().is_some_and(|texts| texts.text().trim().is_empty())
    }

    /// The format in which a game can join the file's games: theirs, whatever the extension says.
    fn fitting_format(&self, options: SaveOptions) -> Option<Format> {
        let own = self.collection.texts()?.reader?.format();
        let format = options.format.unwrap_or(own);
        (format.name() == own.name()).then_some(format)
    }

    fn append(
        &self,
        record: RecordRef<'_>,
        format: Format,
        options: SaveOptions,
    ) -> Result<Plan, RecordError> {
        let path = Quoted::path(self.path);
        let refusal = RecordError::CannotAppend { path, format: format.name() };
        let format = self.fitting_format(options).filter(|format| format.holds_many_games());
        let Some(format) = format else { return Err(refusal) };
        let game = format.write(record)?;
        let (mut plan, _) = self.splice(&game, self.collection.len()).ok_or(refusal)?;
        plan.open_ended = plan
            .output
            .bytes
            .ends_with(&game.bytes)
            .then_some(format)
            .filter(|_| self.collection.texts().is_some_and(|texts| texts.encoding == UTF_8));
        Ok(plan)
    }

    fn replace(
        &self,
        record: RecordRef<'_>,
        format: Format,
        options: SaveOptions,
        origin: Option<&Origin>,
    ) -> Result<Plan, RecordError> {
        let digest = Digest::of(&self.bytes).number();
        let holds = |&origin: &&Origin| {
            Origin::new(self.path, origin.index, digest).as_ref() == Some(origin)
        };
        let tie = origin.filter(holds).map(|origin| origin.index);
        if self.collection.len() <= 1 {
            let output = format.write(record)?;
            let new =
                Collection::of_bytes(&output.bytes, None).ok().and_then(|new| read_back(&new, 0));
            let backup = self.lost(0, new.as_ref(), tie.is_some()).map(Backup::Had);
            return Ok(Plan { output, index: 0, backup, open_ended: None });
        }
        if let Some((index, format)) = tie.zip(self.fitting_format(options))
            && let Some((mut plan, new)) = self.splice(&format.write(record)?, index)
        {
            plan.backup = plan.backup.or(self.lost(index, Some(&new), true).map(Backup::Had));
            return Ok(plan);
        }
        if !options.replace {
            let games = self.collection.len();
            return Err(RecordError::Exists { path: Quoted::path(self.path), games });
        }
        whole(record, format, Some(Content::OtherGames))
    }

    fn lost(&self, index: usize, new: Option<&AnyRecord>, is_tied: bool) -> Option<Content> {
        match (self.collection.read(index, &Settings::default()), new) {
            (Ok(old), Some(new)) => loss::lost(&old, new, is_tied),
            (Ok(_), None) => Some(Content::OtherGames),
            (Err(_), _) => Some(Content::Unread),
        }
    }

    /// Puts a game in the place of the one at `index`, or after the last, and gives it as it reads
    /// there. `None` if that would change how any of the games is read.
    fn splice(&self, game: &Output, index: usize) -> Option<(Plan, AnyRecord)> {
        let text = str::from_utf8(&game.bytes).ok()?;
        let old = self.collection.texts()?;
        let reader = old.reader?;
        let old_text = old.text();
        let is_new = index == self.collection.len();
        let range = if is_new { old_text.len()..old_text.len() } else { old.range(index) };
        let gap = if old_text.ends_with('\n') { "\n" } else { "\n\n" };
        let fitted = |encoding| {
            let text = reader.fitted(text, encoding);
            if is_new { format!("{gap}{text}") } else { text.trim_end().to_owned() }
        };
        let attempt = |bytes: Vec<u8>, backup| {
            let new = self.check(&Collection::of_bytes(&bytes, None).ok()?, index, game)?;
            let output = Output { bytes, warnings: game.warnings.clone() };
            Some((Plan { output, index, backup, open_ended: None }, new))
        };
        let encoding = old.encoding;
        attempt(self.with_text(&range, &fitted(encoding), encoding), None).or_else(|| {
            let whole = [&old_text[..range.start], &fitted(UTF_8), &old_text[range.end..]].concat();
            (encoding != UTF_8).then(|| attempt(whole.into(), Some(Backup::Encoding(encoding))))?
        })
    }

    /// The file's bytes, with `text` in their encoding and line ends for a range of their text.
    fn with_text(&self, range: &Range<usize>, text: &str, encoding: &'static Encoding) -> Vec<u8> {
        let has_returns = memchr::memmem::find(&self.bytes, &encoding::encode("\r\n", encoding));
        let text = text.replace('\n', if has_returns.is_some() { "\r\n" } else { "\n" });
        let start = encoding::byte_offset(&self.bytes, encoding, range.start);
        let end = encoding::byte_offset(&self.bytes, encoding, range.end);
        [&self.bytes[..start], &encoding::encode(&text, encoding), &self.bytes[end..]].concat()
    }

    /// The game at `index` of the new file, if it is whole there and the others are as they were.
    fn check(&self, new: &Collection, index: usize, game: &Output) -> Option<AnyRecord> {
        let old = &self.collection;
        let (old_texts, new_texts) = old.texts().zip(new.texts())?;
        let is_same =
            |other| other == index || old_texts.game_text(other) == new_texts.game_text(other);
        if new.len() != old.len().max(index + 1) || !(0..old.len()).all(is_same) {
            return None;
        }
        let alone =
            Collection::of_bytes(&game.bytes, None).ok()?.read(0, &Settings::default()).ok()?;
        let record = read_back(new, index)?;
        let is_whole = matches!(loss::lost(&alone, &record, false), None | Some(Content::Unread));
        is_whole.then_some(record)
    }
}
