//! Files of self-play games.
//!
//! A file is a line of text that says how its games were made, then for each game the seed
//! (8 bytes), the length (4 bytes), both little-endian, and that many bytes in the game's own form.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::error::TrainError;
use crate::model::GameKind;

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

/// A file of games, and where each lies in it.
pub struct GameFile {
    pub path: PathBuf,
    file: File,
    /// The game's name, and the settings that shaped the games; `None` in any other kind of file.
    recipe: Option<String>,
    /// In the order in which they were written.
    pub entries: Vec<Entry>,
    /// Where the last whole game ends. A kill may have left half a game after it.
    end: u64,
}

impl GameFile {
    /// Opens it for reading. Another process may still be appending to it.
    pub fn open(path: &Path, game: GameKind) -> Result<Self, TrainError> {
        let indexed = File::open(path).and_then(|file| Self::index(path, file));
        let games = indexed.map_err(TrainError::file(path))?;
        match &games.recipe {
            Some(recipe) if recipe.starts_with(game.name()) => Ok(games),
            _ => Err(TrainError::NotGames { path: path.into(), game }),
        }
    }

    /// Opens or makes it for appending, and cuts off a game that a kill left half written.
    /// A file made by another recipe is refused.
    pub fn resume(path: &Path, recipe: &str) -> Result<Self, TrainError> {
        let open = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let indexed = open.and_then(|file| Self::index(path, file));
        let mut games = indexed.map_err(TrainError::file(path))?;
        let ready = match &games.recipe {
            None if games.end == 0 => games.file.write_all(format!("{MAGIC}{recipe}\n").as_bytes()),
            Some(found) if found == recipe => games.file.set_len(games.end),
            _ => return Err(TrainError::OtherRecipe { path: path.into(), recipe: recipe.into() }),
        };
        let file = ready.and_then(|()| File::options().read(true).append(true).open(path));
        games.file = file.map_err(TrainError::file(path))?;
        Ok(games)
    }

    fn index(path: &Path, file: File) -> io::Result<Self> {
        let size = file.metadata()?.len();
        let mut reader = BufReader::new(&file);
        let mut line = Vec::new();
        reader.by_ref().take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)?;
        let recipe = str::from_utf8(&line)
            .ok()
            .and_then(|line| line.strip_prefix(MAGIC)?.strip_suffix('\n'));
        let mut entries = Vec::new();
        let mut end = line.len() as u64;
        while recipe.is_some() && end + FRAME_BYTES <= size {
            let mut seed = [0; 8];
            let mut length = [0; 4];
            reader.read_exact(&mut seed)?;
            reader.read_exact(&mut length)?;
            let length = u32::from_le_bytes(length);
            let start = end + FRAME_BYTES;
            if start + u64::from(length) > size {
                break;
            }
            entries.push(Entry { seed: u64::from_le_bytes(seed), start, length });
            end = start + u64::from(length);
            reader.seek_relative(length.into())?;
        }
        Ok(Self { path: path.into(), file, recipe: recipe.map(Into::into), entries, end })
    }

    pub fn read(&self, entry: Entry) -> Result<Vec<u8>, TrainError> {
        let mut file = &self.file;
        let mut bytes = vec![0; entry.length as usize];
        let read =
            file.seek(SeekFrom::Start(entry.start)).and_then(|_| file.read_exact(&mut bytes));
        read.map_err(TrainError::file(&self.path))?;
        Ok(bytes)
    }

    /// `entries` stays as it was when the file was opened.
    pub fn append(&mut self, seed: u64, game: &[u8]) -> Result<(), TrainError> {
        let frame = [&seed.to_le_bytes()[..], &(game.len() as u32).to_le_bytes(), game].concat();
        self.file.write_all(&frame).map_err(TrainError::file(&self.path))
    }

    /// Waits until the games are on the disk.
    pub fn sync(&self) -> Result<(), TrainError> {
        self.file.sync_all().map_err(TrainError::file(&self.path))
    }

    pub fn damaged(&self, entry: Entry) -> TrainError {
        TrainError::Damaged { path: self.path.clone(), seed: entry.seed }
    }
}
