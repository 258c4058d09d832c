//! `boardline bench snake`: how well a pilot plays.

use std::io::Write;

use super::BenchError;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _out: &mut dyn Write) -> Result<(), BenchError> {
    Ok(())
}
