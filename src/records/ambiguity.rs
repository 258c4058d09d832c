//! Records often leave out which of two pieces moves, and let the rest of the game tell.

use super::transcript::Transcript;
use crate::games::{GameError, Hosted};
use crate::model::NodeId;

/// Looks ahead in one game's transcript, with a bound on all the work that it does.
pub struct Lookahead {
    moves_left: usize,
}

impl Default for Lookahead {
    fn default() -> Self {
        Self { moves_left: 1_000_000 }
    }
}

impl Lookahead {
    /// Of the moves that `error` says the node could be, the only one after which the rest of its
    /// line is legal. `game` stands before the node, and is left there.
    pub fn only_reading<G: Hosted>(
        &mut self,
        game: &mut G,
        transcript: &Transcript<G>,
        id: NodeId,
        error: &GameError,
    ) -> Option<G::Move> {
        let mut fitting = candidates::<G>(error);
        fitting.retain(|&mv| self.reaches_end(game, transcript, id, mv));
        (fitting.len() == 1 && self.moves_left > 0).then(|| fitting[0])
    }

    fn reaches_end<G: Hosted>(
        &mut self,
        game: &mut G,
        transcript: &Transcript<G>,
        id: NodeId,
        mv: G::Move,
    ) -> bool {
        let tree = &transcript.tree;
        let mut played = 0;
        let mut untried = vec![(id, mv)];
        let mut is_reached = false;
        while let Some((node, mv)) = untried.pop().filter(|_| self.moves_left > 0) {
            self.moves_left -= 1;
            while played > tree.ply(node) - tree.ply(id) {
                game.undo();
                played -= 1;
            }
            game.play(mv);
            played += 1;
            let Some(next) = tree.first_child(node) else {
                is_reached = true;
                break;
            };
            untried.extend(readings(game, transcript, next).into_iter().map(|mv| (next, mv)));
        }
        for _ in 0..played {
            game.undo();
        }
        is_reached
    }
}

fn candidates<G: Hosted>(error: &GameError) -> Vec<G::Move> {
    error.candidates().into_iter().filter_map(G::own_move).collect()
}

/// The legal moves that a node could be.
fn readings<G: Hosted>(game: &G, transcript: &Transcript<G>, id: NodeId) -> Vec<G::Move> {
    let written = transcript.parse(id, &mut Vec::new()).ok().filter(|_| game.outcome().is_none());
    let Some(written) = written else { return Vec::new() };
    game.resolve_recorded(&written)
        .map_or_else(|error| candidates::<G>(&error.into()), |mv| vec![mv])
}
