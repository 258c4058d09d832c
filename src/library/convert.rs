//! Working through the games of many files, and writing them in another format.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fs;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf, is_separator};

use super::error::{BackupReason, FileError, FileWarning};
use super::facts::title_from_file;
use super::grove::{Grove, Tree};
use super::lock::Lock;
use super::save::back_up_and_replace;
use super::sieve::{Copies, Sieve};
use super::sources::{Library, Place, Slot};
use super::{files, parallel};
use crate::model::{GameKind, GameText, NodeId, Quoted};
use crate::records::print::{Booklet, Edition};
use crate::records::{
    AnyRecord, Format, MAX_FILE_BYTES, Play, ReadOptions, Reading, Record, RecordWarning, SavedGame,
};

/// What there is to tell as a conversion goes on.
pub enum Notice<'a, T, E> {
    Revised(&'a Place, T),
    /// A game has been dealt with, and so has this share of all the work.
    Progress(f64),
    Warning(Option<&'a Place>, FileWarning),
    Failure(&'a Place, E),
    /// The next piece of [`Out::Stream`].
    Text(&'a str),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conversion {
    pub read: usize,
    pub converted: usize,
    pub failed: usize,
    /// Games that do not match the filter.
    pub passed_over: usize,
    /// Later copies of a game, which were left out.
    pub copies: usize,
    pub files_written: usize,
}

/// What has become of a game that could be read.
enum Sifted<T> {
    Taken(Prepared<T>),
    /// It is to be merged with the others.
    Part(AnyRecord, Vec<FileWarning>),
    PassedOver,
    /// With what there is to say of its notes, which the first copy takes.
    Copy(Vec<FileWarning>),
}

/// What is the same for each game of a batch.
struct Plan {
    format: Option<Format>,
    copies: Copies,
    /// Whether the games of several files go into one, and so lose their files' names.
    is_gathering: bool,
    /// Whether the games themselves are written.
    writes_games: bool,
}

/// A game that has been read and revised.
struct Prepared<T> {
    findings: T,
    warnings: Vec<FileWarning>,
    /// What is to be written for it.
    converted: Vec<Result<Converted, FileError>>,
}

/// One game in its new format.
struct Converted {
    format: Format,
    body: Body,
    warnings: Vec<RecordWarning>,
}

/// Most formats put one game after another, but pages to print are laid out once all have come.
enum Body {
    Bytes(Vec<u8>),
    Pages(Box<Booklet>),
}

impl Body {
    fn length(&self) -> usize {
        match self {
            Self::Bytes(bytes) => bytes.len(),
            Self::Pages(booklet) => booklet.length(),
        }
    }

    /// Both are in this format.
    fn append(&mut self, other: Self, format: Format) {
        match (self, other) {
            (Self::Bytes(bytes), Self::Bytes(more)) => {
                if !format.is_one_line() {
                    bytes.push(b'\n');
                }
                bytes.extend(more);
            }
            (Self::Pages(booklet), Self::Pages(more)) => booklet.append(*more),
            _ => unreachable!("a format has one kind of body"),
        }
    }

    fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Bytes(bytes) => bytes.into(),
            Self::Pages(booklet) => booklet.html().into_bytes().into(),
        }
    }
}

/// A file that is being put together.
struct Draft {
    path: PathBuf,
    format: Format,
    body: Body,
    games: Vec<Place>,
}

/// Where the games go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Out<'a> {
    /// A file for all the games, or a folder for a file from each file.
    Path(&'a Path),
    /// To the caller, a game at a time.
    Stream,
}

/// Makes the records to write in the place of a game, from what was found in it. It is called in the
/// games' order.
pub type Extract<'a, T> = &'a mut dyn FnMut(&Place, &mut T) -> Vec<AnyRecord>;

pub struct Batch<'a> {
    pub inputs: &'a [PathBuf],
    /// As `load` takes them.
    pub options: &'a ReadOptions,
    /// The games to take, from 0 through all the inputs; `None` for all.
    pub range: Option<Range<usize>>,
    /// Which of those to take.
    pub sieve: &'a Sieve,
    /// `None` to write nothing.
    pub out: Option<Out<'a>>,
    pub format: Option<Format>,
    /// Of pages to print.
    pub edition: Edition,
    /// How many games to work on at once; `None` for one on each core.
    pub jobs: Option<NonZeroUsize>,
}

impl Batch<'_> {
    /// Writes each game as `revise` leaves it, or else what `extract` makes of it. Tells what else
    /// that gives, until `tell` says to stop.
    pub fn run<T: Send, E: Send + From<FileError>>(
        &self,
        revise: impl Fn(&mut Reading) -> Result<T, E> + Sync,
        mut extract: Option<Extract<T>>,
        tell: &mut dyn FnMut(Notice<T, E>) -> ControlFlow<()>,
    ) -> Result<Conversion, FileError> {
        let is_stream = self.out == Some(Out::Stream);
        if let Some(format) = self.format.filter(|format| is_stream && format.is_binary()) {
            return Err(FileError::BinaryStream(format.name()));
        }
        let out = if let Some(Out::Path(path)) = self.out { path } else { Path::new("") };
        let is_named_as_folder =
            out.extension().is_none() || out.to_string_lossy().ends_with(is_separator);
        let is_folder = !is_stream && (out.is_dir() || is_named_as_folder && !out.exists());
        let format = if is_stream || is_folder || self.format.is_some() {
            self.format
        } else {
            Some(Format::of_file(out)?)
        };
        let format = format.map(|it| if it.is_page() { it.in_edition(self.edition) } else { it });
        let encoding = self.options.encoding;
        let library = |input: &PathBuf| match library(input, out) {
            Ok(library) => library.in_encoding(encoding),
            Err(error) => Library::refused(input, error),
        };
        let range = self.range.clone().unwrap_or(0..usize::MAX);
        let slots_of = |libraries: Vec<Library>| {
            let slots = self.inputs.iter().zip(libraries);
            let slots =
                slots.flat_map(|(input, library)| library.slots().map(move |slot| (input, slot)));
            slots.enumerate().skip(range.start).take(range.len())
        };
        let libraries: Vec<_> = self.inputs.iter().map(library).collect();
        let survey = slots_of(libraries.clone()).map(|(number, (_, slot))| (number, slot));
        let plan = Plan {
            format,
            copies: self.sieve.copies(survey, self.options, self.jobs),
            writes_games: self.out.is_some() && extract.is_none(),
            is_gathering: self.out.is_some()
                && !is_folder
                && format.is_none_or(Format::holds_many_games)
                && (libraries.len() > 1 || libraries.iter().any(|library| library.is_folder)),
        };
        let sources = || libraries.iter().flat_map(Library::paths);
        let file_count = sources().count().max(1) as f64;
        let mut job = Job {
            out,
            is_folder,
            is_stream,
            may_replace_source: plan.writes_games,
            streamed: None,
            is_partial: self.range.is_some(),
            taken: sources().filter_map(|path| fs::canonicalize(path).ok()).collect(),
            draft: None,
            grove: Grove::default(),
            done: Conversion::default(),
            tell,
            flow: ControlFlow::Continue(()),
        };

        let work = |(number, (input, slot)): (_, (_, Slot))| {
            let game = self.prepare(number, &slot, &revise, &plan);
            (input, slot, game)
        };
        let mut share = 0.0;
        parallel::stream(slots_of(libraries), self.jobs, work, |(input, slot, mut game)| {
            let place = &slot.place;
            if place.game == 1 && is_folder {
                job.finish_file();
            }
            if let (Some(extract), Ok(Sifted::Taken(game))) = (&mut extract, &mut game) {
                for mut record in extract(place, &mut game.findings) {
                    game.converted.push(rewrite(&mut record, &Play::NONE, format));
                }
            }
            if let Err(error) = game.and_then(|game| Ok(job.take(input, place, game)?)) {
                job.fail(place, error);
            }
            if place.game == 1 && plan.writes_games && slot.has_text_outside_games() {
                let warning = FileWarning::TextOutsideGames(Quoted::path(&place.file));
                job.tell(Notice::Warning(None, warning));
            }
            let in_all =
                if job.is_partial { range.len() as f64 } else { place.games as f64 * file_count };
            share += 1.0 / in_all;
            job.tell(Notice::Progress(share));
            job.flow
        });
        job.finish_file();
        job.write_trees(format);
        Ok(job.done)
    }

    /// All the work on one game that needs no other.
    fn prepare<T, E: From<FileError>>(
        &self,
        number: usize,
        slot: &Slot,
        revise: impl Fn(&mut Reading) -> Result<T, E>,
        plan: &Plan,
    ) -> Result<Sifted<T>, E> {
        let Place { file, games, .. } = &slot.place;
        let mut reading = slot.read(self.options)?;
        if plan.copies.is_later(number) {
            return Ok(Sifted::Copy(plan.warnings(&mut reading)));
        }
        if !self.sieve.filter.admits(reading.record.borrowed(), file) {
            return Ok(Sifted::PassedOver);
        }
        plan.copies.complete(number, &mut reading.record)?;
        if self.sieve.is_merged {
            let warnings = plan.warnings(&mut reading);
            return Ok(Sifted::Part(reading.record, warnings));
        }
        if plan.is_gathering
            && *games == 1
            && let Some(title) = title_from_file(reading.record.borrowed(), file)
        {
            reading.record.set_tag("Title", &title);
        }
        let findings = revise(&mut reading)?;
        let mut converted = Vec::new();
        if plan.writes_games {
            converted.push(rewrite(&mut reading.record, &reading.play, plan.format));
        }
        Ok(Sifted::Taken(Prepared { findings, warnings: plan.warnings(&mut reading), converted }))
    }
}

impl Plan {
    fn warnings(&self, reading: &mut Reading) -> Vec<FileWarning> {
        let mut warnings: Vec<_> = reading.warnings.drain(..).map(FileWarning::Record).collect();
        if self.writes_games && !reading.skipped.is_empty() {
            warnings.push(FileWarning::Skipped(reading.skipped.clone()));
        }
        warnings
    }
}

/// The files at `input`, without what an earlier run has put among them.
fn library(input: &Path, out: &Path) -> Result<Library, FileError> {
    if !input.is_dir() {
        return Ok(Library::of_path(input));
    }
    let mut library = Library::of_folder(input)?;
    if let (Ok(folder), Ok(out)) = (fs::canonicalize(input), fs::canonicalize(out))
        && let Ok(inner) = out.strip_prefix(&folder)
        && out != folder
    {
        let out = input.join(inner);
        library.retain(|path| !path.starts_with(&out));
    }
    Ok(library)
}

fn rewrite(
    record: &mut AnyRecord,
    play: &Play,
    format: Option<Format>,
) -> Result<Converted, FileError> {
    let format = format.unwrap_or(match record.borrowed().kind() {
        GameKind::Snake => Format::Native,
        GameKind::Gomoku => Format::Sgf,
        GameKind::Xiangqi => Format::Pgn(Default::default()),
    });
    if let Format::Svg(_) = format {
        match record {
            AnyRecord::Snake(_) => {}
            AnyRecord::Gomoku(record) => turn_to_question(record),
            AnyRecord::Xiangqi(record) => turn_to_question(record),
        }
    }
    if let Format::Page(layout, edition) = format {
        let booklet = Booklet::new(record.borrowed(), layout, edition.unwrap_or_default())?;
        return Ok(Converted { format, body: Body::Pages(booklet.into()), warnings: Vec::new() });
    }
    let output = format.write(SavedGame { record: record.borrowed(), play })?;
    Ok(Converted { format, body: Body::Bytes(output.bytes), warnings: output.warnings })
}

/// A record opens at its end, which in a problem is the answer. Any other place was someone's choice.
fn turn_to_question<G: GameText>(record: &mut Record<G>) {
    if record.is_problem() && record.cursor == record.end() {
        record.cursor = NodeId::ROOT;
    }
}

struct Job<'a, T, E> {
    out: &'a Path,
    is_folder: bool,
    is_stream: bool,
    may_replace_source: bool,
    /// The format of the games that have gone to the stream.
    streamed: Option<Format>,
    /// Whether other jobs may be writing other games of the same files.
    is_partial: bool,
    /// The files that are read or have been written, as absolute paths.
    taken: HashSet<PathBuf>,
    draft: Option<Draft>,
    grove: Grove,
    done: Conversion,
    tell: &'a mut dyn FnMut(Notice<T, E>) -> ControlFlow<()>,
    /// The last answer of `tell`.
    flow: ControlFlow<()>,
}

impl<T, E: From<FileError>> Job<'_, T, E> {
    fn tell(&mut self, notice: Notice<T, E>) {
        self.flow = (self.tell)(notice);
    }

    fn warn(&mut self, place: &Place, warnings: impl IntoIterator<Item = FileWarning>) {
        for warning in warnings {
            self.tell(Notice::Warning(Some(place), warning));
        }
    }

    fn fail(&mut self, place: &Place, error: E) {
        self.done.failed += 1;
        self.tell(Notice::Failure(place, error));
    }

    fn take(&mut self, input: &Path, place: &Place, game: Sifted<T>) -> Result<(), FileError> {
        let game = match game {
            Sifted::Taken(game) => game,
            Sifted::Part(record, warnings) => {
                self.warn(place, warnings);
                return self.merge(input, place, &record);
            }
            Sifted::PassedOver => {
                self.done.passed_over += 1;
                return Ok(());
            }
            Sifted::Copy(warnings) => {
                self.done.copies += 1;
                self.warn(place, warnings);
                return Ok(());
            }
        };
        self.tell(Notice::Revised(place, game.findings));
        self.warn(place, game.warnings);
        self.done.read += 1;
        for converted in game.converted {
            self.put(input, place, converted?)?;
        }
        Ok(())
    }

    fn put(&mut self, input: &Path, place: &Place, game: Converted) -> Result<(), FileError> {
        if self.is_stream && !game.format.is_page() {
            self.stream(place, game)
        } else {
            self.add(input, place, game)
        }
    }

    fn merge(&mut self, input: &Path, place: &Place, game: &AnyRecord) -> Result<(), FileError> {
        let cut_lines = self.grove.add(input, place, game)?;
        self.done.read += 1;
        self.warn_of_cuts(place, cut_lines);
        Ok(())
    }

    fn warn_of_cuts(&mut self, place: &Place, cut_lines: usize) {
        if cut_lines > 0 {
            self.warn(place, [FileWarning::LinesCut(cut_lines)]);
        }
    }

    fn write_trees(&mut self, format: Option<Format>) {
        for tree in std::mem::take(&mut self.grove).finish() {
            let Tree { mut record, input, games, cut_lines, misfit } = tree;
            let (first, others) = games.split_first().expect("a tree has a game");
            self.warn_of_cuts(first, cut_lines);
            let written = rewrite(&mut record, &Play::NONE, format);
            match written.and_then(|tree| self.put(&input, first, tree)) {
                // So far the tree has counted as one game.
                Ok(()) => match &mut self.draft {
                    Some(draft) => draft.games.extend_from_slice(others),
                    None => self.done.converted += others.len(),
                },
                Err(error) => {
                    let error = match (error, misfit) {
                        (FileError::OneGameOnly(_), Some(misfit)) => misfit.into(),
                        (error, _) => error,
                    };
                    for place in &games {
                        self.fail(place, error.clone().into());
                    }
                }
            }
        }
        self.finish_file();
    }

    fn stream(&mut self, place: &Place, game: Converted) -> Result<(), FileError> {
        let format = game.format;
        match self.streamed {
            Some(earlier) if earlier != format => {
                return Err(FileError::MixedFormats {
                    format: format.name(),
                    earlier: earlier.name(),
                });
            }
            Some(_) if format.is_one_line() => {}
            Some(_) if format.holds_many_games() => self.tell(Notice::Text("\n")),
            Some(_) => return Err(FileError::OneGameOnly(format.name())),
            None => self.streamed = Some(format),
        }
        self.tell(Notice::Text(&String::from_utf8_lossy(&game.body.bytes())));
        self.done.converted += 1;
        self.warn(place, game.warnings.into_iter().map(FileWarning::Record));
        Ok(())
    }

    fn add(&mut self, input: &Path, place: &Place, game: Converted) -> Result<(), FileError> {
        let refusal = self.draft.as_ref().and_then(|draft| draft.refusal(&game));
        match refusal {
            Some(_) if self.is_folder => self.finish_file(),
            Some(error) => return Err(error),
            None => {}
        }
        let mut draft = match self.draft.take() {
            Some(mut draft) => {
                draft.body.append(game.body, game.format);
                draft
            }
            None => {
                let path = self.destination(input, place, game.format)?;
                Draft { path, format: game.format, body: game.body, games: Vec::new() }
            }
        };
        draft.games.push(place.clone());
        self.draft = Some(draft);
        self.warn(place, game.warnings.into_iter().map(FileWarning::Record));
        Ok(())
    }

    /// In a folder: the source's own name and place, with the game's number if it has a file to
    /// itself, and with another if that name is taken.
    fn destination(
        &mut self,
        input: &Path,
        place: &Place,
        format: Format,
    ) -> Result<PathBuf, FileError> {
        if !self.is_folder {
            return Ok(self.out.to_owned());
        }
        let within = place.file.strip_prefix(input).ok().and_then(Path::parent);
        let folder = self.out.join(within.unwrap_or(Path::new("")));
        let absolute = fs::create_dir_all(&folder).and_then(|()| fs::canonicalize(&folder));
        let absolute = absolute.map_err(FileError::writing(&folder))?;
        let mut stem = place.file.file_stem().unwrap_or_default().to_owned();
        if place.games > 1 && (self.is_partial || !format.holds_many_games()) {
            stem.push(format!("-{}", place.game));
        }
        let source = fs::canonicalize(&place.file).ok();
        let mut number = 1_u64;
        loop {
            let mut name = stem.clone();
            if number > 1 {
                name.push(format!("-{number}"));
            }
            name.push(format!(".{}", format.extension()));
            let path = absolute.join(&name);
            let is_in_place =
                self.may_replace_source && place.game == 1 && source.as_ref() == Some(&path);
            if self.taken.insert(path) || is_in_place {
                return Ok(folder.join(name));
            }
            number += 1;
        }
    }

    fn finish_file(&mut self) {
        let Some(draft) = self.draft.take() else { return };
        if self.is_stream {
            self.done.converted += draft.games.len();
            return self.tell(Notice::Text(&String::from_utf8_lossy(&draft.body.bytes())));
        }
        match draft.write() {
            Ok(backup) => {
                self.done.converted += draft.games.len();
                self.done.files_written += 1;
                if let Some(backup) = backup {
                    let backup = Quoted::path(&backup);
                    let warning = FileWarning::BackedUp { backup, reason: BackupReason::Converted };
                    self.tell(Notice::Warning(None, warning));
                }
            }
            Err(error) => {
                for place in &draft.games {
                    self.fail(place, error.clone().into());
                }
            }
        }
    }
}

impl Draft {
    /// Why the game cannot join those that it has.
    fn refusal(&self, game: &Converted) -> Option<FileError> {
        if game.format != self.format || !self.format.holds_many_games() {
            return Some(FileError::OneGameOnly(self.format.name()));
        }
        let is_full = self.body.length() + game.body.length() >= MAX_FILE_BYTES;
        is_full.then(|| FileError::TooLarge(Quoted::path(&self.path)))
    }

    /// Gives the copy of the old file, if there was one with other content.
    fn write(&self) -> Result<Option<PathBuf>, FileError> {
        let failed = FileError::writing(&self.path);
        let bytes = self.body.bytes();
        let _turn = Lock::take(&self.path).map_err(&failed)?;
        let length = fs::metadata(&self.path).map_or(0, |old| old.len());
        if length == 0 {
            return files::create(&self.path, &bytes).map(|()| None).map_err(failed);
        }
        if length == bytes.len() as u64 && fs::read(&self.path).is_ok_and(|old| old == *bytes) {
            return Ok(None);
        }
        back_up_and_replace(&self.path, &bytes).map(Some)
    }
}
