//! Files of self-play games.
//!
//! A file is a line of text that says how its games were made, then for each game the seed
//! (8 bytes), the length (4 bytes), both little-endian, and that many bytes in the game's own form.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

const MAGIC: &str = "boardline self-play 1: ";
const MAX_HEADER_BYTES: u64 = 1024;
const FRAME_BYTES: u64 = 12;

/// Where a game lies in its file.
#[derive(Clone, Copy)]
pub struct Entry {
    pub seed: u64,
    start: u64,
    length: u32,
}

impl Entry {
    pub fn read(self, mut file: &File) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.length as usize];
        file.seek(SeekFrom::Start(self.start))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

pub struct Index {
    /// The game's name, and the settings that shaped the games; `None` in any other kind of file.
    pub recipe: Option<String>,
    pub entries: Vec<Entry>,
    /// Where the last whole game ends. A kill may have left half a game after it.
    pub end: u64,
}

impl Index {
    pub fn of(file: &File) -> io::Result<Self> {
        let size = file.metadata()?.len();
        let mut reader = BufReader::new(file);
        let mut line = Vec::new();
        reader.by_ref().take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)?;
        let recipe = str::from_utf8(&line)
            .ok()
            .and_then(|line| line.strip_prefix(MAGIC)?.strip_suffix('\n'));
        let mut index =
            Self { recipe: recipe.map(Into::into), entries: Vec::new(), end: line.len() as u64 };
        while index.recipe.is_some() && index.end + FRAME_BYTES <= size {
            let mut seed = [0; 8];
            let mut length = [0; 4];
            reader.read_exact(&mut seed)?;
            reader.read_exact(&mut length)?;
            let length = u32::from_le_bytes(length);
            let start = index.end + FRAME_BYTES;
            if start + u64::from(length) > size {
                break;
            }
            index.entries.push(Entry { seed: u64::from_le_bytes(seed), start, length });
            index.end = start + u64::from(length);
            reader.seek_relative(length.into())?;
        }
        Ok(index)
    }
}

pub fn header(recipe: &str) -> String {
    format!("{MAGIC}{recipe}\n")
}

pub fn frame(seed: u64, game: &[u8]) -> Vec<u8> {
    [&seed.to_le_bytes()[..], &(game.len() as u32).to_le_bytes(), game].concat()
}
