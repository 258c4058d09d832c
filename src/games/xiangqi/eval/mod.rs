//! The evaluation: a small network over piece placements, kept up to date move by move, and motifs.

pub mod extract;
pub mod motifs;
pub mod network;

use super::rules::piece::Piece;
use super::rules::position::Position;
use super::rules::square::Move;
use crate::search::Score;
use crate::search::simd;
use network::{Network, Row};

/// No evaluation is further from zero.
pub const MAX_EVAL: Score = 9_000;
/// A side with nothing that can cross the river keeps one part in this of its advantage.
const NO_ATTACKERS_DIVISOR: Score = 16;
/// More than both sides' motifs: at most 15 threats, 6 freedoms, 5 lines and 8 others each.
const MAX_MOTIFS: usize = 128;

#[derive(Clone, Copy)]
struct Change {
    mv: Move,
    piece: Piece,
    captured: Option<Piece>,
}

/// Evaluates the positions along a line of play.
pub struct Evaluator<'a> {
    network: &'a Network,
    changes: Vec<Change>,
    /// The placements' sums at the root and after each change. They lag behind until a score is
    /// asked for, as many positions never need one.
    sums: Vec<[Row; 4]>,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network, root: &Position) -> Self {
        let mut views = [Row::ZERO; 4];
        for (square, piece) in root.placed() {
            for (view, input) in views.iter_mut().zip(network::placement_inputs(piece, square)) {
                *view = view.plus(&network.rows[input]);
            }
        }
        Self { network, changes: Vec::new(), sums: vec![views] }
    }

    #[inline(always)]
    pub fn push(&mut self, mv: Move, piece: Piece, captured: Option<Piece>) {
        self.changes.push(Change { mv, piece, captured });
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.changes.pop();
        self.sums.truncate(self.changes.len() + 1);
    }

    /// The score for the side to move. `position` is the root with the pushed moves made.
    pub fn evaluate(&mut self, position: &Position) -> Score {
        simd::fastest(
            #[inline(always)]
            || self.evaluate_portably(position),
        )
    }

    #[inline(always)]
    fn evaluate_portably(&mut self, position: &Position) -> Score {
        self.catch_up();
        let motifs = self.sum_motifs(position);
        let views = &self.sums[self.changes.len()];
        let mover = position.turn();
        let score = self.network.score(views, &motifs, mover, network::phase(position));
        let leader = if score > 0 { mover } else { !mover };
        let can_win = position.attacking_pieces().meets(position.side(leader));
        (if can_win { score } else { score / NO_ATTACKERS_DIVISOR }).clamp(-MAX_EVAL, MAX_EVAL)
    }

    #[inline(always)]
    fn catch_up(&mut self) {
        let rows = &*self.network.rows;
        for done in self.sums.len() - 1..self.changes.len() {
            let Change { mv, piece, captured } = self.changes[done];
            let from = network::placement_inputs(piece, mv.from());
            let to = network::placement_inputs(piece, mv.to());
            let mut views = self.sums[done];
            for view in 0..views.len() {
                views[view] = views[view].plus(&rows[to[view]]).minus(&rows[from[view]]);
            }
            if let Some(captured) = captured {
                let taken = network::placement_inputs(captured, mv.to());
                for view in 0..views.len() {
                    views[view] = views[view].minus(&rows[taken[view]]);
                }
            }
            self.sums.push(views);
        }
    }

    #[inline(always)]
    fn sum_motifs(&self, position: &Position) -> [Row; 2] {
        // Listing them first lets the sums stay in registers.
        let mut found = [0u16; MAX_MOTIFS];
        let mut count = 0;
        extract::each_motif(
            position,
            #[inline(always)]
            |owner, input| {
                found[count % MAX_MOTIFS] = network::motif_inputs(owner, input)[0] as u16;
                count += 1;
            },
        );
        let rows = &*self.network.rows;
        let mut red = Row::ZERO;
        let mut black = Row::ZERO;
        for &input in &found[..count] {
            red = red.plus(&rows[usize::from(input)]);
            black = black.plus(&rows[network::other_side(input.into())]);
        }
        [red, black]
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;
    use crate::games::xiangqi::rules::position::Rule;
    use crate::games::xiangqi::tests::{game, symmetries, wander};
    use crate::games::xiangqi::text::fen::START;
    use crate::model::{Game, GameText};

    fn fresh_score(position: &Position) -> Score {
        Evaluator::new(&Network::built_in(), position).evaluate(position)
    }

    #[test]
    fn updated_portable_and_fresh_scores_agree() {
        let network = Network::built_in();
        wander(Rule::Standard, 4, |game| {
            let mut position = game.position().clone();
            let mut evaluator = Evaluator::new(&network, &position);
            for mv in game.legal_moves() {
                let piece = position.mover(mv);
                let captured = position.make(mv);
                evaluator.push(mv, piece, captured);
                assert_eq!(evaluator.evaluate_portably(&position), fresh_score(&position));
                evaluator.pop();
                position.unmake(mv, captured);
            }
        });
    }

    /// The search asks for a score only now and then, so the sums catch up over many plies, and
    /// lines are taken back both above and below the last one that was summed.
    #[test]
    fn lazy_updates_over_many_plies_agree_with_a_fresh_evaluation() {
        let network = Network::built_in();
        let mut rng = Pcg64::seed_from_u64(1);
        let mut position = game(START, "").position().clone();
        let mut evaluator = Evaluator::new(&network, &position);
        let mut line = Vec::new();
        let mut longest_lag = 0;
        for _ in 0..2_000 {
            for _ in 0..rng.random_range(0..=12) {
                let Some(&mv) = position.legal_moves().choose(&mut rng) else { break };
                let piece = position.mover(mv);
                let captured = position.make(mv);
                evaluator.push(mv, piece, captured);
                line.push((mv, captured));
            }
            let kept = line.len().saturating_sub(rng.random_range(0..=12));
            for (mv, captured) in line.drain(kept..).rev() {
                position.unmake(mv, captured);
                evaluator.pop();
            }
            if rng.random_bool(0.5) {
                longest_lag = longest_lag.max(line.len() + 1 - evaluator.sums.len());
                assert_eq!(evaluator.evaluate(&position), fresh_score(&position));
            }
        }
        assert!(longest_lag >= 12);
    }

    #[test]
    fn mirroring_and_swapping_colours_change_nothing() {
        wander(Rule::Standard, 4, |game| {
            let scores = symmetries(&game.fen(), "").map(|(game, _)| fresh_score(game.position()));
            assert_eq!(scores, [scores[0]; 4], "{}", game.fen());
        });
    }

    #[test]
    fn the_start_is_even_and_a_chariot_decides() {
        assert!(fresh_score(game(START, "").position()).abs() < 100);
        assert!(fresh_score(game(&START.replacen('r', "1", 1), "").position()) > 400);
    }
}
