//! A file's bytes, and the games in them.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::error::FileError;
use super::{files, lock};
use crate::model::Quoted;
use crate::records::{Collection, MAX_FILE_BYTES, ReadOptions, Reading, RecordError};

pub struct Contents {
    pub bytes: Vec<u8>,
    /// As the user has named it.
    pub encoding: Option<&'static Encoding>,
    pub collection: Arc<Collection>,
    /// An offset in the text, and the same place in the bytes. To work through a file's games in
    /// turn, it then need not be decoded from its start each time.
    pub landmark: (usize, usize),
}

impl Contents {
    pub fn new(bytes: Vec<u8>, encoding: Option<&'static Encoding>) -> Result<Self, RecordError> {
        let collection = Collection::of_bytes(&bytes, encoding)?.into();
        Ok(Self { bytes, encoding, collection, landmark: (0, 0) })
    }

    /// The game as anyone who loads it will find it.
    pub fn game(&self, index: usize) -> Option<Reading> {
        self.read(index).ok()
    }

    pub fn read(&self, index: usize) -> Result<Reading, RecordError> {
        self.collection.read(index, &ReadOptions::default())
    }

    pub fn is_blank(&self) -> bool {
        self.collection.texts().is_some_and(|texts| texts.text().trim().is_empty())
    }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, FileError> {
    let failed = FileError::reading(path);
    // Even to open a pipe may wait for ever.
    let metadata = fs::metadata(path).map_err(&failed)?;
    if metadata.is_dir() {
        return Err(failed(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder")));
    }
    if !metadata.is_file() {
        return Err(FileError::Endless(Quoted::path(path)));
    }
    read_regular_file(path, &files::behind_links(path), metadata.len())
}

/// For a caller who has just seen `target`, behind any link at `path`, as a file of this length.
pub fn read_regular_file(path: &Path, target: &Path, length: u64) -> Result<Vec<u8>, FileError> {
    let failed = FileError::reading(path);
    let mut bytes = Vec::new();
    let most = MAX_FILE_BYTES as u64;
    if length <= most {
        bytes.reserve(length as usize);
        let file = File::open(path).map_err(&failed)?;
        file.take(most + 1).read_to_end(&mut bytes).map_err(&failed)?;
    }
    if length.max(bytes.len() as u64) > most {
        return Err(FileError::TooLarge(Quoted::path(path)));
    }
    if let Some(length) = lock::whole_length(target) {
        bytes.truncate(length as usize);
    }
    Ok(bytes)
}

/// About `size` bytes from each end of a longer file, joined between two characters.
pub fn read_ends(path: &Path, size: usize) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let mut head = vec![0; size];
    file.read_exact(&mut head)?;
    let tail_start = file.metadata()?.len().saturating_sub(size as u64) & !1;
    file.seek(SeekFrom::Start(tail_start))?;
    let mut tail = Vec::new();
    file.read_to_end(&mut tail)?;
    // No character has a later byte as low as these, but in UTF-16, where any even offset will do.
    let starts_character = |pair: &[u8]| pair[0] < b'0';
    let head_end = 2 * head.chunks(2).rposition(starts_character).unwrap_or(0);
    let tail_start = 2 * tail.chunks(2).position(starts_character).unwrap_or(0);
    Ok([&head[..head_end], &tail[tail_start..]].concat())
}
