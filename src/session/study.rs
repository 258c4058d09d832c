//! What a client needs to study a game without changing it.

use super::event::NotatedMove;
use super::game::{Session, notate};
use crate::games::Hosted;
use crate::model::{NodeId, Notation, Outcome};

impl<G: Hosted> Session<G> {
    /// Makes any moves that were added after the game's last node analysis, as `try` does.
    pub fn keep_end_at(&mut self, end: NodeId) {
        if self.tree().find(end.number()).is_some() && !self.record.is_result_at(end) {
            self.record.set_last_played(end, true);
        }
    }

    /// The moves that `variation` takes at the cursor, where the game may be over off the board.
    pub fn moves_to_try(&self, notation: Notation) -> Vec<NotatedMove> {
        if self.game.outcome().is_some() {
            return Vec::new();
        }
        self.game.legal_moves().into_iter().map(|mv| notate(&self.game, mv, notation)).collect()
    }

    /// How the game itself has ended, wherever the cursor is.
    pub fn final_outcome(&self) -> Option<Outcome> {
        let end = self.record.end();
        self.record.outcome_at(end, &self.record.game_at(end))
    }
}
