//! Training for Gomoku: self-play, and fitting the network to it.

mod dense;
mod fit;
mod model;
mod pass;
mod patterns;
mod play;
mod played;
mod samples;
#[cfg(test)]
mod tests;

use std::convert::identity;
use std::io::Write;

use super::error::TrainError;
use super::fit::Plan;
use super::{curve, learn};

#[derive(Debug, clap::Subcommand)]
pub enum Job {
    /// Play, fit, average and test by turns, and keep the best network in a folder
    Loop(learn::Options),
    /// Play games against itself from random even openings
    Play(play::Args),
    /// Fit weights to games; with no games, write random weights to start from
    Fit(Plan),
    /// Find how scores in files of games turn into points
    Curve(curve::Args),
}

pub fn run(job: &Job, out: &mut dyn Write) -> Result<(), TrainError> {
    match job {
        Job::Loop(options) => learn::run::<play::Games>(options, &identity, out),
        Job::Play(args) => play::run(args, out),
        Job::Curve(args) => curve::run::<play::Games>(args, out),
        Job::Fit(plan) => fit::run(plan, out),
    }
}
