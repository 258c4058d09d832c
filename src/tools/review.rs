//! `boardline review`.

use std::path::PathBuf;

use super::arguments::{self, Effort};
use super::batch::{Input, name_of, work_through};
use super::output::{Output, ToolError};
use crate::games::{Gomoku, Hosted, Xiangqi};
use crate::library::{Batch, Place, Sieve};
use crate::locale::{Language, Locale, Phrases};
use crate::model::{DisplayOptions, GameKind};
use crate::protocol::{Encoding, Options};
use crate::records::{Format, Reading};
use crate::screen;
use crate::screen::paint::BOLD;
use crate::screen::review::Report;
use crate::search::{Analyst, Limits, Signals, TranspositionTable};
use crate::session::{AnySession, Context, Event, ExternalEngines, Problem};

#[derive(Debug, clap::Args)]
#[command(mut_arg("nodes", |nodes| nodes.help(about_nodes())))]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Write the annotated games to this file, or to a file for each file in this folder; - is
    /// standard output, and the reviews then go to standard error
    #[arg(long, value_name = "FILE|FOLDER")]
    out: Option<PathBuf>,
    /// As "export" names it [default: by the file's extension; otherwise pgn or sgf]
    #[arg(long, value_name = "NAME", value_parser = Format::named, requires = "out")]
    format: Option<Format>,
    #[command(flatten)]
    print: arguments::Print,
    /// Print one JSON object for each game, with every move's grade
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    effort: Effort,
}

fn about_nodes() -> String {
    let xiangqi = <Xiangqi as Hosted>::Analyst::REVIEW_NODES;
    let gomoku = <Gomoku as Hosted>::Analyst::REVIEW_NODES;
    format!(
        "Nodes for each position's deepest search [default: {xiangqi} in Xiangqi and {gomoku} in \
         Gomoku, if there is no other limit]"
    )
}

pub fn run(args: &Args, external: &ExternalEngines, language: Language) -> Result<(), ToolError> {
    let words = Phrases(Locale { language, ..Locale::default() });
    let batch = Batch {
        inputs: &args.input.paths,
        options: &args.input.options(words)?,
        sieve: &Sieve::default(),
        range: args.effort.range(),
        out: args.out.as_deref().map(arguments::out),
        format: args.format,
        edition: args.print.edition(language),
        jobs: args.effort.jobs,
    };
    let limits = args.effort.limits();
    let mut output = Output::new(batch.out);
    let is_for_person = output.reports_to_terminal();
    let describe = |place: &Place, (game, events): (GameKind, Vec<Event>)| {
        Some(if args.json {
            as_json(place, &events, words)
        } else if is_for_person {
            as_table(place, game, events, words)
        } else {
            as_text(place, &events, words)
        })
    };
    let done = work_through(
        &batch,
        |game| review(game, limits, language, external),
        None,
        describe,
        words,
        &mut output,
    )?;
    output.finish(words)?;
    match done.failed {
        0 => Ok(()),
        failed => Err(ToolError(words.not_reviewed(failed))),
    }
}

/// Each game has a hash table to itself, so that its review does not depend on the others.
fn review(
    game: &mut Reading,
    limits: Limits,
    language: Language,
    external: &ExternalEngines,
) -> Result<(GameKind, Vec<Event>), Problem> {
    let Options { threads, multipv, hash_mib, look, .. } = Options::default();
    let mut events = Vec::new();
    let context = &mut Context {
        notation: look.notation,
        threads,
        multipv,
        book: None,
        external: Some(external),
        table: &mut TranspositionTable::new(hash_mib),
        signals: &Signals::default(),
        sink: &mut |event| events.push(event),
    };
    let mut any = AnySession::new(game.record.clone(), game.play.clone());
    any.review(Some(&language), limits, context)?;
    game.record = any.saved().record.cloned();
    Ok((any.kind(), events))
}

fn reply(event: &Event, encoding: Encoding, words: Phrases) -> String {
    let mut line = String::new();
    encoding.write_event(event, words.0, &mut line);
    line
}

/// As the prompt shows it.
fn as_table(place: &Place, game: GameKind, events: Vec<Event>, words: Phrases) -> String {
    let color = DisplayOptions::is_colour_wanted();
    // This also turns escape codes on, which Windows' classic console would otherwise print raw.
    #[cfg(windows)]
    let color = color && crossterm::ansi_support::supports_ansi();
    let look = DisplayOptions { color, ..DisplayOptions::default() };
    let mut lines = vec![look.paint(BOLD, &name_of(place, words))];
    let mut report = Report::default();
    for event in events {
        match event {
            Event::Reviewed(reviewed) => report.moves.push(*reviewed),
            Event::Accuracy(accuracy) => report.accuracies.push(accuracy),
            Event::Analyst(thinker) if !lines.contains(&words.of(&thinker)) => {
                lines.push(words.of(&thinker));
            }
            Event::Warning(warning) => lines.push(words.warning(words.of(&*warning))),
            _ => {}
        }
    }
    lines.extend(report.lines(game, look, words, screen::columns() - 1));
    lines.join("\n") + "\n\n"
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
