//! `solve`: asking for a proof, and writing it into the tree.

use super::context::Context;
use super::event::{Event, Solved};
use super::game::{Session, notate_line};
use super::problem::{Feature, Problem};
use super::think::Task;
use crate::games::Hosted;
use crate::search::{Analyst, Limits, Method, Solution};

impl<G: Hosted> Session<G> {
    pub fn solve(
        &mut self,
        method: Method,
        annotate: bool,
        limits: Limits,
        context: &mut Context,
    ) -> Result<(), Problem> {
        if !G::KIND.has_two_sides() {
            return Err(Problem::Lacks(G::KIND, Feature::Solver));
        }
        self.check_thinking()?;
        self.check_playing()?;
        context.sink.thinking();
        let task = Task { moves: self.game.legal_moves(), limits, reported_lines: 1 };
        let solution: Solution<G::Move> = self
            .consult(task, context, |analyst, game, request| analyst.solve(game, method, request))
            .ok_or(Problem::Lacks(G::KIND, Feature::Method(method)))?;
        if annotate {
            let end = self.record.end();
            self.record.tree.graft(self.record.cursor, &solution.tree);
            if self.is_studied() && self.is_played() {
                self.keep_end_at(end);
            }
        }
        context.sink.send(Event::Solved(Solved {
            verdict: solution.verdict,
            moves: solution.winning_moves(),
            line: notate_line(&self.game, solution.tree.main_line().copied(), context.notation),
            is_shortest: solution.is_shortest,
        }));
        Ok(())
    }
}
