//! `review`: grading each move of the current line.
//!
//! A search asks of each position what the best *other* move is worth. The move that was played is
//! worth what the next position is, so the line is judged from its end, and what the players found
//! later counts for the earlier moves. Each doubtful grade is then searched again, more deeply, and
//! each blunder a third time.
//!
//! Two engines' scores cannot be compared. Where the thinker changes from one position to the next,
//! the move between them is scored again, by the one that scored the other moves.

mod annotate;
mod kept;

use std::time::Duration;

use super::context::Context;
use super::event::{Accuracy, Event, Reviewed};
use super::external::{Purpose, Thinker, Thought};
use super::game::{Session, notate, notate_line};
use super::grade::{self, Grade};
use super::problem::Problem;
use super::remark::{Commentator, Harm, Remark};
use super::think::Task;
use crate::games::Hosted;
use crate::model::{Colour, GameResult, NodeId, Outcome, Seat};
use crate::search::score::{self, DRAW};
use crate::search::{Analyst, Decline, Limits, RatedLine, Rating, Score};

/// The most searches that a position gets.
const SEARCHES: u8 = 3;
/// Each search gets so many times the nodes and the time of the one before, or one more ply.
const GROWTH: u32 = 4;
/// An earlier search gets at least this, where the limits allow: less would miss simple wins.
const LEAST_NODES: u64 = 5_000;
const LEAST_TIME: Duration = Duration::from_millis(5);
/// A move that seems to lose this much is searched again, as it may lose more.
pub(super) const DOUBTFUL_LOSS: u8 = 3;
/// A win by the referee's ruling: above any evaluation, and yet no mate.
const RULING_WIN: Score = 20_000;

/// A position of the line.
struct Stage<M> {
    /// The node that its move leads to; `None` at the end of the line.
    next: Option<NodeId>,
    played: Option<M>,
    seat: Seat,
    /// The best of the other moves, if there is one.
    other: Option<RatedLine<M>>,
    thinker: Option<Thinker>,
    /// Those of the last search.
    limits: Limits,
    /// What its own thinker makes of the position after the move, for the mover.
    sequel: Option<Rating>,
    searches: u8,
}

impl<M> Stage<M> {
    fn new(next: Option<NodeId>, played: Option<M>, seat: Seat) -> Self {
        let limits = Limits::default();
        Self { next, played, seat, other: None, thinker: None, limits, sequel: None, searches: 0 }
    }

    /// `None` if there has been no search, or no choice of engines.
    fn is_external(&self) -> Option<bool> {
        Some(matches!(self.thinker.as_ref()?, Thinker::External(_)))
    }
}

/// What the searches so far say of a move.
#[derive(Clone, Copy)]
struct Judgement {
    score: Score,
    best_score: Score,
    chance: u8,
    loss: u8,
    grade: Grade,
    /// Whether it rests on two engines' scores, and so says nothing yet.
    is_mixed: bool,
}

impl Judgement {
    fn is_doubtful(&self) -> bool {
        self.loss >= DOUBTFUL_LOSS || self.grade.is_bad()
    }

    fn is_blunder(&self) -> bool {
        self.grade == Grade::Blunder
    }

    /// `None` unless the move was bad.
    fn remark(&self, by: Colour) -> Option<Remark> {
        let &Self { score, best_score, chance, loss, grade, .. } = self;
        let harm = if !grade.is_bad() {
            return None;
        } else if grade::allows_win(score, best_score) {
            Harm::AllowsWin
        } else if grade::misses_win(score, best_score) {
            Harm::MissesWin
        } else {
            Harm::Fall(chance + loss, chance)
        };
        Some(Remark { grade, by, harm })
    }
}

impl<G: Hosted> Session<G> {
    pub fn review(
        &mut self,
        annotate: Option<&dyn Commentator>,
        mut limits: Limits,
        context: &mut Context,
    ) -> Result<(), Problem> {
        self.check_thinking()?;
        if self.record.line_end(self.record.cursor) == NodeId::ROOT {
            return Err(Problem::NothingToReview);
        }
        if limits == Limits::default() {
            limits.nodes = Some(G::Analyst::REVIEW_NODES);
        }
        context.sink.thinking();
        let (mut stages, end) = self.stages();
        let mut wanted = vec![true; stages.len()];
        // A stop leaves the line's first moves with no search, and others with only the first.
        while wanted.contains(&true) && !context.signals.is_stopped() {
            let at_cursor = std::mem::replace(&mut self.game, end.clone());
            let searched = self
                .search_stages(&mut stages, &wanted, limits, context)
                .and_then(|()| self.unmix(&mut stages, &end, context));
            self.game = at_cursor;
            searched?;
            wanted = doubtful(&stages, &judge::<G>(&stages, &end));
        }
        let judgements = judge::<G>(&stages, &end);
        let is_stopped = wanted.contains(&true) || judgements.iter().any(|it| it.is_mixed);
        self.tell_review(&stages, &judgements, &end, is_stopped, context);
        if let Some(commentator) = annotate.filter(|_| !is_stopped) {
            self.annotate_review(&stages, &judgements, &end, commentator);
        }
        Ok(())
    }

    /// The positions of the current line, and the game at its end.
    fn stages(&self) -> (Vec<Stage<G::Move>>, G) {
        let tree = self.tree();
        let nodes = tree.path(NodeId::ROOT, self.record.line_end(self.record.cursor));
        let mut game = self.record.start.clone();
        let mut stages = Vec::new();
        for next in nodes.into_iter().map(Some).chain([None]) {
            let played = next.and_then(|id| tree.mv(id).copied());
            stages.push(Stage::new(next, played, game.to_act()));
            if let Some(mv) = played {
                game.play(mv);
            }
        }
        (stages, game)
    }

    /// Searches the `wanted` stages, from the last to the first, as it takes back the game's moves.
    fn search_stages(
        &mut self,
        stages: &mut [Stage<G::Move>],
        wanted: &[bool],
        limits: Limits,
        context: &mut Context,
    ) -> Result<(), Problem> {
        let count = stages.len();
        let mut done = stages.iter().map(|stage| usize::from(stage.searches)).sum();
        let total = done + wanted.iter().filter(|&&is_wanted| is_wanted).count();
        for (ply, stage) in stages.iter_mut().enumerate().rev() {
            if ply + 1 < count {
                self.game.undo();
            }
            if !wanted[ply] {
                continue;
            }
            let mut moves = self.game.legal_moves();
            moves.retain(|&mv| Some(mv) != stage.played);
            if !moves.is_empty() {
                let limits = share(limits, stage.searches);
                let task = Task { moves, limits, reported_lines: 0 };
                let thought = self.think(task, Purpose::Review, context)?;
                if context.signals.is_stopped() {
                    break;
                }
                stage.other = Some(thought.line);
                stage.thinker = thought.thinker;
                stage.limits = limits;
                stage.sequel = None;
            }
            stage.searches += 1;
            // A deeper look at an empty board would only keep the other engine waiting.
            let is_usual_start = ply == 0 && !self.record.is_set_up;
            if is_usual_start && stage.thinker == Some(Thinker::Builtin(Decline::Position)) {
                stage.searches = SEARCHES;
            }
            done += 1;
            context.sink.progress(done, total);
        }
        Ok(())
    }

    /// Has each move that two engines have scored scored by one: the other engine if it takes both
    /// positions, and otherwise our own.
    fn unmix(
        &mut self,
        stages: &mut [Stage<G::Move>],
        end: &G,
        context: &mut Context,
    ) -> Result<(), Problem> {
        while !context.signals.is_stopped()
            && let Some(ply) = judge::<G>(stages, end).iter().rposition(|it| it.is_mixed)
        {
            let stage = &mut stages[ply];
            self.game = self.record.game_at(stage.next.expect("a judgement is of a move"));
            let is_external = stage.is_external() == Some(true);
            let sequel = self.weigh(None, stage.limits, is_external, context)?;
            let rating = sequel.line.rating.unwrap_or(Rating::by::<G, G::Analyst>(DRAW));
            let rating =
                if self.game.to_act() == stage.seat { rating } else { rating.of_opponent() };
            let mut other = None;
            if matches!(sequel.thinker, Some(Thinker::Builtin(_))) {
                self.game.undo();
                other = Some(self.weigh(stage.played, stage.limits, false, context)?.line);
            }
            if context.signals.is_stopped() {
                break;
            }
            if other.is_some() {
                (stage.other, stage.thinker) = (other, sequel.thinker);
            }
            stage.sequel = Some(rating);
        }
        Ok(())
    }

    /// Finds the best move but for `left_out`, by our own engine unless it `may_be_external`.
    fn weigh(
        &mut self,
        left_out: Option<G::Move>,
        limits: Limits,
        may_be_external: bool,
        context: &mut Context,
    ) -> Result<Thought<G::Move>, Problem> {
        let mut moves = self.game.legal_moves();
        moves.retain(|&mv| Some(mv) != left_out);
        let external = context.external;
        context.external = external.filter(|_| may_be_external);
        let thought =
            self.think(Task { moves, limits, reported_lines: 0 }, Purpose::Review, context);
        context.external = external;
        thought
    }

    fn tell_review(
        &self,
        stages: &[Stage<G::Move>],
        judgements: &[Judgement],
        end: &G,
        is_stopped: bool,
        context: &mut Context,
    ) {
        let mut game = self.record.start.clone();
        let mut named = None;
        let mut by_side: [Vec<Judgement>; 2] = Default::default();
        for (index, (stage, &judgement)) in stages.iter().zip(judgements).enumerate() {
            let (Some(node), Some(played)) = (stage.next, stage.played) else { break };
            if stage.searches > 0 && !judgement.is_mixed {
                if let Some(thinker) = &stage.thinker
                    && named.replace(thinker) != Some(thinker)
                {
                    context.sink.send(Event::Analyst(thinker.clone()));
                }
                let Judgement { score, best_score, chance, loss, grade, .. } = judgement;
                let other = stage.other.as_ref().filter(|_| grade != Grade::Best);
                let moves = other.map_or(vec![played], |line| line.moves.to_vec());
                let line = notate_line(&game, moves, context.notation);
                by_side[end.side(stage.seat).index()].push(judgement);
                context.sink.send(Event::Reviewed(Box::new(Reviewed {
                    node,
                    ply: index + 1,
                    mv: notate(&game, played, context.notation),
                    by: G::KIND.colour(end.side(stage.seat)),
                    score: Some(score),
                    best_score: Some(best_score),
                    chance,
                    loss,
                    best: line[0].clone(),
                    line,
                    grade,
                })));
            }
            game.play(played);
        }
        for (colour, moves) in G::KIND.colours().into_iter().flatten().zip(by_side) {
            if moves.is_empty() && !is_stopped {
                continue;
            }
            let count = |grade| moves.iter().filter(|judgement| judgement.grade == grade).count();
            let losses: Vec<u8> = moves.iter().map(|judgement| judgement.loss).collect();
            context.sink.send(Event::Accuracy(Accuracy {
                colour,
                percent: grade::accuracy(&losses),
                inaccuracies: count(Grade::Inaccuracy),
                mistakes: count(Grade::Mistake),
                blunders: count(Grade::Blunder),
                is_stopped,
            }));
        }
    }
}

/// The part of the review's limits for a position that has had so many `searches`.
fn share(limits: Limits, searches: u8) -> Limits {
    let later = SEARCHES - 1 - searches;
    let divisor = GROWTH.pow(later.into());
    Limits {
        depth: limits.depth.map(|depth| (depth - i32::from(later)).max(1)),
        nodes: limits.nodes.map(|nodes| nodes.div_ceil(divisor.into()).max(LEAST_NODES).min(nodes)),
        movetime: limits.movetime.map(|time| (time / divisor).max(LEAST_TIME).min(time)),
        ..limits
    }
}

/// The stages that need another search. Each bears on the grade of its own move, and of the one
/// that led to it.
fn doubtful<M>(stages: &[Stage<M>], judgements: &[Judgement]) -> Vec<bool> {
    let is_wanted = |(ply, stage): (usize, &Stage<M>)| {
        let own = judgements.get(ply);
        let before = ply.checked_sub(1).map(|ply| &judgements[ply]);
        match stage.searches {
            0 => true,
            1 => own.into_iter().chain(before).any(Judgement::is_doubtful),
            SEARCHES.. => false,
            // What is proved needs no confirming.
            _ => {
                own.is_some_and(|it| it.is_blunder() && !score::is_decisive(it.best_score))
                    || before.is_some_and(|it| it.is_blunder() && !score::is_decisive(it.score))
            }
        }
    };
    stages.iter().enumerate().map(is_wanted).collect()
}

/// Judges each move, by backing the scores up from the end of the line.
fn judge<G: Hosted>(stages: &[Stage<G::Move>], end: &G) -> Vec<Judgement> {
    let other_rating = |stage: &Stage<G::Move>| stage.other.as_ref()?.rating;
    let Some((last, earlier)) = stages.split_last() else { return Vec::new() };
    let mut value = match (end.judge(), other_rating(last)) {
        (Some(outcome), _) => Rating::by::<G, G::Analyst>(final_score(end, outcome)),
        (None, Some(rating)) => rating,
        (None, None) => Rating::by::<G, G::Analyst>(DRAW),
    };
    let mut seat = last.seat;
    let mut is_external = last.is_external().filter(|_| end.judge().is_none());
    let mut judgements = Vec::new();
    for stage in earlier.iter().rev() {
        let mut played = if stage.seat == seat { value } else { value.of_opponent() };
        // A forced win is the same to every engine.
        let changes_engine = !score::is_decisive(value.score)
            && stage.is_external().zip(is_external).is_some_and(|(own, next)| own != next);
        if changes_engine {
            played = stage.sequel.unwrap_or(played);
        }
        played.score = score::to_root(played.score, 1);
        let best = other_rating(stage).filter(|other| other.beats(played)).unwrap_or(played);
        let chance = played.chance.percent();
        let loss = best.chance.percent() - chance;
        let grade = Grade::of(played.score, best.score, loss);
        judgements.push(Judgement {
            score: played.score,
            best_score: best.score,
            chance,
            loss,
            grade,
            is_mixed: changes_engine && stage.sequel.is_none(),
        });
        is_external = stage.is_external().or(is_external);
        value = best;
        seat = stage.seat;
    }
    judgements.reverse();
    judgements
}

/// The score of a game that is over, for the player who would act next.
fn final_score<G: Hosted>(game: &G, outcome: Outcome) -> Score {
    let GameResult::Win(winner) = outcome.result else { return DRAW };
    let size = if game.outcome().is_some() { score::win_in(0) } else { RULING_WIN };
    if game.seat(winner) == game.to_act() { size } else { -size }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_grow_to_the_limit_and_start_no_smaller_than_is_useful() {
        let sizes = |nodes| {
            let limits = Limits { nodes: Some(nodes), ..Limits::default() };
            [0, 1, 2].map(|searches| share(limits, searches).nodes.unwrap())
        };
        assert_eq!(sizes(160_000), [10_000, 40_000, 160_000]);
        assert_eq!(sizes(40_000), [5_000, 10_000, 40_000]);
        assert_eq!(sizes(100), [100; 3]);
    }

    #[test]
    fn only_the_unproved_scores_of_a_blunder_get_a_third_search() {
        let third_searches = |score, best_score, grade| {
            let stage = || Stage::<()> { searches: 2, ..Stage::new(None, None, Seat::First) };
            let judgement =
                Judgement { score, best_score, chance: 0, loss: 50, grade, is_mixed: false };
            doubtful(&[stage(), stage()], &[judgement])
        };
        assert_eq!(third_searches(-300, 0, Grade::Blunder), [true, true]);
        assert_eq!(third_searches(-score::win_in(4), 0, Grade::Blunder), [true, false]);
        assert_eq!(third_searches(0, score::win_in(3), Grade::Blunder), [false, true]);
        assert_eq!(third_searches(-100, 0, Grade::Mistake), [false, false]);
    }
}
