//! One position's way through the floating-point network, forward and back.

use std::sync::LazyLock;

use super::dense::{self, Dense};
use super::model::{self, Row};
use super::samples::Sample;
use crate::games::gomoku::eval::codes::{self, CODES, PATTERNS};
use crate::games::gomoku::eval::head::{
    self, CHANNELS, HEAD_WEIGHTS, INPUT_SCALE, INPUTS, POLICY_INPUTS,
};
use crate::games::gomoku::eval::inputs::{CELLS, Inputs};
use crate::games::gomoku::eval::network::FEATURE_SCALE;
use crate::games::gomoku::eval::windows::CLASSES;
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::variant::FIVE;
use crate::search::simd;
use crate::train::fit::Losses;
use crate::train::floats::{Floats, add, dot};

/// How much the policy's loss counts beside the value's.
const POLICY_LOSS_WEIGHT: f32 = 0.15;
/// Where the engine's sums saturate.
const CEILING: f32 = i8::MAX as f32 / FEATURE_SCALE;
const ZERO: Row = [0.0; CHANNELS];

/// The pattern of each code.
static PATTERN_OF: LazyLock<Vec<u16>> =
    LazyLock::new(|| (0..CODES).map(|code| codes::pattern(code) as u16).collect());

/// Runs the model on one sample after another.
pub struct Pass {
    /// For each kind of board met so far.
    boards: Vec<Inputs>,
    layers: Layers,
    pub losses: Losses,
}

/// The features of the position in hand. Its listed points have slots from 1 on, which keeps their
/// rows few and close together; all other cells share slot 0, whose features are zero.
struct Layers {
    /// By cell.
    slots: Box<[u16; CELLS]>,
    /// The patterns of each slot from 1 on.
    patterns: Vec<[u16; 4]>,
    /// For each window, the row of its class, and its slots.
    listed_windows: Vec<(u16, [u16; FIVE])>,
    points: Floats,
    windows: Floats,
    /// The sum of the windows through each slot; on the way back, the gradient by it.
    crossings: Floats,
    by_points: Floats,
    /// Each candidate's point and slot, and its odds as a move.
    odds: Vec<(Point, usize, f32)>,
}

#[inline(always)]
fn rows(floats: &mut Floats) -> &mut [Row] {
    floats.as_chunks_mut().0
}

impl Pass {
    pub fn new() -> Self {
        let zero = |rows: usize| Floats::zero(rows * CHANNELS);
        let layers = Layers {
            slots: Box::new([0; CELLS]),
            patterns: Vec::new(),
            listed_windows: Vec::new(),
            points: zero(CELLS),
            windows: zero(4 * CELLS),
            crossings: zero(CELLS),
            by_points: zero(CELLS),
            odds: Vec::new(),
        };
        Self { boards: Vec::new(), layers, losses: Losses::default() }
    }

    /// Adds the sample's losses and its gradient, and returns the logit of its value.
    pub fn learn(&mut self, weights: &[f32], sample: &Sample, gradient: &mut [f32]) -> f32 {
        let rules = sample.rules();
        let known = self.boards.iter().position(|inputs| inputs.rules == rules);
        let index = known.unwrap_or_else(|| {
            self.boards.push(Inputs::new(rules));
            self.boards.len() - 1
        });
        let Self { boards, layers, losses } = self;
        let inputs = &mut boards[index];
        let head = head::head_for(rules.rule, sample.turn());
        let first_class = PATTERNS + head * CLASSES;
        let (rows, heads) = model::split(weights);
        let (by_rows, by_heads) = model::split_mut(gradient);
        simd::widest(
            #[inline(always)]
            || {
                layers.list(inputs, sample, first_class);
                let dense = Dense::forward(&heads[head], layers.forward(rows));
                let by_head = &mut by_heads[head];
                layers.rate_moves(inputs, &dense, sample);
                let by_policy = layers.learn_policy(&dense, sample, by_head, losses);
                losses.positions += 1.0;
                losses.value += f64::from(dense::excess_entropy(dense.value, sample.value));
                let by_input = dense.backward(sample.value, by_policy, by_head);
                layers.backward(&by_input, by_rows);
                dense.value
            },
        )
    }
}

impl Layers {
    #[inline(always)]
    fn list(&mut self, inputs: &mut Inputs, sample: &Sample, first_class: usize) {
        for (stone, side) in sample.moves() {
            inputs.put(stone, side);
        }
        let pattern_of = &**PATTERN_OF;
        self.slots[..inputs.rules.area()].fill(0);
        self.patterns.clear();
        inputs.list(sample.turn(), |cell, codes| {
            self.patterns.push(codes.map(|code| pattern_of[code]));
            self.slots[cell] = self.patterns.len() as u16;
        });
        self.listed_windows.clear();
        inputs.for_each_window(|class, cells| {
            let row = (first_class + class) as u16;
            self.listed_windows.push((row, cells.map(|cell| self.slots[cell])));
        });
        while inputs.stone_count() > 0 {
            inputs.lift();
        }
    }

    /// Works out all features, and returns the head's input.
    #[inline(always)]
    fn forward(&mut self, weights: &[Row]) -> [f32; INPUTS] {
        let points = rows(&mut self.points);
        let crossings = rows(&mut self.crossings);
        crossings[..=self.patterns.len()].fill(ZERO);
        let mut of_points = ZERO;
        for (patterns, point) in self.patterns.iter().zip(&mut points[1..]) {
            let mut sum = ZERO;
            for &pattern in patterns {
                add(&mut sum, &weights[usize::from(pattern)], 1.0);
            }
            *point = clipped(sum);
            add(&mut of_points, point, INPUT_SCALE);
        }
        let mut of_windows = ZERO;
        for (&(row, slots), window) in self.listed_windows.iter().zip(rows(&mut self.windows)) {
            let mut sum = weights[usize::from(row)];
            for slot in slots {
                add(&mut sum, &points[usize::from(slot)], 1.0);
            }
            let features = clipped(sum);
            for slot in slots {
                add(&mut crossings[usize::from(slot)], &features, 1.0);
            }
            add(&mut of_windows, &features, INPUT_SCALE);
            *window = features;
        }
        crossings[0] = ZERO;
        bytemuck::must_cast([of_points, of_windows])
    }

    #[inline(always)]
    fn move_features(&mut self, slot: usize) -> [f32; POLICY_INPUTS] {
        let point = rows(&mut self.points)[slot];
        let crossing = clipped(rows(&mut self.crossings)[slot]);
        let mut lesser = ZERO;
        for channel in 0..CHANNELS {
            let is_point = point[channel] < crossing[channel];
            lesser[channel] = if is_point { point[channel] } else { crossing[channel] };
        }
        bytemuck::must_cast([point, crossing, lesser])
    }

    /// Lists no move if the sample has no best one.
    #[inline(always)]
    fn rate_moves(&mut self, inputs: &Inputs, dense: &Dense<'_>, sample: &Sample) {
        self.odds.clear();
        if sample.best == Point::NONE {
            return;
        }
        let recent = sample.recent_moves();
        let proximity = &dense.weights[head::PROXIMITY];
        sample.candidates.for_each(
            #[inline(always)]
            |point| {
                let [last, earlier] = head::proximity(point, recent);
                let slot = usize::from(self.slots[inputs.cell(point)]);
                let features = self.move_features(slot);
                let logit = dot(&features, &dense.policy) + proximity[last] + proximity[earlier];
                self.odds.push((point, slot, logit));
            },
        );
        let highest = self.odds.iter().fold(f32::MIN, |highest, &(_, _, logit)| highest.max(logit));
        for (_, _, odds) in &mut self.odds {
            *odds = (*odds - highest).max(-20.0).exp();
        }
    }

    /// Starts the gradients by the points and the crossings, and returns that by the policy's
    /// weights.
    #[inline(always)]
    fn learn_policy(
        &mut self,
        dense: &Dense<'_>,
        sample: &Sample,
        by_head: &mut [f32; HEAD_WEIGHTS],
        losses: &mut Losses,
    ) -> [f32; POLICY_INPUTS] {
        rows(&mut self.by_points)[..=self.patterns.len()].fill(ZERO);
        let mut by_policy = [0.0; POLICY_INPUTS];
        let [of_point, of_crossing, of_lesser]: [Row; 3] = bytemuck::must_cast(dense.policy);
        let total: f32 = self.odds.iter().map(|&(_, _, odds)| odds).sum();
        let recent = sample.recent_moves();
        // The candidates come in the order of their slots. No other crossing has a gradient.
        let mut next_slot = 1;
        for index in 0..self.odds.len() {
            let (point, slot, odds) = self.odds[index];
            let is_best = point == sample.best;
            if is_best {
                losses.policy_targets += 1.0;
                losses.policy -= f64::from((odds / total).ln());
                losses.top_one += f64::from(odds == 1.0);
            }
            let slope = POLICY_LOSS_WEIGHT * (odds / total - f32::from(is_best));
            for place in head::proximity(point, recent) {
                by_head[head::PROXIMITY.start + place] += slope;
            }
            if slot == 0 {
                continue;
            }
            let features = self.move_features(slot);
            add(&mut by_policy, &features, slope);
            let [point, crossing, _]: [Row; 3] = bytemuck::must_cast(features);
            let mut by_point = ZERO;
            let mut by_crossing = ZERO;
            for channel in 0..CHANNELS {
                let is_point = point[channel] < crossing[channel];
                let through_point = if is_point { of_lesser[channel] } else { 0.0 };
                let through_crossing = of_lesser[channel] - through_point;
                by_point[channel] = slope * (of_point[channel] + through_point);
                by_crossing[channel] = slope * (of_crossing[channel] + through_crossing);
            }
            rows(&mut self.by_points)[slot] = by_point;
            rows(&mut self.crossings)[next_slot..slot].fill(ZERO);
            rows(&mut self.crossings)[slot] = unless_clipped(by_crossing, &crossing);
            next_slot = slot + 1;
        }
        rows(&mut self.crossings)[next_slot..self.patterns.len() + 1].fill(ZERO);
        by_policy
    }

    /// Carries the gradient back to the rows of the windows' classes and of the patterns.
    #[inline(always)]
    fn backward(&mut self, by_input: &[f32; INPUTS], by_rows: &mut [Row]) {
        let mut by_totals = [0.0; INPUTS];
        add(&mut by_totals, by_input, INPUT_SCALE);
        let [by_any_point, by_any_window]: [Row; 2] = bytemuck::must_cast(by_totals);
        let by_points = rows(&mut self.by_points);
        let by_crossings = rows(&mut self.crossings);
        for (&(row, slots), window) in self.listed_windows.iter().zip(rows(&mut self.windows)) {
            let mut by_window = by_any_window;
            for slot in slots {
                add(&mut by_window, &by_crossings[usize::from(slot)], 1.0);
            }
            let by_sum = unless_clipped(by_window, window);
            add(&mut by_rows[usize::from(row)], &by_sum, 1.0);
            for slot in slots {
                add(&mut by_points[usize::from(slot)], &by_sum, 1.0);
            }
        }
        let points = rows(&mut self.points).iter().zip(by_points).skip(1);
        for (patterns, (point, through_others)) in self.patterns.iter().zip(points) {
            let mut by_point = by_any_point;
            add(&mut by_point, through_others, 1.0);
            let by_sum = unless_clipped(by_point, point);
            for &pattern in patterns {
                add(&mut by_rows[usize::from(pattern)], &by_sum, 1.0);
            }
        }
    }
}

#[inline(always)]
fn clipped(mut sum: Row) -> Row {
    for feature in &mut sum {
        *feature = feature.clamp(0.0, CEILING);
    }
    sum
}

/// The gradient by a sum, given that by the `features` that it was clipped to.
#[inline(always)]
fn unless_clipped(mut gradient: Row, features: &Row) -> Row {
    for channel in 0..CHANNELS {
        let is_free = (features[channel] > 0.0) & (features[channel] < CEILING);
        gradient[channel] = if is_free { gradient[channel] } else { 0.0 };
    }
    gradient
}
