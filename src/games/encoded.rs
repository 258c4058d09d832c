//! A game as numbers, for programs that learn. `docs/python.md` has each encoding, and trained
//! models depend on every detail of them.

use super::hosted::Hosted;
use crate::model::Side;

/// Moves as actions, which are small numbers, and positions as arrays of bytes.
pub trait Encoded: Hosted {
    /// Every action is below this. It depends on the config alone.
    fn action_count(&self) -> usize;

    /// The action of a move that is about to be played. Each of the `legal_moves` has one.
    fn encode(&self, mv: Self::Move) -> Option<usize>;

    /// The move that an action stands for now, legal or not; `None` from `action_count` up.
    fn decode(&self, action: usize) -> Option<Self::Move>;

    /// Whether a move that was decoded is legal, in a game that goes on.
    fn is_legal(&self, mv: Self::Move) -> bool {
        self.resolve(&mv.into()).is_ok()
    }

    /// The actions of the `legal_moves`, in their order.
    fn visit_actions(&self, visit: impl FnMut(usize)) {
        self.legal_moves().into_iter().filter_map(|mv| self.encode(mv)).for_each(visit);
    }

    /// Whether the legal actions are in rising order and, until the game ends, each move only takes
    /// its own from among them.
    fn spends_actions(&self) -> bool {
        false
    }

    /// Sets the actions to choose from, in a game that goes on. `mask` comes all false.
    fn write_mask(&self, mask: &mut [bool]) {
        self.visit_actions(|action| mask[action] = true);
    }

    /// It depends on the config alone.
    fn observation_shape(&self) -> Vec<usize>;

    /// The position as `viewer` sees it. `cells` comes all zero.
    fn write_observation(&self, viewer: Side, cells: &mut [u8]);

    /// Becomes a new game like `start`, with this seed for its chance.
    fn start_again(&mut self, start: &Self, _seed: u64) {
        self.clone_from(start);
    }

    /// In a game that may never end, keeps the history from growing without bound.
    fn trim_history(&mut self) {}
}
