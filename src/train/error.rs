//! What can go wrong in training.

use std::io;
use std::path::{Path, PathBuf};

use crate::library::FileError;
use crate::locale::{Locale, Words};
use crate::model::GameKind;

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("{path}: {source}")]
    File { path: PathBuf, source: io::Error },
    #[error("{path}: not a file of {} self-play", game.name())]
    NotGames { path: PathBuf, game: GameKind },
    #[error("{path}: not a file of {} weights", game.words(Locale::default()))]
    NotWeights { path: PathBuf, game: GameKind },
    #[error("{path}: holds something other than \"{recipe}\": name a new file")]
    OtherRecipe { path: PathBuf, recipe: String },
    #[error("{path}: the game of seed {seed} is damaged")]
    Damaged { path: PathBuf, seed: u64 },
    #[error("{path}, line {line}: expected NAME = VALUE, as --tune prints them, within its range")]
    BadValue { path: PathBuf, line: usize },
    #[error("{path}: another loop is running in this folder")]
    Busy { path: PathBuf },
    #[error("{path}: not the state of a loop for {}; name another folder", game.words(Locale::default()))]
    NotState { path: PathBuf, game: GameKind },
    #[error(
        "{path}: holds other weights; leave out --weights to start from those, or name another folder"
    )]
    OtherWeights { path: PathBuf },
    #[error("{path}: {source}")]
    Records { path: PathBuf, source: Box<FileError> },
    #[error("{path}, game {game}: {source}")]
    Record { path: PathBuf, game: usize, source: Box<FileError> },
    #[error("{path}, game {game}: not Xiangqi under the standard rule")]
    NotStart { path: PathBuf, game: usize },
    #[error("{path}: no game is left to start from")]
    NoStarts { path: PathBuf },
    #[error("no positions to learn from: play more games")]
    NoPositions,
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error(transparent)]
    Output(#[from] io::Error),
}

impl TrainError {
    /// For `map_err`: names the file that failed.
    pub(super) fn file(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::File { path: path.into(), source }
    }
}

/// Reads a file of weights with `parse`, which refuses those of another shape.
pub fn read_weights<T>(
    path: &Path,
    game: GameKind,
    parse: impl FnOnce(&[u8]) -> Option<T>,
) -> Result<T, TrainError> {
    let bytes = std::fs::read(path).map_err(TrainError::file(path))?;
    parse(&bytes).ok_or_else(|| TrainError::NotWeights { path: path.into(), game })
}
