//! Training for Xiangqi: games of self-play, and the fit of the evaluation to them.

mod fit;
mod model;
mod pass;
mod play;
mod samples;

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use super::error::TrainError;
use model::Model;

#[derive(Debug, clap::Subcommand)]
pub enum Job {
    /// Write the hand-shaped weights that the first games are played with
    Start {
        /// The weights file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Play games against itself
    Play(play::Options),
    /// Fit weights to files of games
    Fit(fit::Options),
}

pub fn run(job: &Job, out: &mut dyn Write) -> Result<(), TrainError> {
    match job {
        Job::Start { out } => {
            fs::write(out, Model::hand_shaped().to_bytes()).map_err(TrainError::file(out))
        }
        Job::Play(options) => play::run(options),
        Job::Fit(options) => fit::run(options, out),
    }
}
