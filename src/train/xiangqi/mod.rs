//! Training for Xiangqi.

use std::io::Write;

use super::TrainError;

#[derive(Debug, clap::Subcommand)]
pub enum Job {}

pub fn run(job: &Job, _out: &mut dyn Write) -> Result<(), TrainError> {
    match *job {}
}
