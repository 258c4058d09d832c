//! `boardline train`: self-play, and the fitting of the weights that the games are built with.

mod adam;
mod gomoku;
mod selfplay;
mod xiangqi;

use std::io;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

#[derive(Debug, clap::Subcommand)]
pub enum Job {
    /// Gomoku's evaluation and move order
    #[command(subcommand)]
    Gomoku(gomoku::Job),
    /// Xiangqi's evaluation
    #[command(subcommand)]
    Xiangqi(xiangqi::Job),
}

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("{path}: {source}")]
    File { path: PathBuf, source: io::Error },
    #[error("{path}: {problem}")]
    Data { path: PathBuf, problem: String },
    #[error(transparent)]
    Output(#[from] io::Error),
    #[error(transparent)]
    Game(#[from] crate::game::Error),
}

impl TrainError {
    /// For `map_err`: names the file that failed.
    fn file(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::File { path: path.into(), source }
    }
}

pub fn run(job: &Job, out: &mut dyn io::Write) -> Result<(), TrainError> {
    match job {
        Job::Gomoku(job) => gomoku::run(job, out),
        Job::Xiangqi(job) => xiangqi::run(job, out),
    }
}

/// A bar on stderr, drawn only on a terminal.
fn progress_bar(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {eta} {msg}");
    ProgressBar::new(steps).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
