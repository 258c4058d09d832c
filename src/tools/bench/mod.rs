//! `boardline bench`: measurements of speed and of play.

mod error;
mod opening;
mod series;
mod snake;
mod speed;

use std::io::Write;

use error::BenchError;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    job: Option<Job>,
}

#[derive(Debug, clap::Subcommand)]
enum Job {
    /// Plays Snake with a pilot, and counts wins and steps
    Snake(snake::Args),
    /// Plays Gomoku under an opening rule, such as opening=swap2, and scores the decisions
    Opening(opening::Args),
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), BenchError> {
    match &args.job {
        Some(Job::Snake(args)) => snake::run(args, out),
        Some(Job::Opening(args)) => opening::run(args, out),
        None => speed::run(out),
    }
}
