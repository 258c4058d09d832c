//! A Snake match: each engine plays a seed alone, and their runs are compared.

use std::cmp::{Ordering, Reverse};

use super::bot::{SnakeBot, SnakeTurn};
use super::decision::{Decision, Termination};
use super::error::MatchError;
use super::plan::Plan;
use super::played::{Effort, Played, Run, match_tags};
use super::schedule::Worker;
use crate::external::{Answer, Fault, Halt, Process, Spec, Supervision};
use crate::games::snake::Config;
use crate::games::{AnyMove, Snake};
use crate::model::Side;
use crate::records::{self, Format, NewGame, Play, Record, RecordError, RecordRef, SavedGame};
use crate::session::{Moves, Session};

pub struct SnakeWorker<'a> {
    pub plan: &'a Plan<'a>,
    pub supervision: &'a Supervision,
    pub config: Config,
    /// The seed of game 0.
    pub first_seed: u64,
}

/// One engine's game of one seed.
struct Attempt {
    session: Session<Snake>,
    effort: Effort,
    /// Why the game ended, if the rules did not end it.
    cut_short: Option<Termination>,
}

impl Worker for SnakeWorker<'_> {
    fn play_pair(&mut self, pair: u64, report: &dyn Fn(Played)) -> Result<(), MatchError> {
        let play =
            NewGame { seed: Some(self.first_seed.wrapping_add(pair)), ..NewGame::of(self.config) }
                .play();
        let Some(first) = self.attempt(&self.plan.specs[0], &play)? else { return Ok(()) };
        let Some(second) = self.attempt(&self.plan.specs[1], &play)? else { return Ok(()) };
        let attempts = [first, second];
        let number = u128::from(pair) + 1;
        let mut record = String::new();
        if self.plan.args.record.is_some() {
            for (attempt, spec) in attempts.iter().zip(&self.plan.specs) {
                record += &attempt.export(number, spec)?;
            }
        }
        let runs = attempts.each_ref().map(Attempt::run);
        report(Played {
            pair,
            number,
            engines: [0, 1],
            decision: decide(runs, attempts.each_ref().map(Attempt::fault)),
            efforts: attempts.each_ref().map(|attempt| attempt.effort),
            runs: Some(runs),
            record,
        });
        Ok(())
    }
}

impl SnakeWorker<'_> {
    /// `None` if the match is stopped first.
    fn attempt(&self, spec: &Spec, play: &Play) -> Result<Option<Attempt>, MatchError> {
        let session = Session::new(Record::start(self.config, play.seed)?, play.clone());
        let mut attempt = Attempt { session, effort: Effort::default(), cut_short: None };
        match self.play_out(spec, &mut attempt) {
            Ok(()) => {}
            Err(Halt::Forfeit(fault)) => attempt.cut_short = Some(Termination::Forfeit(fault)),
            Err(Halt::Fatal(error)) => return Err(error.into()),
            Err(Halt::Stopped | Halt::Resignation) => return Ok(None),
        }
        Ok(Some(attempt))
    }

    fn play_out(&self, spec: &Spec, attempt: &mut Attempt) -> Result<(), Halt> {
        let Attempt { session, effort, cut_short } = attempt;
        let mut bot = SnakeBot::greet(Process::start(spec, self.supervision)?, spec, session)?;
        let mut clock = spec.limits.clock;
        let mut last = None;
        let mut steps_unfed = 0;
        while session.outcome().is_none() {
            if steps_unfed >= session.game().patience() {
                *cut_short = Some(Termination::Stalled);
                break;
            }
            if self.plan.args.adjudication.is_too_long(session.ply()) {
                *cut_short = Some(Termination::MaxPlies);
                break;
            }
            let allowed = spec.limits.allowed(clock, self.plan.args.margin);
            let Answer { choice, spent, info } =
                bot.think(&SnakeTurn { session, last, clock, allowed })?;
            let way = choice.unwrap_or(session.game().position().heading);
            let score = session.game().score();
            // Every step is legal in a game that goes on.
            let _ = session.add_variation(&Moves::Known(vec![AnyMove::Snake(way)]), &mut drop);
            steps_unfed = if session.game().score() == score { steps_unfed + 1 } else { 0 };
            last = Some(way);
            clock = clock.map(|clock| clock.after_move(spent));
            *effort += Effort::of(spent, &info);
        }
        bot.quit();
        Ok(())
    }
}

impl Attempt {
    fn run(&self) -> Run {
        Run { score: self.session.game().score().into(), steps: self.session.ply() as u64 }
    }

    fn fault(&self) -> Option<Fault> {
        match &self.cut_short {
            Some(Termination::Forfeit(fault)) => Some(fault.clone()),
            _ => None,
        }
    }

    /// The game as a native save, with a blank line after it.
    fn export(&self, number: u128, spec: &Spec) -> Result<String, RecordError> {
        let mut tags = match_tags(number);
        tags.add("Player", &spec.name);
        if let Some(termination) = &self.cut_short {
            tags.add("Termination", &termination.tag());
        }
        let mut game = self.session.record().clone();
        game.set_tags(tags);
        let exported = records::export(
            SavedGame {
                record: RecordRef::Snake(&game),
                play: &self.session.saved().settings().play(),
            },
            Format::Native,
        )?;
        Ok(format!("{}\n\n", exported.text.trim_end()))
    }
}

/// A forfeit loses. Otherwise the higher score wins, and then the fewer steps.
fn decide([first, second]: [Run; 2], faults: [Option<Fault>; 2]) -> Decision {
    let rank = |run: Run| (run.score, Reverse(run.steps));
    let margin = if first.score == second.score { Termination::Steps } else { Termination::Score };
    match faults {
        [Some(first), Some(second)] => {
            Decision::draw(Termination::DoubleForfeit([first, second].into()))
        }
        [Some(fault), None] => Decision::win(Side::Second, Termination::Forfeit(fault)),
        [None, Some(fault)] => Decision::win(Side::First, Termination::Forfeit(fault)),
        [None, None] => match rank(first).cmp(&rank(second)) {
            Ordering::Greater => Decision::win(Side::First, margin),
            Ordering::Less => Decision::win(Side::Second, margin),
            Ordering::Equal => Decision::draw(Termination::Tie),
        },
    }
}
