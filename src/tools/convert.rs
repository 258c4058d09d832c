//! `boardline convert`.

use std::path::PathBuf;

use super::batch::{BatchError, Input, Report, work_through};
use crate::library::Batch;
use crate::locale::{Language, Locale, Phrases};
use crate::records::Format;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// A file for all the games, or a folder for a file from each file
    #[arg(long, value_name = "FILE|FOLDER")]
    out: PathBuf,
    /// As "export" names it [default: by the file's extension; in a folder, pgn or sgf]
    #[arg(long, value_name = "NAME", value_parser = Format::named)]
    format: Option<Format>,
}

pub fn run(args: &Args, language: Language) -> Result<(), BatchError> {
    let words = Phrases(Locale { language, ..Locale::default() });
    let batch = Batch {
        inputs: &args.input.paths,
        options: &args.input.options(words)?,
        range: None,
        out: Some(&args.out),
        format: args.format,
    };
    let mut report = Report::default();
    let done = work_through(&batch, |_| Ok(()), |_, ()| None, words, &mut report)?;
    report.print(&format!("{}\n", words.converted(done.converted, done.files_written)));
    report.finish(words)?;
    match done.failed {
        0 => Ok(()),
        failed => Err(BatchError(words.not_converted(failed))),
    }
}
