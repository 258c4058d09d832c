//! The limit `random`: a move by chance, with no search.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;

use super::event::Aid;
use super::game::Session;
use crate::games::Hosted;

impl<G: Hosted> Session<G> {
    /// Any legal move; a safe one while there is any.
    pub(super) fn random_move(&mut self) -> Option<G::Move> {
        let mut dice = self.dice();
        self.game.random_move(&mut dice)
    }

    /// As `random_move`, among these.
    pub(super) fn random_move_among(&mut self, mut moves: Vec<G::Move>) -> Option<G::Move> {
        if let Some(safe) = self.game.safe_moves()
            && moves.iter().any(|mv| safe.contains(mv))
        {
            moves.retain(|mv| safe.contains(mv));
        }
        moves.choose(&mut self.dice()).copied()
    }

    /// They fall by the seed and the ply alone, so `go` names the move that `auto` would play.
    fn dice(&mut self) -> Pcg32 {
        self.aid.get_or_insert(Aid::Engine);
        Pcg32::seed_from_u64(self.ply_seed())
    }
}
