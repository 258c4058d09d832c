//! Training for Gomoku: self-play, and fitting the network to it.

mod fit;
mod model;
mod patterns;
mod play;
mod record;
mod samples;
#[cfg(test)]
mod tests;

use std::io::Write;

use super::error::TrainError;

#[derive(Debug, clap::Subcommand)]
pub enum Job {
    /// Plays games against itself from random even openings
    Generate(play::Args),
    /// Fits new weights to games; with no games, writes random weights to start from
    Fit(fit::Args),
}

pub fn run(job: &Job, out: &mut dyn Write) -> Result<(), TrainError> {
    match job {
        Job::Generate(args) => play::run(args),
        Job::Fit(args) => fit::run(args, out),
    }
}
