//! Looking for the stones that even out a game of Gomoku.

use super::context::Context;
use super::event::{BestMove, Event};
use super::game::{Session, notate};
use super::problem::Problem;
use super::think::{Go, Task};
use crate::games::gomoku::{self, Balance};
use crate::games::{Gomoku, Hosted};

impl Session<Gomoku> {
    /// A second stone is given as the expected answer to the first.
    pub fn balance(
        &mut self,
        balance: Balance,
        go: &Go,
        context: &mut Context,
    ) -> Result<(), Problem> {
        let moves = self.candidates(go)?;
        let task = Task { moves, limits: self.limits(go, false), reported_lines: 0 };
        context.sink.thinking();
        let analysis =
            self.consult(task, context, |_, game, request| gomoku::balance(game, balance, request));
        let best = notate(&self.game, analysis.best(), context.notation);
        let ponder = analysis.ponder().map(Gomoku::any_move);
        context.sink.send(Event::BestMove(BestMove { best, ponder }));
        Ok(())
    }
}
