//! The network on a line of play. Moves are only noted until a score is asked for, as many
//! positions never need one.

use super::extract::{self, MotifRows};
use super::inputs::{self, BUCKETS, PLACEMENTS};
use super::lines::Lines;
use super::network::{self, LANES, MOTIF_LANES, Network, Row, Sums};
use super::policy::Reading;
use crate::games::xiangqi::rules::attack_map::AttackMap;
use crate::games::xiangqi::rules::piece::Piece;
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::Move;
use crate::model::{Side, simd};
use crate::search::Score;

/// No evaluation is further from zero.
pub const MAX_EVAL: Score = 9_000;
/// A side with nothing that can cross the river keeps one part in this of its advantage.
const NO_ATTACKERS_DIVISOR: Score = 16;

#[derive(Clone, Copy)]
struct Change {
    mv: Move,
    piece: Piece,
    captured: Option<Piece>,
}

/// A position on the line.
#[derive(Clone, Copy)]
struct Frame {
    /// `None` at the root.
    change: Option<Change>,
    /// For each side, the bucket that its sums were made with, once they are.
    summed: [Option<u16>; 2],
}

/// The placements' sums in a position, plain and mirrored.
#[derive(Clone)]
struct Summed {
    position: Position,
    views: [Row; 2],
}

pub struct Evaluator<'a> {
    network: &'a Network,
    steps: Vec<Frame>,
    /// By side, then by step: the placements' sums, plain and mirrored.
    sums: [Vec<[Row; 2]>; 2],
    /// By side, then by bucket: the last position whose sums could not be made from an earlier step's.
    entrances: [Vec<Option<Summed>>; 2],
    /// By step, as far as they have been needed.
    lines: Vec<Lines>,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network, root: &Position) -> Self {
        let steps = vec![Frame { change: None, summed: [None; 2] }];
        let mut evaluator = Self {
            network,
            steps,
            sums: Default::default(),
            entrances: [vec![None; BUCKETS], vec![None; BUCKETS]],
            lines: vec![Lines::of(root)],
        };
        evaluator.evaluate(root);
        evaluator
    }

    #[inline(always)]
    pub fn push(&mut self, mv: Move, piece: Piece, captured: Option<Piece>) {
        self.steps.push(Frame { change: Some(Change { mv, piece, captured }), summed: [None; 2] });
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.steps.pop();
        self.lines.truncate(self.steps.len());
    }

    /// The score for the side to move. `position` is the root with the pushed moves made.
    pub fn evaluate(&mut self, position: &Position) -> Score {
        simd::widest(
            #[inline(always)]
            || self.evaluate_portably(position),
        )
    }

    #[inline(always)]
    fn evaluate_portably(&mut self, position: &Position) -> Score {
        for side in Side::BOTH {
            self.catch_up(position, side);
        }
        self.catch_up_lines();
        let motifs = self.sum_motifs(position);
        let sums = |side: Side| Sums {
            views: &self.sums[side.index()][self.steps.len() - 1],
            motifs: &motifs[side.index()],
        };
        let mover = position.turn();
        let score = self.network.score(sums(mover), sums(!mover), network::phase(position));
        let leader = if score > 0 { mover } else { !mover };
        let can_win = position.attacking_pieces().meets(position.side(leader));
        (if can_win { score } else { score / NO_ATTACKERS_DIVISOR }).clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// What the policy makes of the same position. `enemy` has the other side's attacks.
    #[inline(always)]
    pub fn read_policy(&mut self, position: &Position, enemy: AttackMap) -> Reading<'_> {
        self.catch_up_lines();
        self.network.policy.read(position, &self.lines[self.steps.len() - 1], enemy)
    }

    /// Brings one side's sums up to the last step: from the last ones made, if their bucket holds.
    #[inline(always)]
    fn catch_up(&mut self, position: &Position, side: Side) {
        let buckets = inputs::buckets(position, side);
        let bucket = Some(buckets[0] as u16);
        let sums = &mut self.sums[side.index()];
        if sums.len() < self.steps.len() {
            sums.resize(self.steps.len(), [Row::ZERO; 2]);
        }
        let last = self.steps.len() - 1;
        let known = self.steps.iter().rposition(|step| step.summed[side.index()].is_some());
        let rows = &*self.network.rows;
        let Some(known) = known.filter(|&known| self.steps[known].summed[side.index()] == bucket)
        else {
            let entrance = self.entrances[side.index()][buckets[0] / PLACEMENTS]
                .get_or_insert_with(|| Summed::empty(position));
            entrance.turn_into(position, side, rows);
            sums[last] = entrance.views;
            self.steps[last].summed[side.index()] = bucket;
            return;
        };
        for index in known + 1..=last {
            let step = &mut self.steps[index];
            step.summed[side.index()] = bucket;
            let (Some(Change { mv, piece, captured }), [before, after, ..]) =
                (step.change, &mut sums[index - 1..])
            else {
                continue;
            };
            for view in 0..2 {
                let row = |piece, square| {
                    &rows[buckets[view] + inputs::placements(piece, square, side)[view]]
                };
                let from = row(piece, mv.from());
                let to = row(piece, mv.to());
                match captured {
                    None => update(&mut after[view], &before[view], to, [from]),
                    Some(victim) => {
                        update(&mut after[view], &before[view], to, [from, row(victim, mv.to())])
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn catch_up_lines(&mut self) {
        for index in self.lines.len()..self.steps.len() {
            self.lines.push(self.lines[index - 1]);
            let Some(Change { mv, piece, captured }) = self.steps[index].change else { continue };
            let lines = &mut self.lines[index];
            lines.toggle(piece, mv.from());
            lines.toggle(piece, mv.to());
            if let Some(victim) = captured {
                lines.toggle(victim, mv.to());
            }
        }
    }

    #[inline(always)]
    fn sum_motifs(&self, position: &Position) -> [[i16; MOTIF_LANES]; 2] {
        // Listing them first lets the sums stay in registers.
        let [reds, blacks] = &extract::motif_rows(position, &self.lines[self.steps.len() - 1]);
        let rows = &*self.network.rows;
        let mut red = [0; MOTIF_LANES];
        let mut black = [0; MOTIF_LANES];
        add_motifs(&mut red, &mut black, reds, rows);
        add_motifs(&mut black, &mut red, blacks, rows);
        [red, black]
    }
}

impl Summed {
    fn empty(like: &Position) -> Self {
        Self { position: Position::empty(like.turn(), like.rule()), views: [Row::ZERO; 2] }
    }

    /// Both positions are in the same bucket, so only the pieces in which they differ count.
    #[inline(always)]
    fn turn_into(&mut self, position: &Position, viewer: Side, rows: &[Row]) {
        let buckets = inputs::buckets(position, viewer);
        let changed = self.position.differences(position);
        let [Row(mut plain), Row(mut mirrored)] = self.views;
        for (source, sign) in [(&self.position, -1), (position, 1)] {
            for square in changed & source.occupied() {
                let Some(piece) = source.piece_at(square) else { continue };
                let placements = inputs::placements(piece, square, viewer);
                add(&mut plain, &rows[buckets[0] + placements[0]].0, sign);
                add(&mut mirrored, &rows[buckets[1] + placements[1]].0, sign);
            }
        }
        self.views = [Row(plain), Row(mirrored)];
        self.position.clone_from(position);
    }
}

#[inline(always)]
fn add_motifs(
    owner: &mut [i16; MOTIF_LANES],
    other: &mut [i16; MOTIF_LANES],
    motifs: &MotifRows,
    rows: &[Row],
) {
    for &row in motifs.rows() {
        let (owners, others) = rows[usize::from(row)].0.split_at(MOTIF_LANES);
        add(owner, owners, 1);
        add(other, others, 1);
    }
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [i16; N], weights: &[i16], sign: i16) {
    for (sum, &weight) in sum.iter_mut().zip(weights) {
        *sum = sum.wrapping_add(weight.wrapping_mul(sign));
    }
}

#[inline(always)]
fn update<const N: usize>(after: &mut Row, before: &Row, added: &Row, removed: [&Row; N]) {
    let mut sum = [0; LANES];
    for (lane, sum) in sum.iter_mut().enumerate() {
        *sum = before.0[lane].wrapping_add(added.0[lane]);
        for row in removed {
            *sum = sum.wrapping_sub(row.0[lane]);
        }
    }
    after.0 = sum;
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
                let lag = evaluator
                    .steps
                    .iter()
                    .rev()
                    .take_while(|step| step.summed[0].is_none())
                    .count();
                longest_lag = longest_lag.max(lag);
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
