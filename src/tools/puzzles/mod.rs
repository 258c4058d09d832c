//! `boardline puzzles`.

mod mine;

use std::collections::HashSet;
use std::path::PathBuf;

use self::mine::{Puzzle, SCREEN_NODES};
use super::arguments::{self, Effort};
use super::batch::{Input, work_through};
use super::output::{Output, ToolError};
use crate::library::{Batch, Out, Place, Sieve};
use crate::locale::{Language, Locale, Phrases};
use crate::model::printable;
use crate::records::{AnyRecord, Format, Reading, with_record};

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("nodes", |nodes| nodes.help(about_nodes())),
    mut_arg("depth", |depth| depth.help("The most plies that a solution may have")),
)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// A file for all the puzzles, or a folder for a file from each file; - is standard output
    #[arg(long, value_name = "FILE|FOLDER")]
    out: PathBuf,
    /// As "export" names it [default: by the file's extension; otherwise pgn or sgf]
    #[arg(long, value_name = "NAME", value_parser = Format::named)]
    format: Option<Format>,
    #[command(flatten)]
    print: arguments::Print,
    #[command(flatten)]
    effort: Effort,
}

fn about_nodes() -> String {
    format!("Nodes to seek a win in each position; more find harder ones [default: {SCREEN_NODES}]")
}

pub fn run(args: &Args, language: Language) -> Result<(), ToolError> {
    let words = Phrases(Locale { language, ..Locale::default() });
    let is_out = |path: &PathBuf| same_file::is_same_file(path, &args.out).unwrap_or(false);
    if args.out.is_file() && args.input.paths.iter().any(is_out) {
        return Err(ToolError(words.out_is_input(printable(&args.out.to_string_lossy()))));
    }
    let batch = Batch {
        inputs: &args.input.paths,
        options: &args.input.options(words)?,
        range: args.effort.range(),
        sieve: &Sieve::default(),
        out: Some(arguments::out(&args.out)),
        format: args.format,
        edition: args.print.edition(language),
        jobs: args.effort.jobs,
    };
    let mut screen = args.effort.limits();
    if screen.movetime.is_none() {
        screen.nodes.get_or_insert(SCREEN_NODES);
    }
    let find = |game: &mut Reading| {
        Ok(with_record!(game.record.borrowed(), record => mine::puzzles(record, screen)))
    };
    let mut written = Written::default();
    let mut extract = |place: &Place, puzzles: &mut Vec<Puzzle>| written.admit(place, puzzles);
    let mut output = Output::new(batch.out);
    let done = work_through(&batch, find, Some(&mut extract), |_, _| None, words, &mut output)?;
    let found = written.starts.len();
    if batch.out != Some(Out::Stream) || !output.has_failed() {
        output.report(&(words.puzzles_found(found, done.read) + "\n"));
    }
    output.finish(words)?;
    match done.failed {
        0 => Ok(()),
        _ if done.converted < found && !holds_both_games(args) => {
            Err(ToolError(words.puzzles_not_written(found - done.converted)))
        }
        failed => Err(ToolError(words.not_searched(failed))),
    }
}

fn holds_both_games(args: &Args) -> bool {
    match args.format.or(Format::of_file(&args.out).ok()) {
        Some(format) => matches!(format, Format::Native | Format::Jsonl | Format::Page(..)),
        None => arguments::out(&args.out) != Out::Stream,
    }
}

/// The positions of the puzzles so far. They come in the games' order, however many threads work.
#[derive(Default)]
struct Written {
    starts: HashSet<u64>,
    on_main_lines: HashSet<u64>,
}

impl Written {
    /// Leaves out a puzzle that is part of an earlier one, or has an earlier one as its part.
    fn admit(&mut self, place: &Place, puzzles: &mut Vec<Puzzle>) -> Vec<AnyRecord> {
        let mut records = Vec::new();
        for Puzzle { mut record, keys } in puzzles.drain(..) {
            if self.on_main_lines.contains(&keys[0])
                || keys.iter().any(|key| self.starts.contains(key))
            {
                continue;
            }
            self.starts.insert(keys[0]);
            self.on_main_lines.extend(keys);
            record.set_tag("Source", &place.file.to_string_lossy());
            record.set_tag("SourceGame", &place.game.to_string());
            records.push(record);
        }
        records
    }
}
