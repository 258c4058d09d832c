//! `boardline train`: self-play, and the fitting of the weights that the games are built with.

mod adam;
mod curve;
mod dataset;
mod error;
mod fit;
mod floats;
mod game_file;
mod gomoku;
mod learn;
mod out;
mod progress;
mod selfplay;
mod spsa;
#[cfg(test)]
mod testing;
mod values;
mod xiangqi;

use std::io;

pub use error::TrainError;

#[derive(Debug, clap::Subcommand)]
pub enum Job {
    /// Gomoku's evaluation and move order
    #[command(subcommand)]
    Gomoku(gomoku::Job),
    /// Xiangqi's evaluation
    #[command(subcommand)]
    Xiangqi(xiangqi::Job),
}

pub fn run(job: &Job, out: &mut dyn io::Write) -> Result<(), TrainError> {
    match job {
        Job::Gomoku(job) => gomoku::run(job, out),
        Job::Xiangqi(job) => xiangqi::run(job, out),
    }
}
