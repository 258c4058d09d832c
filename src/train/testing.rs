//! Running `boardline train` in tests.

use clap::Parser;

use super::Job;

#[derive(Parser)]
struct Command {
    #[command(subcommand)]
    job: Job,
}

/// What the command prints, or its error.
pub fn train(words: &[&str]) -> Result<String, String> {
    let command = Command::parse_from([&["train"], words].concat());
    let mut out = Vec::new();
    super::run(&command.job, &mut out).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(out).unwrap())
}

/// Each epoch's value loss, from what a fit prints.
pub fn losses(report: &str) -> Vec<f64> {
    let loss =
        |line: &str| line.split("value loss ").nth(1)?.split([',', ';']).next()?.parse().ok();
    report.lines().filter_map(loss).collect()
}
