//! `save`, `load`, `export` and `import`.

mod summary;

use std::path::Path;

use super::Sink;
use super::session::Session;
use crate::game::{Error, ErrorCode, Notation, Settings};
use crate::protocol::Reply;
use crate::record;

fn unsupported() -> Error {
    Error::new(ErrorCode::Unsupported, "game records are not available")
}

pub fn save(_game: &dyn Session, _path: &Path) -> Result<(), Error> {
    Err(unsupported())
}

pub fn export(game: &dyn Session, format: &str) -> Result<Reply, Error> {
    let sheet = summary::sheet(game, Notation::Plain);
    let text = match (format, summary::name(game).as_str()) {
        ("pgn", "xiangqi") => record::write_pgn(&sheet, Notation::Plain),
        ("sgf", "gomoku") => record::write_sgf(&sheet),
        (_, name) => return Err(record::Unfit { format: "this format", what: name.into() }.into()),
    };
    Ok(Reply::block("export", &text))
}

pub fn load(
    _path: &Path,
    _settings: &Settings,
    _sink: &mut dyn Sink,
) -> Result<Box<dyn Session>, Error> {
    Err(unsupported())
}

pub fn import(
    _text: &str,
    _settings: &Settings,
    _sink: &mut dyn Sink,
) -> Result<Box<dyn Session>, Error> {
    Err(unsupported())
}
