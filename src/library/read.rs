//! Reading a file whole.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, Read};
use std::path::Path;

use crate::model::Quoted;
use crate::record::{Access, MOST_FILE_BYTES, RecordError};

/// Tells whether a file's content has changed.
#[derive(Clone, Debug, Default)]
pub struct Digest(DefaultHasher);

impl Digest {
    pub fn of(bytes: &[u8]) -> Self {
        Self::default().and(bytes)
    }

    /// That of the same file with `bytes` added to its end.
    pub fn and(mut self, bytes: &[u8]) -> Self {
        self.0.write(bytes);
        self
    }

    pub fn number(&self) -> u64 {
        self.0.finish()
    }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, RecordError> {
    let failed = |cause| RecordError::io(Access::Read, path, &cause);
    // Even to open a pipe may wait for ever.
    let metadata = fs::metadata(path).map_err(failed)?;
    if metadata.is_dir() {
        return Err(failed(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder")));
    }
    if !metadata.is_file() {
        return Err(RecordError::Endless(Quoted::path(path)));
    }
    let mut bytes = Vec::new();
    let most = MOST_FILE_BYTES as u64;
    if metadata.len() <= most {
        bytes.reserve(metadata.len() as usize);
        let file = File::open(path).map_err(failed)?;
        file.take(most + 1).read_to_end(&mut bytes).map_err(failed)?;
    }
    if metadata.len().max(bytes.len() as u64) > most {
        return Err(RecordError::TooLarge(Quoted::path(path)));
    }
    Ok(bytes)
}
