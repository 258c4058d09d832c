//! Playing a match: workers play on their own threads, and this one keeps the score.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::error::MatchError;
use super::files::Appender;
use super::log::Log;
use super::plan::Plan;
use super::played::Played;
use super::report::Progress;
use super::summary::Summary;
use crate::external::Supervision;

pub trait Worker {
    /// Plays an opening with both colours, or a seed with both engines, unless the match is
    /// stopped first.
    fn play_pair(&mut self, pair: u64, report: &dyn Fn(Played)) -> Result<(), MatchError>;
}

/// What a worker sends.
type Report = Result<Played, MatchError>;

/// Counts each game in `summary` as it ends.
pub fn play<W: Worker>(
    plan: &Plan,
    supervision: &Supervision,
    log: Option<&Log>,
    new_worker: impl Fn() -> W + Sync,
    summary: &mut Summary,
) -> Result<(), MatchError> {
    let record = plan.args.record.as_deref().map(Appender::open).transpose()?;
    let progress = Progress::new(plan.games(), plan.args.quiet);
    let mut scorer = Scorer { plan, log, record, progress, summary };
    let taken = &AtomicU64::new(0);
    let new_worker = &new_worker;
    let outcome = thread::scope(|scope| {
        let (sender, reports) = mpsc::channel();
        for _ in (0..plan.pairs()).take(plan.args.concurrency.get()) {
            let sender = sender.clone();
            let work = move || work(new_worker(), plan, supervision, taken, &sender);
            if let Err(error) = thread::Builder::new().spawn_scoped(scope, work) {
                supervision.stop();
                return Err(MatchError::Thread(error));
            }
        }
        drop(sender);
        let outcome = scorer.keep_score(&reports);
        supervision.stop();
        outcome
    });
    scorer.warn_of_log();
    outcome
}

/// Plays the pairs that no other worker has taken.
fn work(
    mut worker: impl Worker,
    plan: &Plan,
    supervision: &Supervision,
    taken: &AtomicU64,
    reports: &Sender<Report>,
) {
    // Nobody listens once the match has been decided.
    let send = |report| drop(reports.send(report));
    while !supervision.is_stopped() {
        let pair = plan.range.start.saturating_add(taken.fetch_add(1, Ordering::Relaxed));
        if pair >= plan.range.end {
            break;
        }
        if let Err(error) = worker.play_pair(pair, &|game| send(Ok(game))) {
            send(Err(error));
            break;
        }
    }
}

struct Scorer<'a> {
    plan: &'a Plan<'a>,
    log: Option<&'a Log>,
    record: Option<Appender>,
    progress: Progress,
    summary: &'a mut Summary,
}

impl Scorer<'_> {
    /// Records and counts games until the workers end or the test is decided.
    fn keep_score(&mut self, reports: &Receiver<Report>) -> Result<(), MatchError> {
        for game in reports {
            let game = game?;
            if let Some(file) = &mut self.record {
                file.append(&game.record)?;
            }
            self.summary.count(&game);
            self.progress.show(&game, self.summary);
            self.warn_of_log();
            if self.summary.standing().is_some_and(|standing| standing.accepted.is_some()) {
                return Ok(());
            }
        }
        let is_whole = self.summary.pairs.iter().sum::<u64>() == self.plan.pairs();
        if is_whole { Ok(()) } else { Err(MatchError::Interrupted) }
    }

    fn warn_of_log(&self) {
        let Some(log) = self.log else { return };
        for warning in log.take_warnings() {
            self.progress.say(&format!("warning: {warning}"));
        }
    }
}
