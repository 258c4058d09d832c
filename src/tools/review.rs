//! `boardline review`.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use super::batch::{BatchError, Input, Report, name_of, work_through};
use crate::library::{Batch, Place};
use crate::locale::{Language, Locale, Phrases};
use crate::protocol::{Encoding, Options};
use crate::records::{Format, Reading};
use crate::search::{Limits, Signals, TranspositionTable};
use crate::seeds::Seeds;
use crate::session::{AnySession, Context, Event, Problem};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Write the annotated games to this file, or to a file for each file in this folder
    #[arg(long, value_name = "FILE|FOLDER")]
    out: Option<PathBuf>,
    /// As "export" names it [default: by the file's extension; in a folder, pgn or sgf]
    #[arg(long, value_name = "NAME", value_parser = Format::named, requires = "out")]
    format: Option<Format>,
    /// Print one JSON object for each game, with every move's grade
    #[arg(long)]
    json: bool,
    /// Review these games, counted from 0 through all the paths and without END
    #[arg(long, value_name = "FIRST..END")]
    range: Option<Seeds>,
    /// Nodes for each move [default: 400000 in Xiangqi, 250000 in Gomoku]
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// Depth for each move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(i32).range(1..=Limits::MAX_DEPTH as i64))]
    depth: Option<i32>,
    /// Milliseconds for each move
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
}

pub fn run(args: &Args, language: Language) -> Result<(), BatchError> {
    let words = Phrases(Locale { language, ..Locale::default() });
    let range = args.range.map(Seeds::range).map(|range| range.start as usize..range.end as usize);
    let batch = Batch {
        inputs: &args.input.paths,
        options: &args.input.options(words)?,
        range,
        out: args.out.as_deref(),
        format: args.format,
    };
    let limits = Limits {
        nodes: args.nodes.map(NonZeroU64::get),
        depth: args.depth,
        movetime: args.movetime.map(|millis| Duration::from_millis(millis.into())),
        ..Limits::default()
    };
    let describe = if args.json { as_json } else { as_text };
    let describe = |place: &Place, events: Vec<Event>| Some(describe(place, &events, words));
    let mut report = Report::default();
    let done = work_through(&batch, |game| review(game, limits), describe, words, &mut report)?;
    report.finish(words)?;
    match done.failed {
        0 => Ok(()),
        failed => Err(BatchError(words.not_reviewed(failed))),
    }
}

/// Each game has a hash table to itself, so that its review does not depend on the others.
fn review(game: &mut Reading, limits: Limits) -> Result<Vec<Event>, Problem> {
    let Options { threads, multipv, hash_mib, look, .. } = Options::default();
    let mut events = Vec::new();
    let context = &mut Context {
        notation: look.notation,
        threads,
        multipv,
        book: None,
        table: &mut TranspositionTable::new(hash_mib),
        signals: &Signals::default(),
        sink: &mut |event| events.push(event),
    };
    let mut any = AnySession::new(game.record.clone(), game.play.clone());
    any.review(true, limits, context)?;
    game.record = any.saved().record.cloned();
    Ok(events)
}

fn reply(event: &Event, encoding: Encoding, words: Phrases) -> String {
    let mut line = String::new();
    encoding.write_event(event, words.0, &mut line);
    line
}

fn as_text(place: &Place, events: &[Event], words: Phrases) -> String {
    let is_notable = |event: &&Event| !matches!(event, Event::Reviewed(it) if !it.grade.is_bad());
    let line = |event| format!("  {}\n", reply(event, Encoding::Text, words));
    format!(
        "{}\n{}",
        name_of(place, words),
        events.iter().filter(is_notable).map(line).collect::<String>()
    )
}

fn as_json(place: &Place, events: &[Event], words: Phrases) -> String {
    let file = serde_json::Value::from(place.file.to_string_lossy());
    let replies: Vec<String> =
        events.iter().map(|event| reply(event, Encoding::Json, words)).collect();
    format!("{{\"file\":{file},\"game\":{},\"replies\":[{}]}}\n", place.game, replies.join(","))
}
