//! `boardline match`: two engines play as child processes, and ours is the referee.

mod adjudication;
mod args;
mod ending;
mod gomocup;
mod limits;
mod openings;
mod player;
mod process;
mod referee;
mod report;
mod spec;
mod stats;
mod summary;
mod table;
mod thought;
mod uci;

use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

pub use args::Args;

use crate::game::Quoted;
use openings::{OpeningError, Openings};
use process::Supervision;
use referee::Referee;
use report::Progress;
use spec::{Spec, SpecError};
use summary::{SumError, Summary};
use table::{Played, Table};

/// The pairs of random openings to play when nothing else ends the match.
const USUAL_PAIRS: u64 = 50;
/// The end of a range that only a test's verdict ends. JavaScript can still hold it.
const ENDLESS: u64 = 1 << 52;

#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    #[error("setting {0} cannot be told to an engine: a match takes only Gomoku's size= and rule=")]
    Setting(Quoted),
    #[error("cannot start {0}{1}: {2}")]
    Start(PathBuf, String, io::Error),
    #[error("{engine} has no option {name}; init=LINE sends any line. It lists: {offered}")]
    NoOption { engine: String, name: Quoted, offered: String },
    #[error("{0} refused its options: {1:.200}")]
    Refusal(String, String),
    #[error("cannot write {0}: {1}")]
    Write(PathBuf, io::Error),
    #[error("cannot start a thread ({0}): lower --concurrency")]
    Thread(io::Error),
    #[error("cannot catch Ctrl-C: {0}")]
    Signal(io::Error),
    #[error("the match was interrupted")]
    Interrupted,
    #[error(transparent)]
    Referee(#[from] crate::game::Error),
    #[error(transparent)]
    Spec(#[from] SpecError),
    #[error(transparent)]
    Opening(#[from] OpeningError),
    #[error(transparent)]
    Sum(#[from] SumError),
}

/// A match whose arguments have been checked.
struct Plan<'a> {
    args: &'a Args,
    game: String,
    specs: [Spec; 2],
    openings: Openings,
    /// The openings to play, each with both colours.
    range: Range<u64>,
}

type News = Result<Played, MatchError>;

pub fn run(args: &Args) -> Result<(), MatchError> {
    if !args.sum.is_empty() {
        let mut summary = Summary::sum(&args.sum)?;
        summary.sprt = args.sprt.or(summary.sprt);
        return print(&summary, args.json);
    }
    let plan = Plan::new(args)?;
    let mut summary = Summary::new(&plan);
    let outcome = plan.play(&mut summary);
    summary.interrupted = outcome.is_err();
    if summary.games() > 0 {
        print(&summary, args.json)?;
    }
    outcome
}

impl<'a> Plan<'a> {
    fn new(args: &'a Args) -> Result<Self, MatchError> {
        let mut referee = Referee::new(&args.game)?;
        let specs = Spec::read_both(args, referee.variant)?;
        let openings = Openings::load(&args.openings, &referee)?;
        let usual = openings.count().unwrap_or(args.sprt.map_or(USUAL_PAIRS, |_| ENDLESS));
        let pairs = args.games.map_or(usual, |games| games.get().div_ceil(2));
        let range = args.range.map_or(0..pairs, |range| range.range());
        openings.check(range.clone(), &mut referee)?;
        Ok(Self { args, game: referee.title(), specs, openings, range })
    }

    fn play(&self, summary: &mut Summary) -> Result<(), MatchError> {
        let Args { record, log, timeout, concurrency, quiet, .. } = self.args;
        let record = record.as_deref().map(open_to_append).transpose()?;
        let log = log.as_deref().map(open_to_append).transpose()?;
        let supervision = Supervision::begin(log, *timeout).map_err(MatchError::Signal)?;
        let pairs = self.range.end - self.range.start;
        let progress = Progress::new((pairs < ENDLESS).then(|| 2 * pairs), *quiet);
        if let Some(count) = self.openings.count().filter(|&count| count < self.range.end) {
            progress.say(&format!(
                "warning: the {count} openings will repeat, and games that repeat make the \
                 interval too narrow"
            ));
        }
        let taken = AtomicU64::new(0);
        thread::scope(|scope| {
            let (sender, news) = mpsc::channel();
            let seated = (0..pairs).take(concurrency.get()).try_for_each(|_| {
                let (sender, supervision, taken) = (sender.clone(), &supervision, &taken);
                let work = move || {
                    let failure = self.keep_table(supervision, taken, &sender).err();
                    failure.map(|error| sender.send(Err(error)).is_ok())
                };
                thread::Builder::new()
                    .spawn_scoped(scope, work)
                    .map(drop)
                    .map_err(MatchError::Thread)
            });
            drop(sender);
            let outcome = seated.and_then(|()| self.keep_score(&news, record, summary, &progress));
            supervision.stop();
            outcome
        })
    }

    /// Plays the pairs that no other table has taken.
    fn keep_table(
        &self,
        supervision: &Supervision,
        taken: &AtomicU64,
        news: &Sender<News>,
    ) -> Result<(), MatchError> {
        let mut table = Table::new(self, supervision)?;
        while !supervision.is_stopped() {
            let pair = self.range.start.saturating_add(taken.fetch_add(1, Ordering::Relaxed));
            if pair >= self.range.end {
                break;
            }
            table.play_pair(pair, |game| drop(news.send(Ok(game))))?;
        }
        Ok(())
    }

    /// Records and counts games until the tables close or the test is decided.
    fn keep_score(
        &self,
        news: &Receiver<News>,
        mut record: Option<File>,
        summary: &mut Summary,
        progress: &Progress,
    ) -> Result<(), MatchError> {
        for game in news {
            let game = game?;
            summary.count(&game);
            if let (Some(file), Some(path), Some(text)) =
                (&mut record, &self.args.record, &game.record)
            {
                // One write for a whole game, so that matches can share a file.
                file.write_all(text.as_bytes())
                    .map_err(|error| MatchError::Write(path.clone(), error))?;
            }
            progress.show(&game, summary);
            if summary.standing().is_some_and(|standing| standing.accepted.is_some()) {
                return Ok(());
            }
        }
        let is_whole = summary.pairs.iter().sum::<u64>() == self.range.end - self.range.start;
        if is_whole { Ok(()) } else { Err(MatchError::Interrupted) }
    }
}

fn open_to_append(path: &Path) -> Result<File, MatchError> {
    let file = File::options().create(true).append(true).open(path);
    file.map_err(|error| MatchError::Write(path.into(), error))
}

fn print(summary: &Summary, as_json: bool) -> Result<(), MatchError> {
    let text = if as_json { summary.to_json().to_string() } else { report::text(summary) };
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(MatchError::Write("standard output".into(), error))
        }
        _ => Ok(()),
    }
}
