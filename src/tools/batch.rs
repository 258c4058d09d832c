//! What the tools that work through many games share.

use std::ops::ControlFlow;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use strum::IntoEnumIterator;

use super::arguments::pair;
use super::output::{Output, ToolError, complain};
use crate::library::{Batch, Conversion, Extract, FileError, Notice, Out, Place};
use crate::locale::Phrases;
use crate::model::{GameKind, NameKind, Pairs, printable};
use crate::records::{NewGame, ReadOptions, Reading, RecordError};
use crate::session::Problem;

const BAR_STEPS: u64 = 10_000;

#[derive(Debug, clap::Args)]
pub struct Input {
    /// Records in any format, or folders of them
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// Read each game so, as "load" does: encoding=big5, salvage=on, or a setting of "newgame"
    /// such as rule=renju. May be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = pair)]
    set: Vec<(String, String)>,
}

impl Input {
    /// What is wrong for every game is refused here, once.
    pub fn options(&self, words: Phrases) -> Result<ReadOptions, ToolError> {
        let given: Pairs = self.set.iter().cloned().collect();
        let mut keys = vec!["encoding", "salvage"];
        for setting in GameKind::iter().flat_map(NewGame::keys) {
            if !keys.contains(&setting.key) {
                keys.push(setting.key);
            }
        }
        let options = given.check_keys(NameKind::Setting, &keys).and(ReadOptions::read(given));
        options.map_err(|error| ToolError(words.of(&error)))
    }
}

pub fn name_of(place: &Place, words: Phrases) -> String {
    words.game_of_file(printable(&place.file.to_string_lossy()), place.game)
}

/// Runs a batch under a progress bar, and tells of its failures and warnings on standard error.
pub fn work_through<T: Send>(
    batch: &Batch,
    revise: impl Fn(&mut Reading) -> Result<T, Problem> + Sync,
    extract: Option<Extract<T>>,
    describe: impl Fn(&Place, T) -> Option<String>,
    words: Phrases,
    output: &mut Output,
) -> Result<Conversion, ToolError> {
    // It is hidden where standard error is no terminal.
    let is_scrolling = batch.out == Some(Out::Stream) && output.is_terminal;
    let bar = if is_scrolling { ProgressBar::hidden() } else { ProgressBar::new(BAR_STEPS) };
    // `{eta}` would have English units.
    let template = format!("{{bar:30}} {}", words.time_to_go("{percent}", "{eta_precise}"));
    if let Ok(style) = ProgressStyle::with_template(&template) {
        bar.set_style(style);
    }
    let say = |line: String| bar.suspend(|| complain(&line));
    let done = batch.run(revise, extract, &mut |notice| {
        match notice {
            Notice::Progress(share) => bar.set_position((share * BAR_STEPS as f64) as u64),
            Notice::Revised(place, findings) => {
                if let Some(text) = describe(place, findings) {
                    bar.suspend(|| output.report(&text));
                }
            }
            Notice::Text(text) => output.data(text),
            Notice::Failure(place, error) => {
                say(words.labelled(name_of(place, words), words.of(&error)));
            }
            Notice::Warning(None, warning) => say(words.warning(words.of(&warning))),
            Notice::Warning(Some(place), warning) => {
                say(words.labelled(name_of(place, words), words.warning(words.of(&warning))));
            }
        }
        let is_in_vain = output.has_failed() && !matches!(batch.out, Some(Out::Path(_)));
        if is_in_vain { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    bar.finish_and_clear();
    let refused = |error: FileError| ToolError(words.of(&error));
    let done = done.map_err(refused)?;
    match &batch.range {
        _ if done.read + done.failed > 0 => Ok(done),
        _ if done.passed_over > 0 => Err(ToolError(words.none_match(done.passed_over))),
        Some(range) => Err(ToolError(words.empty_range(range.start, range.end))),
        None => Err(refused(RecordError::NoGame.into())),
    }
}
