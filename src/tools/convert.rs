//! `boardline convert`, and what it shares with `boardline review`.

use std::io::{self, Write};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use crate::library::{Batch, Conversion, Notice, Place};
use crate::locale::{Language, Locale, Phrases};
use crate::model::printable;
use crate::record::{AnyRecord, Format, RecordError};

const BAR: &str = "{bar:30} {percent}%, {eta} left";
const BAR_STEPS: u64 = 10_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Records in any format, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// A file for all the games, or a folder for a file from each file
    #[arg(long, value_name = "FILE|FOLDER")]
    out: PathBuf,
    /// As "export" names it [default: by the file's extension; in a folder, pgn or sgf]
    #[arg(long, value_name = "NAME", value_parser = Format::named)]
    format: Option<Format>,
}

#[derive(Debug, thiserror::Error)]
pub enum ConvertError {
    #[error(transparent)]
    Record(#[from] RecordError),
    /// With the summary of the run.
    #[error("{0}")]
    Incomplete(String),
}

pub fn run(args: &Args, language: Language, out: &mut dyn Write) -> Result<(), ConvertError> {
    let words = Phrases(Locale { language, ..Locale::default() });
    let batch =
        Batch { inputs: &args.paths, range: None, out: Some(&args.out), format: args.format };
    let done = work_through(&batch, |record| (record, ()), |_, ()| None, words, out)?;
    let _ = writeln!(out, "{}", words.converted(done.converted, done.files_written));
    match done.failed {
        0 => Ok(()),
        failed => Err(ConvertError::Incomplete(words.not_converted(failed))),
    }
}

pub fn name_of(place: &Place, words: Phrases) -> String {
    words.game_of_file(printable(&place.file.to_string_lossy()), place.game)
}

/// Runs a batch under a progress bar, and tells of its failures and warnings on standard error.
pub fn work_through<T: Send>(
    batch: &Batch,
    revise: impl Fn(AnyRecord) -> (AnyRecord, T) + Sync,
    describe: impl Fn(&Place, T) -> Option<String>,
    words: Phrases,
    out: &mut dyn Write,
) -> Result<Conversion, RecordError> {
    // It is hidden where standard error is no terminal.
    let bar = ProgressBar::new(BAR_STEPS);
    if let Ok(style) = ProgressStyle::with_template(BAR) {
        bar.set_style(style);
    }
    let say = |line: String| bar.suspend(|| drop(writeln!(io::stderr(), "{line}")));
    let done = batch.run(revise, &mut |notice| match notice {
        Notice::Progress(share) => bar.set_position((share * BAR_STEPS as f64) as u64),
        Notice::Revised(place, findings) => {
            if let Some(text) = describe(place, findings) {
                bar.suspend(|| drop(out.write_all(text.as_bytes())));
            }
        }
        Notice::Failure(place, error) => {
            say(words.labelled(name_of(place, words), words.of(&error)))
        }
        Notice::Warning(place, warning) => {
            let warning = words.warning(words.of(&warning));
            say(place.map_or_else(
                || warning.clone(),
                |place| words.labelled(name_of(place, words), &warning),
            ));
        }
    });
    bar.finish_and_clear();
    let done = done?;
    if done.read + done.failed == 0 && batch.range.is_none() {
        return Err(RecordError::NoGame);
    }
    Ok(done)
}
