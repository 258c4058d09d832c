//! `boardline convert`.

use std::path::PathBuf;

use super::arguments;
use super::batch::{Input, work_through};
use super::output::{Output, ToolError};
use crate::library::{Batch, Filter, Out, Sieve};
use crate::locale::{Language, Locale, Phrases};
use crate::model::words::narrow;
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
    #[command(flatten)]
    print: arguments::Print,
    /// Take only the games that match, as "list" does: player=, red=, black=, white=, event=,
    /// text=, result=, since=, until= or code=. May be repeated
    #[arg(long = "where", value_name = "KEY=VALUE", value_parser = arguments::pair)]
    filter: Vec<(String, String)>,
    /// Write one copy of each game, with the notes of all its copies
    #[arg(long)]
    unique: bool,
    /// Write all the games as one tree, each turned so as to share the most with it
    #[arg(long)]
    merge: bool,
}

pub fn run(args: &Args, language: Language) -> Result<(), ToolError> {
    let words = Phrases(Locale { language, ..Locale::default() });
    let filter = args.filter.iter().map(|(key, value)| (key, narrow(value))).collect();
    let filter = Filter::read_alone(&filter).map_err(|error| ToolError(words.of(&error)))?;
    let batch = Batch {
        inputs: &args.input.paths,
        options: &args.input.options(words)?,
        range: None,
        sieve: &Sieve { filter, is_unique: args.unique, is_merged: args.merge },
        out: Some(arguments::out(&args.out)),
        jobs: None,
        format: args.format,
        edition: args.print.edition(language),
    };
    let mut output = Output::new(batch.out);
    let done = work_through(&batch, |_| Ok(()), None, |_, ()| None, words, &mut output)?;
    if batch.out != Some(Out::Stream) {
        output.report(&(words.converted(done.converted, done.files_written) + "\n"));
    } else if !output.has_failed() {
        output.report(&(words.printed(done.converted) + "\n"));
    }
    if done.passed_over > 0 {
        output.report(&(words.passed_over(done.passed_over) + "\n"));
    }
    if args.unique {
        output.report(&(words.copies_left_out(done.copies) + "\n"));
    }
    output.finish(words)?;
    match done.failed {
        0 => Ok(()),
        failed => Err(ToolError(words.not_converted(failed))),
    }
}
