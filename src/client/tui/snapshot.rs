//! What the engine last said of the game.

use std::time::{Duration, Instant};

use crate::client::ask::Ask;
use crate::client::players;
use crate::games::View;
use crate::games::gomoku::OpeningView;
use crate::model::{Seat, Side};
use crate::protocol::Engine;
use crate::records::NewGame;
use crate::session::{Problem, State};

pub struct Snapshot {
    pub game: NewGame,
    pub state: State,
    taken_at: Instant,
}

impl Snapshot {
    pub fn take(engine: &mut Engine) -> Result<Self, Problem> {
        Ok(Self { game: engine.game()?, state: engine.state()?, taken_at: Instant::now() })
    }

    pub fn is_over(&self) -> bool {
        self.state.over.is_some()
    }

    pub fn has_begun(&self) -> bool {
        self.state.ply > 0 || !self.state.next.is_empty()
    }

    /// The opening rule, while it has a say.
    pub fn opening(&self) -> Option<&OpeningView> {
        let View::Gomoku(view) = &self.state.view else { return None };
        view.opening.as_ref().filter(|opening| opening.step.is_some())
    }

    /// The side of the player who makes the next move or decision.
    pub fn acting_side(&self) -> Side {
        players::actor(&self.state)
    }

    /// The player who has `side` now.
    pub fn seat(&self, side: Side) -> Seat {
        self.state.seats[side.index()]
    }

    /// The side that the engine has now.
    pub fn engine_side(&self) -> Option<Side> {
        players::side(&self.state, self.state.engine)
    }

    /// The time that a side has left by now, and whether its clock runs.
    pub fn clock(&self, side: Side) -> Option<(Duration, bool)> {
        let left = self.state.clocks?[self.seat(side).index()];
        let is_running = players::side(&self.state, self.state.running) == Some(side);
        let spent = if is_running { self.taken_at.elapsed() } else { Duration::ZERO };
        Some((left.saturating_sub(spent), is_running))
    }

    /// Whether it is time to ask the engine to rule on a clock.
    pub fn has_flag_fallen(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.clock(side) == Some((Duration::ZERO, true)))
    }
}
