//! `boardline bench`: measurements of speed and of play.

mod snake;

use std::io::{self, Write};

#[derive(Debug, clap::Subcommand)]
pub enum Job {
    /// Plays Snake with a pilot, and counts wins and steps
    Snake(snake::Args),
}

#[derive(Debug, thiserror::Error)]
pub enum BenchError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Game(#[from] crate::game::Error),
}

pub fn run(job: &Job, out: &mut dyn Write) -> Result<(), BenchError> {
    match job {
        Job::Snake(args) => snake::run(args, out),
    }
}
