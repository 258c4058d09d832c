//! What the engine last said of the game.

use super::link::Link;
use crate::client::ask::Ask;
use crate::model::Side;
use crate::session::{GameInfo, Problem, State};

pub struct Snapshot {
    pub game: GameInfo,
    pub state: State,
}

impl Snapshot {
    pub fn take(link: &mut Link) -> Result<Self, Problem> {
        Ok(Self { game: link.game()?, state: link.state()? })
    }

    /// The side that the engine plays.
    pub fn engine_side(&self) -> Option<Side> {
        self.game.kind.side(self.game.opponent?)
    }

    pub fn is_over(&self) -> bool {
        self.state.over.is_some()
    }

    pub fn has_begun(&self) -> bool {
        self.state.ply > 0
    }
}
