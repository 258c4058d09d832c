//! Training for Xiangqi: games of self-play, and the fit of the evaluation to them.

mod fit;
mod hand_shaped;
mod kinship;
mod masters;
mod model;
mod pass;
mod play;
mod played;
mod policy;
mod samples;
mod starts;
mod targets;
#[cfg(test)]
mod tests;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use self::masters::Masters;
use self::play::Games;
use super::error::TrainError;
use super::{curve, learn};

#[derive(Debug, clap::Subcommand)]
pub enum Job {
    /// Play, fit, average and test by turns, and keep the best network in a folder
    Loop {
        #[command(flatten)]
        options: learn::Options,
        #[command(flatten)]
        masters: masters::Options,
    },
    /// Write the hand-shaped weights that the first games are played with
    Start {
        /// The weights file to write
        #[arg(long, value_name = "FILE", value_parser = super::out::binary_file())]
        out: PathBuf,
    },
    /// Play games against itself
    Play(play::Options),
    /// Fit weights to files of games
    Fit(fit::Options),
    /// Find how scores in files of games turn into points
    Curve(curve::Args),
}

pub fn run(job: &Job, out: &mut dyn Write) -> Result<(), TrainError> {
    match job {
        Job::Loop { options, masters } => {
            let masters = Arc::new(Masters::read(masters, out)?);
            learn::run(options, &|games| Games { masters: Arc::clone(&masters), ..games }, out)
        }
        Job::Start { out } => {
            fs::write(out, hand_shaped::model().to_bytes()).map_err(TrainError::file(out))
        }
        Job::Play(options) => play::run(options, out),
        Job::Curve(args) => curve::run::<Games>(args, out),
        Job::Fit(options) => fit::run(options, out),
    }
}
