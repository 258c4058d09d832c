//! What a client needs to study a game without changing it.

use super::game::Session;
use super::problem::{Problem, SyntaxError};
use crate::games::{AnyMove, Hosted};
use crate::model::{NodeId, Outcome};
use crate::records::Moves;

impl<G: Hosted> Session<G> {
    /// Makes any moves that were added after the game's last node analysis, as `try` does.
    pub fn keep_end_at(&mut self, end: NodeId) {
        if self.tree().find(end.number()).is_some() && !self.record.is_result_at(end) {
            self.record.set_last_played(end, true);
        }
    }

    /// The moves that `variation` takes at the cursor, where the game may be over off the board.
    pub fn moves_to_try(&self) -> Vec<AnyMove> {
        if self.game.outcome().is_some() {
            return Vec::new();
        }
        self.game.legal_moves().into_iter().map(G::any_move).collect()
    }

    /// The one move that is written so at the cursor.
    pub fn read_move(&self, moves: &Moves) -> Result<AnyMove, Problem> {
        let [written] = &moves.parse::<G>()?[..] else {
            return Err(SyntaxError::NotOneMove.into());
        };
        Ok(G::any_move(self.game.resolve(written).map_err(Problem::game)?))
    }

    /// The line through a node, from the first move to its end; `None` if the node has gone.
    pub fn line_through(&self, id: NodeId) -> Option<Vec<(NodeId, AnyMove)>> {
        let tree = self.tree();
        let end = self.record.line_end(tree.find(id.number())?);
        let path = tree.path(NodeId::ROOT, end).into_iter();
        path.map(|id| Some((id, G::any_move(*tree.mv(id)?)))).collect()
    }

    /// Where these moves lead from the cursor, as far as the tree has them.
    pub fn node_after(&self, moves: &[AnyMove]) -> NodeId {
        let tree = self.tree();
        let mut node = self.record.cursor;
        for &mv in moves {
            let has_move = |&id: &NodeId| tree.mv(id).copied().map(G::any_move) == Some(mv);
            let Some(child) = tree.children(node).find(has_move) else { break };
            node = child;
        }
        node
    }

    /// How the game itself has ended, wherever the cursor is.
    pub fn final_outcome(&self) -> Option<Outcome> {
        let end = self.record.end();
        self.record.outcome_at(end, &self.record.game_at(end))
    }
}
