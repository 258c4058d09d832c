//! `save`, `load`, `export` and `import`.

use std::path::Path;

use super::Sink;
use super::session::Session;
use crate::game::{Error, ErrorCode, Settings};
use crate::protocol::Reply;

fn unsupported() -> Error {
    Error::new(ErrorCode::Unsupported, "game records are not available")
}

pub fn save(_game: &dyn Session, _path: &Path) -> Result<(), Error> {
    Err(unsupported())
}

pub fn export(_game: &dyn Session, _format: &str) -> Result<Reply, Error> {
    Err(unsupported())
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
