//! What stands in for files on the page: those that it uploads, and one that it downloads.

use std::path::Path;

use nom::bytes::complete::tag;
use nom::character::complete::{char, usize};
use nom::sequence::preceded;

use super::outgoing::{Relay, ServerMessage};
use crate::library::{FileError, Uploads};
use crate::model::token;
use crate::protocol::{self, Checked, Checks, Command, Engine, SetOption};
use crate::records::ReadOptions;
use crate::records::{self, Format};
use crate::session::{CommandName, Event, Problem, Sink, SyntaxError, Warning};

/// For all of one session's files. The page has the same figure, in `collection.js`.
const MAX_BYTES: usize = 256 << 20;
const MAX_FILES: usize = 200_000;
const DOWNLOAD: &str = "download";

#[derive(Default)]
pub struct Transfers {
    uploads: Uploads,
    /// The bytes of `uploads`.
    held: usize,
    /// As much of the next file as has come.
    partial: Vec<u8>,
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
        match token::whole(preceded(tag(Uploads::FOLDER), (number(), number(), number())), &heading)
        {
            Some((file, offset, size)) => self.add_piece(file, offset, size, bytes),
            None => {
                let settings = protocol::parse_settings(CommandName::Import, &heading)?;
                engine.execute(
                    &Command::Upload(bytes.into(), ReadOptions::read(settings)?.into()),
                    sink,
                )
            }
        }
    }

    /// The first piece of file 1 replaces all that came before.
    fn add_piece(
        &mut self,
        file: usize,
        offset: usize,
        size: usize,
        bytes: &[u8],
    ) -> Result<(), Problem> {
        if file > MAX_FILES || size > MAX_BYTES - if file == 1 { 0 } else { self.held } {
            return Err(SyntaxError::LargeUpload {
                most_mib: MAX_BYTES >> 20,
                most_files: MAX_FILES,
            }
            .into());
        }
        if (file, offset) == (1, 0) {
            *self = Self::default();
        }
        let is_next = file == self.uploads.count() + 1 && offset == self.partial.len();
        if !is_next || offset + bytes.len() > size {
            return Err(SyntaxError::StrayPiece.into());
        }
        self.partial.extend(bytes);
        if self.partial.len() == size {
            self.uploads.add(&std::mem::take(&mut self.partial));
            self.held += size;
        }
        Ok(())
    }

    pub fn execute(
        &self,
        command: &Command,
        engine: &mut Engine,
        relay: &mut Relay,
    ) -> Result<(), Problem> {
        let mut checks = Checks::of(command, engine.locale());
        let result = self.run(command.subject(), engine, &mut checks.before(relay));
        checks.verdict(result)
    }

    /// Any other path than these is left for the engine to refuse.
    fn run(
        &self,
        command: &Command,
        engine: &mut Engine,
        sink: &mut Checked<Relay>,
    ) -> Result<(), Problem> {
        let is_folder =
            |path: &Path| path == Path::new(Uploads::FOLDER) && self.uploads.count() > 0;
        match command {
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
            Command::Save(path, options) if path == Path::new(DOWNLOAD) && !options.append => {
                let format =
                    options.format.unwrap_or(Format::Native).with_look(engine.options().look);
                let (bytes, warnings) = records::written(engine.session()?.saved(), format)?;
                sink.sink.say(ServerMessage::Download(&bytes));
                warnings.into_iter().for_each(|warning| sink.send(Warning::Record(warning).into()));
            }
            _ => return engine.execute(command, sink),
        }
        Ok(())
    }
}
