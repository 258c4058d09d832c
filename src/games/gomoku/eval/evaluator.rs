//! The network on a position that changes. Moves are only noted until a value is asked for.
//!
//! Features are bytes from 0 to 127, and their sums saturate. So few stones' worth of them is
//! worked out afresh faster than it could be kept up move by move.

use std::hint::black_box;
use std::iter;

use super::head::{self, CHANNELS, HIDDEN, INPUT_SCALE, INPUTS, POLICY_INPUTS, VALUE_HIDDEN};
use super::head::{LARGEST_POLICY_WEIGHT, layer, relu, round};
use super::inputs::{CELLS, Inputs};
use super::network::{FEATURE_SCALE, Head, Network, PADDED_CLASSES, Row, SCORE_SCALE};
use super::windows::PADDED_CODES;
use crate::games::gomoku::rules::board::Board;
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::point_set::PointSet;
use crate::games::gomoku::rules::variant::FIVE;
use crate::model::{Side, simd};
use crate::search::Score;

/// A move that is twice as likely as another has a logit this much higher.
pub const LOGIT: i32 = 64;
const LOGITS_PER_NAT: f32 = LOGIT as f32 * std::f32::consts::LOG2_E;
/// A weight of 1 for a move's feature is stored as this: a channel's three products fit 16 bits.
const POLICY_SCALE: f32 = (i16::MAX / 3 / i8::MAX as i16) as f32 / LARGEST_POLICY_WEIGHT;
/// They are rounded by this many bits, so that the sum over the channels fits too.
const DROPPED_BITS: u32 = 4;
const LARGEST_EVALUATION: f32 = 5_000.0;

type Features = [i8; CHANNELS];

#[derive(Clone)]
pub struct Evaluator<'a> {
    network: &'a Network,
    moves: Vec<(Point, Side)>,
    /// With as many of `moves` as have been needed.
    inputs: Inputs,
    /// The side to move for which `points` and `hidden` hold, if they do.
    rated_for: Option<Side>,
    listed: PointSet,
    /// By cell: the features of the listed points, and zero elsewhere.
    points: Box<[Row; CELLS]>,
    hidden: [f32; HIDDEN],
    /// By cell: room for the sum of the windows through it. Only the policy needs it.
    crossings: Option<Box<[Row; CELLS]>>,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network, board: &Board) -> Self {
        Self {
            network,
            moves: board.stones().collect(),
            inputs: Inputs::new(*board.rules()),
            rated_for: None,
            listed: PointSet::default(),
            points: Row::padded(iter::empty()),
            hidden: [0.0; HIDDEN],
            crossings: None,
        }
    }

    #[inline]
    pub fn play(&mut self, point: Point, side: Side) {
        self.moves.push((point, side));
        self.rated_for = None;
    }

    #[inline]
    pub fn undo(&mut self) {
        self.moves.pop();
        self.rated_for = None;
        if self.inputs.stone_count() > self.moves.len() {
            self.inputs.lift();
        }
    }

    /// The score for `turn`.
    pub fn value(&mut self, turn: Side) -> Score {
        let dense = &self.rate(turn).dense;
        simd::widest(
            #[inline(always)]
            || {
                // Left to itself, the compiler takes this layer's vectors apart for the next one.
                let sums = black_box(layer(&dense[head::TO_VALUE_HIDDEN], &self.hidden));
                let units: [f32; VALUE_HIDDEN] = relu(sums);
                let [value] = layer(&dense[head::TO_VALUE], &units);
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
        let head = self.rate(turn);
        simd::widest(
            #[inline(always)]
            move || {
                let mut crossings =
                    self.crossings.take().unwrap_or_else(|| Row::padded(iter::empty()));
                self.sum_crossings(head, points, &mut crossings);
                let weights = policy_weights(layer(&head.dense[head::TO_POLICY], &self.hidden));
                let proximity = &head.dense[head::PROXIMITY];
                points.for_each(
                    #[inline(always)]
                    |point| {
                        let [last, earlier] = head::proximity(point, recent);
                        let cell = self.inputs.cell(point);
                        let sum = policy_sum(&self.points[cell], &crossings[cell], &weights);
                        let nats = sum as f32 / (FEATURE_SCALE * POLICY_SCALE)
                            + proximity[last]
                            + proximity[earlier];
                        rated(point, round(nats * LOGITS_PER_NAT));
                    },
                );
                self.crossings = Some(crossings);
            },
        );
    }

    /// Brings `points` and `hidden` up to date, and returns the head for `turn`.
    fn rate(&mut self, turn: Side) -> &'a Head {
        let head = &self.network.heads[head::head_for(self.inputs.rules.rule, turn)];
        if self.rated_for.replace(turn) != Some(turn) {
            simd::widest(
                #[inline(always)]
                || {
                    let of_points = self.rate_points(turn).to_input();
                    let of_windows = self.rate_windows(head).to_input();
                    let input: [f32; INPUTS] = bytemuck::must_cast([of_points, of_windows]);
                    self.hidden = relu(layer(&head.dense[head::TO_HIDDEN], &input));
                },
            );
        }
        head
    }

    /// Returns the sum of their features.
    #[inline(always)]
    fn rate_points(&mut self, turn: Side) -> Total {
        while let Some(&(point, side)) = self.moves.get(self.inputs.stone_count()) {
            self.inputs.put(point, side);
        }
        let patterns = &*self.network.patterns;
        let points = &mut *self.points;
        let mut total = Total::default();
        let listed = self.inputs.list(
            turn,
            #[inline(always)]
            |cell, codes| {
                let row = |line: usize| &patterns[codes[line] % PADDED_CODES].0;
                let features = positive(add(&add(row(0), row(1)), &add(row(2), row(3))));
                points[cell].0 = features;
                total.add(features);
            },
        );
        self.listed.without(&listed).for_each(|point| points[self.inputs.cell(point)] = Row::ZERO);
        self.listed = listed;
        total
    }

    /// Returns the sum of their features.
    #[inline(always)]
    fn rate_windows(&self, head: &Head) -> Total {
        let mut total = Total::default();
        self.inputs.for_each_window(
            #[inline(always)]
            |class, cells| total.add(window(head, class, &self.points, cells)),
        );
        total
    }

    /// Only the sums at `points` come out right.
    #[inline(always)]
    fn sum_crossings(&self, head: &Head, points: &PointSet, crossings: &mut [Row; CELLS]) {
        points.for_each(|point| crossings[self.inputs.cell(point)] = Row::ZERO);
        self.inputs.for_each_window(
            #[inline(always)]
            |class, cells| {
                let features = window(head, class, &self.points, cells);
                for cell in cells {
                    crossings[cell].0 = add(&crossings[cell].0, &features);
                }
            },
        );
    }
}

/// A move's features are its point's, those of the windows through it, and the lesser of each
/// two, which is large only where both are.
#[inline(always)]
fn policy_sum(point: &Row, crossing: &Row, weights: &[[i16; CHANNELS]; 3]) -> i32 {
    let [of_point, of_crossing, of_lesser] = weights;
    let mut sum = 0_i16;
    for channel in 0..CHANNELS {
        let point = i16::from(point.0[channel]);
        let crossing = i16::from(crossing.0[channel]);
        let products = point * of_point[channel]
            + crossing * of_crossing[channel]
            + point.min(crossing) * of_lesser[channel];
        sum = sum.wrapping_add((products + (1 << DROPPED_BITS) / 2) >> DROPPED_BITS);
    }
    i32::from(sum) << DROPPED_BITS
}

/// Only its class's row can be negative, and that comes first, so saturation loses nothing.
#[inline(always)]
fn window(head: &Head, class: usize, points: &[Row; CELLS], cells: [usize; FIVE]) -> Features {
    let mut sum = head.windows[class % PADDED_CLASSES].0;
    for cell in cells {
        sum = add(&sum, &points[cell].0);
    }
    positive(sum)
}

#[inline(always)]
fn policy_weights(wanted: [f32; POLICY_INPUTS]) -> [[i16; CHANNELS]; 3] {
    let mut weights = [0_i16; POLICY_INPUTS];
    for (weight, wanted) in weights.iter_mut().zip(wanted) {
        let wanted = wanted.clamp(-LARGEST_POLICY_WEIGHT, LARGEST_POLICY_WEIGHT);
        *weight = round(wanted * POLICY_SCALE) as i16;
    }
    bytemuck::must_cast(weights)
}

#[inline(always)]
fn add(left: &Features, right: &Features) -> Features {
    let mut sum = [0; CHANNELS];
    for channel in 0..CHANNELS {
        sum[channel] = left[channel].saturating_add(right[channel]);
    }
    sum
}

#[inline(always)]
fn positive(mut features: Features) -> Features {
    for feature in &mut features {
        *feature = (*feature).max(0);
    }
    features
}

/// A sum of features. Even and odd channels are kept apart, which spares the vectors a shuffle.
#[derive(Default)]
struct Total {
    even: [u16; CHANNELS / 2],
    odd: [u16; CHANNELS / 2],
}

impl Total {
    #[inline(always)]
    fn add(&mut self, features: Features) {
        let pairs: [u16; CHANNELS / 2] = bytemuck::must_cast(features);
        for (index, pair) in pairs.into_iter().map(u16::from_le).enumerate() {
            self.even[index] = self.even[index].saturating_add(pair & 0xff);
            self.odd[index] = self.odd[index].saturating_add(pair >> 8);
        }
    }

    /// As the first dense layer takes it.
    #[inline(always)]
    fn to_input(&self) -> [f32; CHANNELS] {
        let mut input = [[0.0; 2]; CHANNELS / 2];
        for (index, pair) in input.iter_mut().enumerate() {
            pair[0] = f32::from(self.even[index]) * (INPUT_SCALE / FEATURE_SCALE);
            pair[1] = f32::from(self.odd[index]) * (INPUT_SCALE / FEATURE_SCALE);
        }
        bytemuck::must_cast(input)
    }
}
