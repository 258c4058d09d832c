//! The games of a fit. Only their places are kept in memory.

use std::fs::File;
use std::path::PathBuf;

use super::error::TrainError;
use super::game_file::{Entry, Index};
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
    files: Vec<(PathBuf, File)>,
    pub fitted: Vec<GameId>,
    pub held_out: Vec<GameId>,
}

impl Dataset {
    pub fn open(paths: &[PathBuf], game: GameKind) -> Result<Self, TrainError> {
        let mut dataset = Self { files: Vec::new(), fitted: Vec::new(), held_out: Vec::new() };
        for (number, path) in paths.iter().enumerate() {
            let file = File::open(path).map_err(TrainError::file(path))?;
            let mut index = Index::of(&file).map_err(TrainError::file(path))?;
            if !index.recipe.is_some_and(|recipe| recipe.starts_with(game.name())) {
                return Err(TrainError::NotGames { path: path.clone(), game });
            }
            // So that a fit does not depend on which thread finished a game first.
            index.entries.sort_by_key(|entry| entry.seed);
            for entry in index.entries {
                let is_held_out = entry.seed % HELD_OUT == HELD_OUT - 1;
                let games = if is_held_out { &mut dataset.held_out } else { &mut dataset.fitted };
                games.push(GameId { file: number, entry });
            }
            dataset.files.push((path.clone(), file));
        }
        Ok(dataset)
    }

    pub fn read(&self, id: GameId) -> Result<Vec<u8>, TrainError> {
        let (path, file) = &self.files[id.file];
        id.entry.read(file).map_err(TrainError::file(path))
    }

    pub fn damaged(&self, id: GameId) -> TrainError {
        TrainError::Damaged { path: self.files[id.file].0.clone(), seed: id.entry.seed }
    }
}
