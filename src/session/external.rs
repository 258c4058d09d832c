//! Who thinks: another engine where one is given and takes the task, and otherwise our own.

use std::any::Any;
use std::sync::Arc;

use strum::{EnumString, IntoStaticStr, VariantNames};
use web_time::Instant;

use super::context::Context;
use super::event::{Aid, Event};
use super::game::Session;
use super::problem::Problem;
use super::think::{Task, search_info};
use crate::games::{Gomoku, Hosted, Xiangqi};
use crate::model::GameKind;
use crate::search::{
    Analyst, Decline, ExternalAnalyst, Failure, Limits, NoAnswer, Query, RatedLine, Rating,
};

type Slot<G> = Option<Arc<dyn ExternalAnalyst<G>>>;

/// The other engines that the command line has named. Clones share their processes.
#[derive(Clone, Default)]
pub struct ExternalEngines {
    pub gomoku: Slot<Gomoku>,
    pub xiangqi: Slot<Xiangqi>,
}

impl ExternalEngines {
    pub fn is_empty(&self) -> bool {
        self.gomoku.is_none() && self.xiangqi.is_none()
    }

    pub fn list(&self) -> Vec<NamedEngine> {
        fn named<G: Hosted>(slot: &Slot<G>) -> Option<NamedEngine> {
            Some(NamedEngine { game: G::KIND, name: slot.as_ref()?.name().clone() })
        }
        named(&self.gomoku).into_iter().chain(named(&self.xiangqi)).collect()
    }

    fn of<G: Hosted>(&self) -> Option<&dyn ExternalAnalyst<G>> {
        let slots: [&dyn Any; 2] = [&self.gomoku, &self.xiangqi];
        slots.into_iter().find_map(|slot| slot.downcast_ref::<Slot<G>>())?.as_deref()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedEngine {
    pub game: GameKind,
    pub name: Arc<str>,
}

/// The values of the option `analyst`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum AnalystKind {
    #[default]
    Builtin,
    External,
}

/// Who has thought, in a game that has another engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Thinker {
    /// With its name.
    External(Arc<str>),
    Builtin(Decline),
}

impl Thinker {
    pub fn name(&self) -> &str {
        match self {
            Self::External(name) => name,
            Self::Builtin(_) => "boardline",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{engine} {failure}: nothing has changed, and it is started again at the next request")]
pub struct ExternalError {
    pub engine: Arc<str>,
    pub failure: Failure,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// A move or lines to give now, after the word of who thinks.
    Answer,
    /// A score, to be told of later.
    Review,
}

pub(super) struct Thought<M> {
    /// The best line.
    pub line: RatedLine<M>,
    pub thinker: Option<Thinker>,
}

impl<G: Hosted> Session<G> {
    /// Ranks the task's moves, in the position at the cursor.
    pub(super) fn think(
        &mut self,
        task: Task<G::Move>,
        purpose: Purpose,
        context: &mut Context,
    ) -> Result<Thought<G::Move>, Problem> {
        let mut thinker = None;
        if let Some(engine) = context.external.and_then(ExternalEngines::of::<G>) {
            let name = engine.name().clone();
            match self.ask_external(engine, &task, purpose, context) {
                Ok(line) => {
                    self.aid.get_or_insert(Aid::Engine);
                    return Ok(Thought { line, thinker: Some(Thinker::External(name)) });
                }
                Err(NoAnswer::Failed(failure)) => {
                    return Err(Problem::External(ExternalError { engine: name, failure }.into()));
                }
                Err(NoAnswer::Declined(why)) => {
                    if purpose == Purpose::Answer {
                        context.sink.send(Event::Analyst(Thinker::Builtin(why)));
                    }
                    thinker = Some(Thinker::Builtin(why));
                }
            }
        }
        let best = self.consult(task, context, G::Analyst::analyse).lines.swap_remove(0);
        let rating = best.score.map(Rating::by::<G, G::Analyst>);
        Ok(Thought { line: RatedLine { moves: best.moves, rating }, thinker })
    }

    fn ask_external(
        &self,
        engine: &dyn ExternalAnalyst<G>,
        task: &Task<G::Move>,
        purpose: Purpose,
        context: &mut Context,
    ) -> Result<RatedLine<G::Move>, NoAnswer> {
        if task.limits.level.is_some_and(|level| level < Limits::TOP_LEVEL) {
            return Err(Decline::Level.into());
        }
        // The search for a mate is a proof, and ends when there is none. Another engine's need not.
        if task.limits.mate.is_some() {
            return Err(Decline::Request.into());
        }
        // It is named only once it has something to say, since it may yet decline.
        let mut introduction = None;
        if purpose == Purpose::Answer {
            introduction = Some(Event::Analyst(Thinker::External(engine.name().clone())));
        }
        let mut query = Query {
            moves: &task.moves,
            limits: task.limits,
            threads: context.threads,
            hash_mib: context.table.mib(),
            multipv: task.reported_lines.max(1),
            needs_score: purpose == Purpose::Review,
            lineage: context.table.lineage(),
            signals: context.signals,
            report: &mut |info, chance| {
                let Some(info) =
                    search_info(&self.game, info, chance, task.reported_lines, context.notation)
                else {
                    return;
                };
                if let Some(event) = introduction.take() {
                    context.sink.send(event);
                }
                context.sink.send(Event::Info(info));
            },
        };
        let best = engine.analyse(&self.game, &mut query)?;
        if let Some(event) = introduction {
            context.sink.send(event);
        }
        Ok(best)
    }

    /// Runs work that plays moves before another engine can fail, and takes them back if it does.
    #[inline]
    pub(super) fn all_or_nothing(
        &mut self,
        context: &mut Context,
        work: impl FnOnce(&mut Self, &mut Context) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        if context.external.and_then(ExternalEngines::of::<G>).is_none() {
            return work(self, context);
        }
        let before = (self.record.clone(), self.play.clone(), self.taken_back.clone(), self.aid);
        let times = self.play.clocks.as_ref().map(|clocks| clocks.left(Instant::now()));
        let result = work(self, context);
        if let Err(Problem::External(_)) = result {
            (self.record, self.play, self.taken_back, self.aid) = before;
            self.game = self.record.game_at(self.record.cursor);
            // No player pays for the wait.
            if let Some((clocks, times)) = self.play.clocks.as_mut().zip(times) {
                clocks.set(times, Instant::now());
            }
        }
        result
    }
}
