//! The games of a fit. Only their places are kept in memory.

use std::path::PathBuf;

use super::error::TrainError;
use super::game_file::{Entry, GameFile};
use crate::model::GameKind;

/// One game in this many is kept out of the fit, to measure it on. It is prime, so that they are
/// of every kind that the seeds take turns at.
const HELD_OUT: u64 = 61;

#[derive(Clone, Copy)]
pub struct GameId {
    file: usize,
    entry: Entry,
}

pub struct Dataset {
    files: Vec<GameFile>,
    pub fitted: Vec<GameId>,
    pub held_out: Vec<GameId>,
}

impl Dataset {
    pub fn open(paths: &[PathBuf], game: GameKind) -> Result<Self, TrainError> {
        let mut dataset = Self { files: Vec::new(), fitted: Vec::new(), held_out: Vec::new() };
        for (number, path) in paths.iter().enumerate() {
            let mut file = GameFile::open(path, game)?;
            // So that a fit does not depend on which thread finished a game first.
            file.entries.sort_by_key(|entry| entry.seed);
            for &entry in &file.entries {
                let is_held_out = entry.seed % HELD_OUT == HELD_OUT - 1;
                let games = if is_held_out { &mut dataset.held_out } else { &mut dataset.fitted };
                games.push(GameId { file: number, entry });
            }
            dataset.files.push(file);
        }
        Ok(dataset)
    }

    pub fn read(&self, id: GameId) -> Result<Vec<u8>, TrainError> {
        self.files[id.file].read(id.entry)
    }

    pub fn damaged(&self, id: GameId) -> TrainError {
        self.files[id.file].damaged(id.entry)
    }
}
