//! `boardline convert`.

use std::path::PathBuf;

use super::arguments;
use super::batch::{Input, work_through};
use super::output::{Output, ToolError};
use crate::library::{Batch, Out};
use crate::locale::{Language, Locale, Phrases};
use crate::records::Format;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// A file for all the games, or a folder for a file from each file; - is standard output
    #[arg(long, value_name = "FILE|FOLDER")]
    out: PathBuf,
    /// As "export" names it [default: by the file's extension; otherwise pgn or sgf]
    #[arg(long, value_name = "NAME", value_parser = Format::named)]
    format: Option<Format>,
}

pub fn run(args: &Args, language: Language) -> Result<(), ToolError> {
    let words = Phrases(Locale { language, ..Locale::default() });
    let batch = Batch {
        inputs: &args.input.paths,
        options: &args.input.options(words)?,
        range: None,
        out: Some(arguments::out(&args.out)),
        jobs: None,
        format: args.format,
    };
    let mut output = Output::new(batch.out);
    let done = work_through(&batch, |_| Ok(()), |_, ()| None, words, &mut output)?;
    if batch.out != Some(Out::Stream) {
        output.report(&(words.converted(done.converted, done.files_written) + "\n"));
    } else if !output.has_failed() {
        output.report(&(words.printed(done.converted) + "\n"));
    }
    output.finish(words)?;
    match done.failed {
        0 => Ok(()),
        failed => Err(ToolError(words.not_converted(failed))),
    }
}
