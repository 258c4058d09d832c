//! Running a match: workers play on their own threads, and this one keeps the score.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::args::Args;
use super::engine::Supervision;
use super::error::MatchError;
use super::games::MatchGame;
use super::plan::{ENDLESS, Plan};
use super::played::Played;
use super::report::{self, Progress};
use super::summary::Summary;
use super::worker::MatchWorker;
use crate::games::{Gomoku, Xiangqi};
use crate::model::{GameKind, read_choice};

/// What a worker sends.
type Report = Result<Played, MatchError>;

pub fn run(args: &Args) -> Result<(), MatchError> {
    let Some((name, settings)) = args.game.split_first() else {
        let mut summary = Summary::sum(&args.sum)?;
        summary.sprt = args.sprt.or(summary.sprt);
        return print(&summary, args.json);
    };
    let games = [GameKind::Xiangqi, GameKind::Gomoku].map(|game| (game.name(), game));
    match read_choice("game", name, &games)? {
        GameKind::Xiangqi => run_plan(&Plan::<Xiangqi>::new(args, settings)?),
        _ => run_plan(&Plan::<Gomoku>::new(args, settings)?),
    }
}

fn run_plan<G: MatchGame>(plan: &Plan<G>) -> Result<(), MatchError> {
    let mut summary =
        Summary::new(plan.title.clone(), plan.openings.title(), &plan.range, &plan.specs);
    summary.sprt = plan.args.sprt;
    let outcome = play(plan, &mut summary);
    summary.interrupted = outcome.is_err();
    if summary.games() > 0 {
        print(&summary, plan.args.json)?;
    }
    outcome
}

fn play<G: MatchGame>(plan: &Plan<G>, summary: &mut Summary) -> Result<(), MatchError> {
    let Args { record, log, timeout, concurrency, quiet, .. } = plan.args;
    let record = record.as_deref().map(open_to_append).transpose()?;
    let log = log.as_deref().map(open_to_append).transpose()?;
    let supervision = &Supervision::begin(log, *timeout).map_err(MatchError::Signal)?;
    let pairs = plan.pairs();
    let progress = Progress::new((pairs < ENDLESS).then(|| 2 * pairs), *quiet);
    if let Some(count) = plan.openings.count().filter(|&count| count < plan.range.end) {
        progress.say(&format!(
            "warning: the {count} openings will repeat, and games that repeat make the interval \
             too narrow"
        ));
    }
    let taken = &AtomicU64::new(0);
    thread::scope(|scope| {
        let (sender, reports) = mpsc::channel();
        let started = (0..pairs).take(concurrency.get()).try_for_each(|_| {
            let sender = sender.clone();
            let work = move || work(plan, supervision, taken, &sender);
            thread::Builder::new().spawn_scoped(scope, work).map(drop).map_err(MatchError::Thread)
        });
        drop(sender);
        let outcome = started.and_then(|()| keep_score(plan, &reports, record, summary, &progress));
        supervision.stop();
        outcome
    })
}

/// Plays the pairs that no other worker has taken.
fn work<G: MatchGame>(
    plan: &Plan<G>,
    supervision: &Supervision,
    taken: &AtomicU64,
    reports: &Sender<Report>,
) {
    // Nobody listens once the match has been decided.
    let send = |report| drop(reports.send(report));
    let mut worker = MatchWorker::new(plan, supervision);
    while !supervision.is_stopped() {
        let pair = plan.range.start.saturating_add(taken.fetch_add(1, Ordering::Relaxed));
        if pair >= plan.range.end {
            break;
        }
        if let Err(error) = worker.play_pair(pair, |game| send(Ok(game))) {
            send(Err(error));
            break;
        }
    }
}

/// Records and counts games until the workers end or the test is decided.
fn keep_score<G: MatchGame>(
    plan: &Plan<G>,
    reports: &Receiver<Report>,
    mut record: Option<File>,
    summary: &mut Summary,
    progress: &Progress,
) -> Result<(), MatchError> {
    for game in reports {
        let game = game?;
        summary.count(&game);
        if let (Some(file), Some(path), Some(text)) = (&mut record, &plan.args.record, &game.record)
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
    let is_whole = summary.pairs.iter().sum::<u64>() == plan.pairs();
    if is_whole { Ok(()) } else { Err(MatchError::Interrupted) }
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
