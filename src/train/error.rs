//! What can go wrong in training.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("{path}: {source}")]
    File { path: PathBuf, source: io::Error },
    #[error("{path}: {problem}")]
    Data { path: PathBuf, problem: String },
    #[error(transparent)]
    Output(#[from] io::Error),
}

impl TrainError {
    /// For `map_err`: names the file that failed.
    pub(super) fn file(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::File { path: path.into(), source }
    }
}
