//! `boardline analyse`.

mod epd;
mod list;
mod search;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use self::epd::Epd;
use self::search::{Analyser, DEFAULT_NODES};
use super::arguments::{Effort, pair};
use super::output::{Output, ToolError, complain};
use crate::library::{FileError, parallel};
use crate::locale::{Language, Locale, Phrases};
use crate::model::printable;
use crate::protocol::Line;
use crate::records::encoding::given_encoding;
use crate::session::{ExternalEngines, Problem};

#[derive(Debug, clap::Args)]
#[command(mut_arg("nodes", |nodes| nodes.help(format!(
    "Nodes for each position [default: {DEFAULT_NODES}, if there is no other limit]"
))))]
pub struct Args {
    /// Lists of FENs or EPD lines, of any game; - is standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// A rule of "newgame" such as rule=renju; or hash=MIB, notation=chinese or encoding=big5.
    /// May be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    set: Vec<(String, String)>,
    /// Lines to give for each position
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    multipv: u16,
    #[command(flatten)]
    effort: Effort,
}

/// What a line, or a file that cannot be read, comes to.
#[derive(Default)]
struct Answer {
    object: Option<Value>,
    /// For standard error, with the place.
    complaint: Option<String>,
}

pub fn run(args: &Args, external: &ExternalEngines, language: Language) -> Result<(), ToolError> {
    let words = Phrases(Locale { language, ..Locale::default() });
    let refused = |error| ToolError(words.of(&error));
    let analyser = Analyser::new(&args.set, args.effort.limits(), args.multipv.into(), external)
        .map_err(refused)?;
    let encoding = given_encoding(&args.set.iter().cloned().collect()).map_err(refused)?;

    let lines = args
        .paths
        .iter()
        .flat_map(|path| list::positions(path, encoding).map(move |line| (path, line)));
    let range = args.effort.range().unwrap_or(0..usize::MAX);
    let lines = lines.skip(range.start).take(range.len());
    let mut output = Output::new(None);
    let mut failed = 0;
    let mut is_empty = true;
    let work = |(path, line): (&PathBuf, _)| answer(&analyser, path, line, words);
    parallel::stream(lines, args.effort.jobs, work, |answer| {
        is_empty = false;
        if let Some(object) = answer.object {
            output.data(&format!("{object}\n"));
        }
        if let Some(complaint) = answer.complaint {
            complain(&complaint);
            failed += 1;
        }
        if output.has_failed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    output.finish(words)?;
    if is_empty && args.effort.range().is_some() {
        return Err(ToolError(words.empty_range(range.start, range.end)));
    }
    match failed {
        0 if is_empty => Err(ToolError(words.no_positions())),
        0 => Ok(()),
        failed => Err(ToolError(words.not_analysed(failed))),
    }
}

fn answer(
    analyser: &Analyser,
    path: &Path,
    line: Result<Line, FileError>,
    words: Phrases,
) -> Answer {
    let line = match line {
        Ok(line) => line,
        Err(error) => return Answer { complaint: Some(words.of(&error)), ..Answer::default() },
    };
    let mut object = Map::from_iter(["fen", "id"].map(|key| (key.to_owned(), Value::Null)));
    let mut complaint = None;
    if let Err(problem) = analyse(analyser, &line, &mut object) {
        let message = words.of(&problem);
        let file = path.to_string_lossy();
        complaint = Some(format!("{}:{}: {message}", printable(&file), line.number));
        object.insert("error".into(), problem.code().name().into());
        object.insert("message".into(), message.into());
    }
    Answer { object: Some(object.into()), complaint }
}

fn analyse(
    analyser: &Analyser,
    line: &Line,
    object: &mut Map<String, Value>,
) -> Result<(), Problem> {
    let epd = Epd::read(line.text.as_ref().map_err(|&error| error)?)?;
    object.insert("fen".into(), epd.fen().into());
    object.insert("id".into(), epd.id.clone().into());
    analyser.analyse(&epd, object)
}
