//! The referee of one game. The arena has no rules of its own.

use crate::games::{GameError, Hosted};
use crate::model::Outcome;
use crate::records::Record;

/// A record, and the position at its end.
#[derive(Clone)]
pub struct Referee<G: Hosted> {
    record: Record<G>,
    game: G,
}

impl<G: Hosted> Referee<G> {
    pub fn new(record: Record<G>) -> Self {
        Self { game: record.game_at(record.cursor), record }
    }

    /// A referee for a game with the same settings, from a position.
    pub fn set_up(&self, fen: &str) -> Result<Self, GameError> {
        let position = self.game.set_up(fen).map_err(Into::into)?;
        Ok(Self::new(self.record.restarted(Some(position))))
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.game.judge()
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: G::Move) {
        self.record.cursor = self.record.tree.add(self.record.cursor, mv);
        self.game.play(mv);
    }

    /// Plays a move if it is legal, in a game that is not over.
    pub fn try_play(&mut self, written: &G::Written) -> Result<(), GameError> {
        let mv = self.game.resolve(written).map_err(Into::into)?;
        self.play(mv);
        Ok(())
    }

    pub fn into_record(self) -> Record<G> {
        self.record
    }
}
