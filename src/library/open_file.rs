//! The file that was last read, so that to work through its games takes one pass in all.

use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::contents::{Contents, read_file};
use super::error::FileError;
use super::stamp::Stamp;

pub struct OpenFile {
    pub path: Arc<Path>,
    /// `None` if it was too fresh to show a later change.
    stamp: Option<Stamp>,
    pub contents: Contents,
}

impl OpenFile {
    /// Gives `last` again if it is this file as it now is.
    pub fn read(
        path: &Path,
        encoding: Option<&'static Encoding>,
        last: Option<Self>,
    ) -> Result<Self, FileError> {
        let stamp = Stamp::of(path).filter(Stamp::is_settled);
        let last = last.filter(|last| *last.path == *path && last.contents.encoding == encoding);
        let contents = match last {
            Some(last) if stamp.is_some() && last.stamp == stamp => last.contents,
            last => {
                let bytes = read_file(path)?;
                match last.filter(|last| last.contents.bytes == bytes) {
                    Some(last) => last.contents,
                    None => Contents::new(bytes, encoding)?,
                }
            }
        };
        Ok(Self { path: path.into(), stamp, contents })
    }

    pub fn just_written(path: &Path, contents: Contents) -> Self {
        Self { path: path.into(), stamp: None, contents }
    }
}
