//! What stands in for files on the page: those that it uploads, and one that it downloads.

use std::collections::HashSet;
use std::path::Path;

use nom::bytes::complete::tag;
use nom::character::complete::{char, usize};
use nom::combinator::{opt, rest};
use nom::sequence::preceded;

use super::outgoing::{Relay, TabMessage};
use crate::library::{FileError, Uploads};
use crate::model::token;
use crate::protocol::{self, Checked, Checks, Command, Engine, SetOption, paste};
use crate::records::print::{Booklet, Layout};
use crate::records::{self, Format, RecordError};
use crate::session::{AnySession, Event, Problem, Sink, SyntaxError, Warning};

/// For all of one session's files. The page has the same figure, in `transport.js`.
const MAX_BYTES: usize = 256 << 20;
const MAX_FILES: usize = 200_000;
const TOO_LARGE: SyntaxError =
    SyntaxError::LargeUpload { most_mib: MAX_BYTES >> 20, most_files: MAX_FILES };
const DOWNLOAD: &str = "download";
/// The names of the loose file, as a record and as text that may be a position.
const LOOSE: &str = "upload/0";
const PASTED: &str = "pasted";
/// The games that the loose file names.
const SELECTION: &str = "selection";
/// The loose file, as the replies of a review.
const REVIEW: &str = "review";

#[derive(Default)]
pub struct Transfers {
    uploads: Uploads,
    /// The bytes of `uploads`.
    held: usize,
    /// As much of the next file as has come.
    partial: Vec<u8>,
    /// File 0, which is in no folder and is gone once it has been read.
    loose: Vec<u8>,
}

impl Transfers {
    /// Takes a binary message: a piece of an upload, or a record to import.
    pub fn receive(
        &mut self,
        message: &[u8],
        engine: &mut Engine,
        sink: &mut Relay,
    ) -> Result<(), Problem> {
        let end = memchr::memchr(b'\n', message).ok_or(SyntaxError::Upload)?;
        let heading = String::from_utf8_lossy(&message[..end]);
        let bytes = &message[end + 1..];
        let number = || preceded(char(' '), usize);
        let name = opt(preceded(char(' '), rest));
        let piece = preceded(tag(Uploads::FOLDER), (number(), number(), number(), name));
        match token::whole(piece, &heading) {
            Some((0, offset, size, _)) => self.add_loose_piece(offset, size, bytes),
            Some((file, offset, size, name)) => self.add_piece(file, offset, size, name, bytes),
            None => engine.execute(&protocol::parse_upload(&heading, bytes.into())?, sink),
        }
    }

    fn add_loose_piece(&mut self, offset: usize, size: usize, bytes: &[u8]) -> Result<(), Problem> {
        if size > MAX_BYTES {
            return Err(TOO_LARGE.into());
        }
        if offset == 0 {
            self.loose.clear();
        }
        if offset != self.loose.len() || offset + bytes.len() > size {
            return Err(SyntaxError::StrayPiece.into());
        }
        self.loose.extend(bytes);
        Ok(())
    }

    /// The first piece of file 1 replaces all that came before.
    fn add_piece(
        &mut self,
        file: usize,
        offset: usize,
        size: usize,
        name: Option<&str>,
        bytes: &[u8],
    ) -> Result<(), Problem> {
        if file > MAX_FILES || size > MAX_BYTES - if file == 1 { 0 } else { self.held } {
            return Err(TOO_LARGE.into());
        }
        if (file, offset) == (1, 0) {
            *self = Self { loose: std::mem::take(&mut self.loose), ..Self::default() };
        }
        let is_next = file == self.uploads.count() + 1 && offset == self.partial.len();
        if !is_next || offset + bytes.len() > size {
            return Err(SyntaxError::StrayPiece.into());
        }
        self.partial.extend(bytes);
        if self.partial.len() == size {
            self.uploads.add(name, &std::mem::take(&mut self.partial));
            self.held += size;
        }
        Ok(())
    }

    pub fn execute(
        &mut self,
        command: &Command,
        engine: &mut Engine,
        relay: &mut Relay,
    ) -> Result<(), Problem> {
        let mut checks = Checks::of(command, engine.locale());
        let result = self.run(command.subject(), engine, &mut checks.before(relay));
        checks.verdict(result)
    }

    /// Each line of the loose file is the `load` of a game. Snake, which is not printed, is left out.
    fn print_selection(&mut self, layout: Layout, engine: &Engine) -> Result<String, Problem> {
        let (mut wanted, mut encoding) = (HashSet::new(), None);
        for line in String::from_utf8_lossy(&std::mem::take(&mut self.loose)).lines() {
            if let Some(Command::Load(path, options)) = protocol::parse(line)? {
                wanted.insert((path, options.index + 1));
                encoding = options.encoding;
            }
        }
        let edition = engine.options().edition();
        let library = self.uploads.library(encoding).heeding(engine.signals());
        let pages = library.games(0, |place, reading| {
            if !wanted.contains(&(place.file.to_path_buf(), place.game)) {
                return None;
            }
            Booklet::new(reading.record.borrowed(), layout, edition).ok()
        });
        let mut pages = pages.filter_map(|(_, page)| page.ok().flatten());
        let mut booklet = pages.next().ok_or(RecordError::NoGame)?;
        for page in pages {
            booklet.append(page);
        }
        if engine.signals().is_stopped() {
            return Err(FileError::Stopped.into());
        }
        Ok(booklet.html())
    }

    /// Any other path than these is left for the engine to refuse.
    fn run(
        &mut self,
        command: &Command,
        engine: &mut Engine,
        sink: &mut Checked<Relay>,
    ) -> Result<(), Problem> {
        let has_files = self.uploads.count() > 0;
        let is_folder = |path: &Path| path == Path::new(Uploads::FOLDER) && has_files;
        match command {
            Command::Load(path, settings) if [LOOSE, PASTED].map(Path::new).contains(&&**path) => {
                let bytes = std::mem::take(&mut self.loose);
                let current = engine.session().ok().map(AnySession::settings);
                if path == Path::new(PASTED)
                    && let Ok(text) = str::from_utf8(&bytes)
                    && let Some(commands) = paste::position(text, current.as_ref())
                {
                    return commands?.iter().try_for_each(|it| engine.execute(it, sink));
                }
                return engine.execute(&Command::Upload(bytes, settings.clone()), sink);
            }
            Command::Load(path, settings) => match self.uploads.load(path, settings) {
                Some(loaded) => engine.take_game(loaded?, None, sink),
                None => return engine.execute(command, sink),
            },
            Command::List(path, selection) if is_folder(path) => {
                for entry in self.uploads.list(selection, engine.signals()) {
                    sink.send(Event::Entry(entry.into()));
                }
                if engine.signals().is_stopped() {
                    return Err(FileError::Stopped.into());
                }
            }
            Command::Set(SetOption::Book(Some(path))) if is_folder(Path::new(path)) => {
                engine.take_book(path, self.uploads.book(engine.signals())?, sink);
            }
            // It need not fit a line of `import`, since the loose file can bring it back.
            Command::Export(Format::Native) => {
                let (bytes, _) = records::written(engine.session()?.saved(), Format::Native)?;
                sink.send(Event::Export(String::from_utf8_lossy(&bytes).into_owned()));
            }
            Command::Merge(path, ..) if path == Path::new(REVIEW) => {
                engine.write_review(&std::mem::take(&mut self.loose))?;
            }
            Command::Merge(path, filter, encoding) if is_folder(path) => {
                engine.merge(self.uploads.named_library(*encoding), filter, sink)?;
            }
            Command::Save(path, options) if path == Path::new(SELECTION) => {
                let Some(Format::Page(layout, _)) = options.format else {
                    return engine.execute(command, sink);
                };
                let page = self.print_selection(layout, engine)?;
                sink.sink.say(TabMessage::Download(page.as_bytes()));
            }
            Command::Save(path, options) if path == Path::new(DOWNLOAD) && !options.append => {
                let format =
                    options.format.unwrap_or(Format::Native).in_edition(engine.options().edition());
                let (bytes, warnings) = records::written(engine.session()?.saved(), format)?;
                sink.sink.say(TabMessage::Download(&bytes));
                warnings.into_iter().for_each(|warning| sink.send(Warning::Record(warning).into()));
            }
            _ => return engine.execute(command, sink),
        }
        Ok(())
    }
}
