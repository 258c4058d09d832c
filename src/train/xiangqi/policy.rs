//! A position's way through the floating-point policy, forward and back.

use std::cell::RefCell;

use arrayvec::ArrayVec;

use super::played::PlayedGame;
use super::samples;
use crate::games::xiangqi::eval::cues::{Scene, Term};
use crate::games::xiangqi::eval::inputs::{self, PLACEMENTS};
use crate::games::xiangqi::eval::lines::Lines;
use crate::games::xiangqi::eval::policy::{UNITS, VECTORS};
use crate::games::xiangqi::rules::attack_map::AttackMap;
use crate::games::xiangqi::rules::movegen::MAX_MOVES;
use crate::games::xiangqi::{Move, Position};
use crate::train::fit::Losses;
use crate::train::floats::{add, dot};

pub const FIRST_CUE: usize = VECTORS * UNITS;
/// One position in this many is learnt.
const SAMPLING: u64 = 7;
/// The cross-entropy does not mind a shift of all the logits, but the search's integers do. So the
/// logarithm of the odds' total is drawn towards zero, this strongly.
const ANCHOR: f32 = 0.01;

/// What the policy makes of one position.
pub struct Pass<'a> {
    position: &'a Position,
    scene: Scene<'a>,
    hidden: [[f32; UNITS]; 2],
    /// The quiet moves, with their logits.
    pub moves: ArrayVec<(Move, f32), MAX_MOVES>,
}

impl<'a> Pass<'a> {
    /// `weights` are the policy's alone.
    #[inline(always)]
    pub fn forward(weights: &[f32], position: &'a Position, lines: &'a Lines) -> Self {
        let vectors = weights.as_chunks::<UNITS>().0;
        let mut hidden = [[0.0; UNITS]; 2];
        for (view, vector) in placements(position) {
            add(&mut hidden[view], &vectors[vector], 1.0);
        }
        for unit in hidden.as_flattened_mut() {
            *unit = unit.max(0.0);
        }
        let enemy = AttackMap::of(position, !position.turn(), |_, _, _| {});
        let scene = Scene::new(position, lines, enemy);
        let mut moves = ArrayVec::new();
        for (from, piece) in position.placed().filter(|(_, piece)| piece.side == position.turn()) {
            let logit = scene.sums(
                piece,
                from,
                #[inline(always)]
                |term| match term {
                    Term::Cue(cue) => weights[FIRST_CUE + cue],
                    Term::Product { view, output } => {
                        dot(&hidden[view], &vectors[PLACEMENTS + output])
                    }
                },
            );
            for to in position.targets(piece, from) & !position.occupied() {
                moves.push((Move::new(from, to), logit(to)));
            }
        }
        Self { position, scene, hidden, moves }
    }

    /// Adds the gradient of the cross-entropy, where the quiet move `best` was played.
    #[inline(always)]
    pub fn backward(mut self, weights: &[f32], best: Move, gradient: &mut [f32]) -> Losses {
        let greatest = self.moves.iter().map(|&(_, logit)| logit).fold(f32::MIN, f32::max);
        let mut total = 0.0;
        for (_, odds) in &mut self.moves {
            *odds = (*odds - greatest).exp();
            total += *odds;
        }
        let pull = 1.0 + ANCHOR * (greatest + total.ln());
        let mut losses = Losses { policy_targets: 1.0, ..Losses::default() };
        let vectors = weights.as_chunks::<UNITS>().0;
        let (by_vectors, by_cues) = gradient.split_at_mut(FIRST_CUE);
        let by_vectors = by_vectors.as_chunks_mut::<UNITS>().0;
        let mut by_hidden = [[0.0; UNITS]; 2];
        for moves in self.moves.chunk_by(|(a, _), (b, _)| a.from() == b.from()) {
            // Each term counts as the bit of its place in the list, so a sum tells which it has.
            let terms = RefCell::new(ArrayVec::<Term, { u32::BITS as usize }>::new());
            let list = |term| {
                terms.borrow_mut().push(term);
                1_u32 << (terms.borrow().len() - 1)
            };
            let (first, _) = moves[0];
            let terms_of = self.scene.sums(self.position.mover(first), first.from(), list);
            let shared = terms.borrow().len();
            for &(mv, odds) in moves {
                let slope = pull * odds / total - f32::from(mv == best);
                if mv == best {
                    losses.policy = -f64::from(odds / total).ln();
                    losses.top_one = f64::from(odds == 1.0);
                }
                let bits = terms_of(mv.to());
                for (place, &term) in terms.borrow().iter().enumerate() {
                    let slope = if bits >> place & 1 == 1 { slope } else { 0.0 };
                    match term {
                        Term::Cue(cue) => by_cues[cue] += slope,
                        Term::Product { view, output } => {
                            add(&mut by_vectors[PLACEMENTS + output], &self.hidden[view], slope);
                            add(&mut by_hidden[view], &vectors[PLACEMENTS + output], slope);
                        }
                    }
                }
                terms.borrow_mut().truncate(shared);
            }
        }
        for (slope, &unit) in
            by_hidden.as_flattened_mut().iter_mut().zip(self.hidden.as_flattened())
        {
            *slope = if unit > 0.0 { *slope } else { 0.0 };
        }
        for (view, vector) in placements(self.position) {
            add(&mut by_vectors[vector], &by_hidden[view], 1.0);
        }
        losses
    }
}

/// Each piece's vector in each of the mover's views.
#[inline(always)]
fn placements(position: &Position) -> impl Iterator<Item = (usize, usize)> {
    position.placed().flat_map(|(square, piece)| {
        inputs::placements(piece, square, position.turn()).into_iter().enumerate()
    })
}

/// Learns the moves of a game. They are so many that a sample will do.
#[inline(always)]
pub fn learn(weights: &[f32], played: &PlayedGame, gradient: &mut [f32]) -> Losses {
    let mut losses = Losses::default();
    let mut position = played.start.position().clone();
    for &(mv, _) in &played.plies {
        if position.key().is_multiple_of(SAMPLING) && samples::is_quiet(&position, mv) {
            let lines = Lines::of(&position);
            losses += Pass::forward(weights, &position, &lines).backward(weights, mv, gradient);
        }
        position.make(mv);
    }
    losses
}
