//! `save`, `load`, `export` and `import`.

mod format;
mod native;
mod replay;
mod summary;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use self::format::Format;
use super::Sink;
use super::session::Session;
use crate::game::{Error, ErrorCode, Fault, Quoted, Settings, Value};
use crate::protocol::{self, Reply};
use crate::record::{self, Shelf, encoding};

const MOST_FILE_BYTES: usize = 64 << 20;
/// The protocol's longest line, less room for a command's name and settings.
const MOST_LINE_BYTES: usize = protocol::MOST_LINE_BYTES - 256;

#[derive(Debug, thiserror::Error)]
enum ArchiveError {
    #[error("cannot {verb} {name}: {cause}")]
    Io { verb: &'static str, name: Quoted, cause: io::Error },
    #[error("{0} is a device or a pipe, which may never end: expected a file")]
    Endless(Quoted),
    #[error("{0} is over {mib} MiB, the most that a record may be", mib = MOST_FILE_BYTES >> 20)]
    TooLarge(Quoted),
    #[error(
        "no game found: expected a boardline save, PGN, WXF, SGF, PSQ or a list of moves such as \
         \"h8 i9\""
    )]
    NoGame,
    #[error("game {wanted}: expected a number from 1 to {count}, the games in this record")]
    NoSuchGame { wanted: usize, count: usize },
    #[error("line {line}: {why}")]
    Bad { line: usize, why: String },
    #[error("this game is too long to be read back: a line holds at most 8 MiB")]
    TooLong,
}

impl Fault for ArchiveError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::Io { .. } => ErrorCode::Io,
            Self::NoSuchGame { .. } => ErrorCode::BadOption,
            Self::TooLong => ErrorCode::Unsupported,
            _ => ErrorCode::BadRecord,
        }
    }
}

/// A game read from a record.
struct Loaded {
    game: Box<dyn Session>,
    format: &'static str,
    /// The kinds of thing that were left out.
    skipped: Vec<&'static str>,
}

pub fn save(game: &dyn Session, path: &Path) -> Result<(), Error> {
    let text = Format::of_file(path).write(game)?;
    if text.len() > MOST_FILE_BYTES {
        return Err(ArchiveError::TooLarge(name_of(path)).into());
    }
    let saved = crate::files::replace(path, text.as_bytes());
    Ok(saved.map_err(|cause| ArchiveError::Io { verb: "write", name: name_of(path), cause })?)
}

pub fn export(game: &dyn Session, format: &str) -> Result<Reply, Error> {
    let text = Format::named(format)?.write(game)?;
    // `import` takes it as one line of JSON, in which other programs escape all but ASCII.
    let escaped_bytes = |c: char| match c {
        '"' | '\\' | '\n' => 2,
        ' '..='~' => 1,
        _ => 6 * c.len_utf16(),
    };
    if text.chars().map(escaped_bytes).sum::<usize>() > MOST_LINE_BYTES {
        return Err(ArchiveError::TooLong.into());
    }
    Ok(Reply::block("export", &text))
}

pub fn load(path: &Path, given: &Settings, sink: &mut dyn Sink) -> Result<Box<dyn Session>, Error> {
    import(&encoding::decode(&read_file(path)?), given, sink)
}

pub fn import(
    text: &str,
    given: &Settings,
    sink: &mut dyn Sink,
) -> Result<Box<dyn Session>, Error> {
    let text = &*encoding::with_plain_line_ends(text);
    let wanted = given.number("game", 1..=u32::MAX as usize)?.unwrap_or(1);
    let (loaded, count) = if let Some(script) = native::script(text) {
        let mut shelf = Shelf::new(wanted);
        native::read(text, script, given, &mut shelf)?;
        let (loaded, count) = pick(shelf)?;
        (loaded?, count)
    } else {
        let mut shelf = Shelf::new(wanted);
        record::read(text, &mut shelf).map_err(|flaw| bad(text, flaw.at, flaw.problem))?;
        let (record, count) = pick(shelf)?;
        let record = record.map_err(|flaw| bad(text, flaw.at, flaw.problem))?;
        (replay::replay(text, record, given)?, count)
    };
    let Loaded { game, format, skipped } = loaded;
    let line = Reply::new("record").with("format", format).with("game", wanted);
    let mut line = line.with("games", count).with("moves", summary::move_count(&*game));
    if !skipped.is_empty() {
        line = line.with("skipped", skipped.into_iter().map(Value::from).collect::<Value>());
    }
    sink.reply(game.game_line());
    sink.reply(line);
    game.outcome().iter().for_each(|outcome| sink.reply(Reply::result(outcome)));
    Ok(game)
}

/// The game that was wanted, and how many there are.
fn pick<T, E>(shelf: Shelf<T, E>) -> Result<(Result<T, E>, usize), ArchiveError> {
    match shelf {
        Shelf { found: Some(game), count, .. } => Ok((game, count)),
        Shelf { count: 0, .. } => Err(ArchiveError::NoGame),
        Shelf { wanted, count, .. } => Err(ArchiveError::NoSuchGame { wanted, count }),
    }
}

/// The error for the part `at` of a record's `text`.
fn bad(text: &str, at: &str, why: impl ToString) -> Error {
    ArchiveError::Bad { line: record::text::line_number(text, at), why: why.to_string() }.into()
}

/// A path's last part, as an echo is too short for most whole paths.
fn name_of(path: &Path) -> Quoted {
    Quoted::new(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

fn read_file(path: &Path) -> Result<Vec<u8>, ArchiveError> {
    let failed = |cause| ArchiveError::Io { verb: "read", name: name_of(path), cause };
    // Even to open a pipe may wait for ever.
    let metadata = fs::metadata(path).map_err(failed)?;
    if metadata.is_dir() {
        return Err(failed(io::Error::other("it is a folder")));
    }
    if !metadata.is_file() {
        return Err(ArchiveError::Endless(name_of(path)));
    }
    let mut bytes = Vec::new();
    let most = MOST_FILE_BYTES as u64;
    if metadata.len() <= most {
        File::open(path)
            .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
            .map_err(failed)?;
    }
    if metadata.len().max(bytes.len() as u64) > most {
        return Err(ArchiveError::TooLarge(name_of(path)));
    }
    Ok(bytes)
}
