//! What the tools that work through many games share.

use std::io::{self, ErrorKind, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use strum::IntoEnumIterator;

use crate::library::{Batch, Conversion, FileError, Notice, Place};
use crate::locale::Phrases;
use crate::model::{GameKind, NameKind, Pairs, printable};
use crate::records::{NewGame, ReadOptions, Reading, RecordError};
use crate::session::Problem;

const BAR: &str = "{bar:30} {percent}%, {eta} left";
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

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE, such as encoding=gbk")?;
    Ok((key.to_owned(), value.to_owned()))
}

impl Input {
    /// What is wrong for every game is refused here, once.
    pub fn options(&self, words: Phrases) -> Result<ReadOptions, BatchError> {
        let given: Pairs = self.set.iter().cloned().collect();
        let mut keys = vec!["encoding", "salvage"];
        for setting in GameKind::iter().flat_map(NewGame::keys) {
            if !keys.contains(&setting.key) {
                keys.push(setting.key);
            }
        }
        let options = given.check_keys(NameKind::Setting, &keys).and(ReadOptions::read(given));
        options.map_err(|error| BatchError(words.of(&error)))
    }
}

/// Why a run failed, in the user's language.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BatchError(pub String);

/// Standard output, whose failure must not keep a file from being written.
#[derive(Default)]
pub struct Report {
    failure: Option<io::Error>,
}

impl Report {
    pub fn print(&mut self, text: &str) {
        if self.failure.is_none() {
            let mut out = io::stdout().lock();
            self.failure = out.write_all(text.as_bytes()).and_then(|()| out.flush()).err();
        }
    }

    /// A reader that has left, as `head` does, has had all that it wanted.
    pub fn finish(self, words: Phrases) -> Result<(), BatchError> {
        match self.failure {
            Some(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(BatchError(words.output_failed(error)))
            }
            _ => Ok(()),
        }
    }
}

pub fn name_of(place: &Place, words: Phrases) -> String {
    words.game_of_file(printable(&place.file.to_string_lossy()), place.game)
}

/// Runs a batch under a progress bar, and tells of its failures and warnings on standard error.
pub fn work_through<T: Send>(
    batch: &Batch,
    revise: impl Fn(&mut Reading) -> Result<T, Problem> + Sync,
    describe: impl Fn(&Place, T) -> Option<String>,
    words: Phrases,
    report: &mut Report,
) -> Result<Conversion, BatchError> {
    // It is hidden where standard error is no terminal.
    let bar = ProgressBar::new(BAR_STEPS);
    if let Ok(style) = ProgressStyle::with_template(BAR) {
        bar.set_style(style);
    }
    let say = |line: String| bar.suspend(|| drop(writeln!(io::stderr(), "{line}")));
    let done = batch.run(revise, &mut |notice| {
        match notice {
            Notice::Progress(share) => bar.set_position((share * BAR_STEPS as f64) as u64),
            Notice::Revised(place, findings) => {
                if let Some(text) = describe(place, findings) {
                    bar.suspend(|| report.print(&text));
                }
            }
            Notice::Failure(place, error) => {
                say(words.labelled(name_of(place, words), words.of(&error)));
            }
            Notice::Warning(None, warning) => say(words.warning(words.of(&warning))),
            Notice::Warning(Some(place), warning) => {
                say(words.labelled(name_of(place, words), words.warning(words.of(&warning))));
            }
        }
        let is_in_vain = report.failure.is_some() && batch.out.is_none();
        if is_in_vain { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    bar.finish_and_clear();
    let refused = |error: FileError| BatchError(words.of(&error));
    let done = done.map_err(refused)?;
    if done.read + done.failed == 0 && batch.range.is_none() {
        return Err(refused(RecordError::NoGame.into()));
    }
    Ok(done)
}
