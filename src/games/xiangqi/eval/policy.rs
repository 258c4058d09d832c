//! The policy: how likely each quiet move is to be the best, as a logit.
//!
//! The pieces' placements are summed into a few hidden units, in the mover's plain and mirrored
//! views. A move's logit is the units' product with an output for each of its ends, and a weight
//! for each of its cues. Every weight is in `NAT`ths.

use arrayvec::ArrayVec;

use super::cues::{CUES, OUTPUTS, Scene, Term};
use super::inputs::{self, PLACEMENTS};
use super::lines::Lines;
use crate::games::xiangqi::rules::attack_map::AttackMap;
use crate::games::xiangqi::rules::movegen::MAX_MOVES;
use crate::games::xiangqi::rules::piece::Piece;
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{Move, Square};
use crate::model::simd;

pub const UNITS: usize = 32;
/// A vector of `UNITS` weights for each placement, and then for each output. The cues' weights follow.
pub const VECTORS: usize = PLACEMENTS + OUTPUTS;
pub const WEIGHTS: usize = VECTORS * UNITS + CUES;
/// A move whose logit is greater by this is e times as likely.
pub const NAT: i32 = 256;

#[repr(C, align(64))]
pub struct Policy {
    vectors: [[i16; UNITS]; VECTORS],
    cues: [i16; CUES],
}

impl Policy {
    /// Takes the first `WEIGHTS` of `weights`.
    pub fn new(weights: impl IntoIterator<Item = i16>) -> Box<Self> {
        let mut policy = Box::new(Self { vectors: [[0; UNITS]; VECTORS], cues: [0; CUES] });
        let Self { vectors, cues } = &mut *policy;
        for (place, weight) in vectors.as_flattened_mut().iter_mut().chain(cues).zip(weights) {
            *place = weight;
        }
        policy
    }

    /// `enemy` has the attacks of the side that is not to move.
    #[inline(always)]
    pub fn read<'a>(
        &'a self,
        position: &Position,
        lines: &'a Lines,
        enemy: AttackMap,
    ) -> Reading<'a> {
        let (mut plain, mut mirrored) = ([0_i16; UNITS], [0_i16; UNITS]);
        for (square, piece) in position.placed() {
            let placements = inputs::placements(piece, square, position.turn());
            let [first, second] = [&self.vectors[placements[0]], &self.vectors[placements[1]]];
            for unit in 0..UNITS {
                plain[unit] = plain[unit].wrapping_add(first[unit]);
                mirrored[unit] = mirrored[unit].wrapping_add(second[unit]);
            }
        }
        let mut hidden = [plain, mirrored];
        for unit in hidden.as_flattened_mut() {
            *unit = (*unit).max(0);
        }
        Reading { policy: self, hidden, scene: Scene::new(position, lines, enemy) }
    }

    /// Of all the quiet moves, safe for the general or not.
    pub fn logits(&self, position: &Position) -> Logits {
        let lines = Lines::of(position);
        let enemy = AttackMap::of(position, !position.turn(), |_, _, _| {});
        let reading = self.read(position, &lines, enemy);
        let mut logits = Logits::new();
        for (from, piece) in position.placed().filter(|(_, piece)| piece.side == position.turn()) {
            let logit = reading.logits_of(piece, from);
            for to in position.targets(piece, from) & !position.occupied() {
                logits.add(Move::new(from, to), logit(to));
            }
        }
        logits
    }
}

/// What the policy makes of one position.
pub struct Reading<'a> {
    policy: &'a Policy,
    hidden: [[i16; UNITS]; 2],
    scene: Scene<'a>,
}

impl Reading<'_> {
    /// The logit of each quiet move of `piece` from `from`, by where it ends.
    #[inline(always)]
    pub fn logits_of(&self, piece: Piece, from: Square) -> impl Fn(Square) -> i16 {
        let Policy { vectors, cues } = self.policy;
        let sums = self.scene.sums(
            piece,
            from,
            #[inline(always)]
            |term| match term {
                Term::Cue(cue) => i32::from(cues[cue]),
                Term::Product { view, output } => {
                    simd::dot(&self.hidden[view], &vectors[PLACEMENTS + output]) >> NAT.ilog2()
                }
            },
        );
        #[inline(always)]
        move |to| sums(to).clamp(i16::MIN.into(), i16::MAX.into()) as i16
    }
}

/// Some moves of one position, with their logits.
pub struct Logits {
    /// Each move's code above its logit.
    entries: ArrayVec<u32, MAX_MOVES>,
    best: i16,
}

impl Logits {
    #[inline(always)]
    pub fn new() -> Self {
        Self { entries: ArrayVec::new(), best: i16::MIN }
    }

    #[inline(always)]
    pub fn add(&mut self, mv: Move, logit: i16) {
        self.entries.push(u32::from(mv.code()) << 16 | u32::from(logit as u16));
        self.best = self.best.max(logit);
    }

    /// How far a move's logit is below the best; `None` if it is not one of them.
    #[inline(always)]
    pub fn gap(&self, mv: Move) -> Option<i32> {
        // With no early exit, the entries are compared a vector at a time.
        let mut found = 0;
        for &entry in &self.entries {
            found |= if entry >> 16 == u32::from(mv.code()) { entry } else { 0 };
        }
        if found == 0 { None } else { Some(i32::from(self.best) - i32::from(found as i16)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::xiangqi::eval::network::Network;
    use crate::games::xiangqi::rules::position::Rule;
    use crate::games::xiangqi::tests::{game, wander};
    use crate::model::Game;

    #[test]
    fn every_quiet_move_has_a_gap_and_no_capture_has() {
        let policy = &Network::built_in().policy;
        wander(Rule::Standard, 4, |game| {
            let logits = policy.logits(game.position());
            for mv in game.legal_moves() {
                let is_quiet = game.position().piece_at(mv.to()).is_none();
                assert_eq!(logits.gap(mv).is_some_and(|gap| gap >= 0), is_quiet, "{mv}");
            }
        });
    }

    #[test]
    fn both_colours_would_move_a_chariot_that_a_soldier_attacks() {
        let policy = &Network::built_in().policy;
        for (fen, chariot) in [
            ("1nbakabnr/9/1c5c1/p3p1p1p/2p6/2R6/P3P1P1P/1C5C1/9/1NBAKABN1 w", Square::new(2, 4)),
            ("1nbakabn1/9/1c5c1/p3p1p1p/2r6/2P6/P3P1P1P/1C5C1/9/1NBAKABNR b", Square::new(2, 5)),
        ] {
            let game = game(fen, "");
            let logits = policy.logits(game.position());
            let likeliest = game.legal_moves().into_iter().find(|&mv| logits.gap(mv) == Some(0));
            assert_eq!(likeliest.map(Move::from), Some(chariot));
        }
    }
}
