//! `boardline convert`.

use std::io::{self, Write};
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use crate::locale::{Language, Locale, Phrases};
use crate::model::printable;
use crate::record::{self, Format, Notice, Place, RecordError};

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
    // It is hidden where standard error is no terminal.
    let bar = ProgressBar::new(BAR_STEPS);
    if let Ok(style) = ProgressStyle::with_template(BAR) {
        bar.set_style(style);
    }
    let say = |line: String| bar.suspend(|| drop(writeln!(io::stderr(), "{line}")));
    let at =
        |place: &Place| words.game_of_file(printable(&place.file.to_string_lossy()), place.game);
    let done = record::convert(&args.paths, &args.out, args.format, &mut |notice| match notice {
        Notice::Progress(share) => bar.set_position((share * BAR_STEPS as f64) as u64),
        Notice::Failure(place, error) => say(words.labelled(at(place), words.of(&error))),
        Notice::Warning(place, warning) => {
            let warning = words.warning(words.of(&warning));
            say(place.map_or_else(|| warning.clone(), |place| words.labelled(at(place), &warning)));
        }
    });
    bar.finish_and_clear();
    let done = done?;
    if done.converted + done.failed == 0 {
        return Err(RecordError::NoGame.into());
    }
    let _ = writeln!(out, "{}", words.converted(done.converted, done.files_written));
    match done.failed {
        0 => Ok(()),
        failed => Err(ConvertError::Incomplete(words.not_converted(failed))),
    }
}
