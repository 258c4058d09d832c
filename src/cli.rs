//! The command line.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Debug, Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    tool: Tool,
}

#[derive(Debug, Subcommand)]
enum Tool {
    /// Measures speed and play
    #[command(subcommand)]
    Bench(crate::bench::Job),
    /// Generates self-play games and fits weights to them
    #[cfg(feature = "train")]
    #[command(subcommand)]
    Train(crate::train::Job),
}

/// Runs the `boardline` program on this process's arguments and standard streams.
pub fn main() -> ExitCode {
    let out = &mut io::stdout();
    let result: Result<(), Box<dyn std::error::Error>> = match Cli::parse().tool {
        Tool::Bench(job) => crate::bench::run(&job, out).map_err(Into::into),
        #[cfg(feature = "train")]
        Tool::Train(job) => crate::train::run(&job, out).map_err(Into::into),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "boardline: {error}");
            ExitCode::FAILURE
        }
    }
}
