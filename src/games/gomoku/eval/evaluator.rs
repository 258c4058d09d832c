//! The network on a position that changes. Moves are only noted until a value is asked for.

use super::codes::{Codes, Views};
use super::head::{self, CHANNELS, HIDDEN, INPUT_SCALE, INPUTS, VALUE_HIDDEN, layer, relu};
use super::network::{FEATURE_SCALE, Network, ROWS, SCORE_SCALE};
use crate::games::gomoku::rules::board::Board;
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::point_set::PointSet;
use crate::model::Side;
use crate::search::Score;
use crate::search::simd;

/// A move that is twice as likely as another has a logit this much higher.
pub const LOGIT: i32 = 64;
/// A feature is the sum of four bytes, so it can be shifted this far within 16 bits.
const FEATURE_HEADROOM: u32 = 6;
/// A logit is summed with this many more bits than it ends with.
const FINE_BITS: u32 = 1;
/// The fixed-point scale of the weights that turn a point's features into a logit.
const POLICY_SCALE: i32 = 1 << (16 - FEATURE_HEADROOM + FINE_BITS);
/// Floats of this size are whole numbers one apart, so adding it rounds.
pub const ROUNDER: f32 = (3 << 22) as f32;
const LARGEST_EVALUATION: f32 = 5_000.0;

/// Features summed over the empty points, as Black sees them and as White does.
type Sums = [[i32; CHANNELS]; 2];

#[derive(Clone)]
pub struct Evaluator<'a> {
    network: &'a Network,
    /// The board and its codes after as many of `moves` as there are later `sums`.
    board: Board,
    codes: Codes,
    moves: Vec<(Point, Side)>,
    sums: Vec<Sums>,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network, board: &Board) -> Self {
        Self {
            network,
            board: Board::new(*board.rules()),
            codes: Codes::blank(board),
            moves: board.stones().collect(),
            // Points that see no stone have no features.
            sums: vec![[[0; CHANNELS]; 2]],
        }
    }

    #[inline]
    pub fn play(&mut self, point: Point, side: Side) {
        self.moves.push((point, side));
    }

    #[inline]
    pub fn undo(&mut self) {
        if let Some((point, side)) = self.moves.pop()
            && self.sums.len() > self.moves.len() + 1
        {
            self.sums.truncate(self.moves.len() + 1);
            self.board.lift(point);
            self.codes.lift(point, side);
        }
    }

    /// The score for `turn`.
    pub fn value(&mut self, turn: Side) -> Score {
        simd::fastest(
            #[inline(always)]
            || {
                let (weights, hidden) = self.hidden(turn);
                let value_hidden: [f32; VALUE_HIDDEN] =
                    relu(layer(&weights[head::TO_VALUE_HIDDEN], &hidden));
                let [value] = layer(&weights[head::TO_VALUE], &value_hidden);
                (value * SCORE_SCALE).clamp(-LARGEST_EVALUATION, LARGEST_EVALUATION) as Score
            },
        )
    }

    /// Gives each of `points` its logit as a move. `recent` is the last move and the one before.
    pub fn policy(
        &mut self,
        turn: Side,
        points: &PointSet,
        recent: [Point; 2],
        mut rated: impl FnMut(Point, i32),
    ) {
        const PER_NAT: f32 = LOGIT as f32 * std::f32::consts::LOG2_E;
        simd::fastest(
            #[inline(always)]
            || {
                let (weights, hidden) = self.hidden(turn);
                let wanted: [f32; INPUTS] = layer(&weights[head::TO_POLICY], &hidden);
                let mut policy_weights = [[0; CHANNELS]; 2];
                for (half, viewer) in [turn, !turn].into_iter().enumerate() {
                    for channel in 0..CHANNELS {
                        let weight = wanted[half * CHANNELS + channel];
                        policy_weights[viewer.index()][channel] =
                            to_i16(weight * (PER_NAT * POLICY_SCALE as f32 / FEATURE_SCALE));
                    }
                }
                let proximity = &weights[head::PROXIMITY];
                points.for_each(
                    #[inline(always)]
                    |point| {
                        let [last, earlier] = head::proximity(point, recent);
                        let bonus = (proximity[last] + proximity[earlier]) * PER_NAT;
                        rated(
                            point,
                            self.policy_logit(point, &policy_weights) + i32::from(to_i16(bonus)),
                        );
                    },
                );
            },
        );
    }

    #[inline(always)]
    fn policy_logit(&self, point: Point, policy_weights: &[[i16; CHANNELS]; 2]) -> i32 {
        let black = self.row_sum(point, 0);
        let white = self.row_sum(point, 1);
        let mut sum = 0;
        // Sums and products that fit 16 bits keep the vectors twice as full.
        for channel in 0..CHANNELS {
            let part = |features: &[i16; CHANNELS], viewer: usize| {
                let feature = features[channel].max(0) << FEATURE_HEADROOM;
                ((i32::from(feature) * i32::from(policy_weights[viewer][channel])) >> 16) as i16
            };
            sum = part(&black, 0).wrapping_add(part(&white, 1)).wrapping_add(sum);
        }
        i32::from(sum) >> FINE_BITS
    }

    /// The head for `turn`, and its first layer.
    #[inline(always)]
    fn hidden(&mut self, turn: Side) -> (&'a [f32], [f32; HIDDEN]) {
        while let Some(&(point, side)) = self.moves.get(self.sums.len() - 1) {
            self.apply(point, side);
        }
        let sums = &self.sums[self.moves.len()];
        let mut input = [0.0; INPUTS];
        for (half, viewer) in [turn, !turn].into_iter().enumerate() {
            for channel in 0..CHANNELS {
                input[half * CHANNELS + channel] =
                    sums[viewer.index()][channel] as f32 * (INPUT_SCALE / FEATURE_SCALE);
            }
        }
        let weights = &self.network.heads[head::head_for(self.board.rules().rule, turn)].0;
        (weights, relu(layer(&weights[head::TO_HIDDEN], &input)))
    }

    #[inline(always)]
    fn apply(&mut self, stone: Point, side: Side) {
        self.board.put(stone, side);
        let mut changed = [(Point::NONE, 0, Views::default()); 32];
        let mut count = 0;
        self.codes.put(
            stone,
            side,
            #[inline(always)]
            |point, direction, old| {
                changed[count % 32] = (point, direction as u8, old);
                count += usize::from(self.board.is_empty(point));
            },
        );
        let mut sums = self.sums[self.sums.len() - 1];
        for (viewer, sums) in sums.iter_mut().enumerate() {
            // 33 points of four bytes each cannot overflow this.
            let mut change = [0; CHANNELS];
            for &(point, direction, old) in &changed[..count] {
                let now = self.row_sum(point, viewer);
                let new = self.row(self.codes.at(point)[usize::from(direction % 4)], viewer);
                let old = self.row(old, viewer);
                for channel in 0..CHANNELS {
                    let before = now[channel] - new[channel] + old[channel];
                    change[channel] += now[channel].max(0) - before.max(0);
                }
            }
            let covered = self.row_sum(stone, viewer);
            for channel in 0..CHANNELS {
                sums[channel] += i32::from(change[channel] - covered[channel].max(0));
            }
        }
        self.sums.push(sums);
    }

    #[inline(always)]
    fn row(&self, views: Views, viewer: usize) -> &[i16; CHANNELS] {
        &self.network.rows[views.of(viewer) % ROWS].0
    }

    #[inline(always)]
    fn row_sum(&self, point: Point, viewer: usize) -> [i16; CHANNELS] {
        let mut sum = [0; CHANNELS];
        for &views in self.codes.at(point) {
            for (sum, feature) in sum.iter_mut().zip(self.row(views, viewer)) {
                *sum += feature;
            }
        }
        sum
    }
}

/// Rounds by adding a number so large that the integer lands in the low bits. Unlike `as`, this
/// becomes vector instructions.
#[inline(always)]
fn to_i16(value: f32) -> i16 {
    (value.clamp(-32_000.0, 32_000.0) + ROUNDER).to_bits() as i16
}
