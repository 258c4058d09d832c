//! The network in floating point, with its gradient.

use super::samples::{Sample, Samples, sigmoid};
use crate::games::gomoku::eval::codes::{self, CODES, Codes, PATTERNS};
use crate::games::gomoku::eval::head::{
    self, CHANNELS, HEAD_WEIGHTS, HEADS, HIDDEN, INPUT_SCALE, INPUTS, VALUE_HIDDEN, layer, relu,
};
use crate::games::gomoku::rules::board::Board;
use crate::games::gomoku::rules::point::{LONGEST_SIDE, Point};
use crate::search::simd;

/// How much the policy's loss counts beside the value's.
const POLICY_LOSS_WEIGHT: f32 = 0.15;
/// The floats in a vector. Sums are kept in this many parts, so that they can be vectorised.
const LANES: usize = 8;

#[derive(Clone)]
#[repr(align(64))]
pub struct Row(pub [f32; CHANNELS]);

/// Weights, or their gradient.
pub struct Model {
    pub rows: Vec<Row>,
    pub heads: Vec<[f32; HEAD_WEIGHTS]>,
}

impl Model {
    pub fn zero() -> Self {
        Self { rows: vec![Row([0.0; CHANNELS]); PATTERNS], heads: vec![[0.0; HEAD_WEIGHTS]; HEADS] }
    }
}

/// Sums over samples.
#[derive(Default)]
pub struct Losses {
    pub positions: f64,
    /// Cross-entropies, in nats.
    pub value: f64,
    pub policy: f64,
    /// The positions with a best move, and those where the network puts it first.
    pub policy_targets: f64,
    pub top_one: f64,
}

/// An empty point of the position in hand.
#[derive(Clone)]
#[repr(C, align(32))]
struct EmptyPoint {
    features: [f32; INPUTS],
    point: Point,
    /// By viewer, the side to move first, and then by direction.
    patterns: [[u16; 4]; 2],
    /// The loss's gradient by this point's logit; 0 if it is no candidate.
    gradient: f32,
}

/// Runs the model on one sample after another.
pub struct Pass<'a> {
    samples: &'a Samples,
    /// The pattern of each code.
    patterns: Vec<u16>,
    /// An empty board of each size met so far.
    boards: Vec<(Board, Codes)>,
    /// Room for any position, of which `count` are in use.
    points: Vec<EmptyPoint>,
    count: usize,
    pub losses: Losses,
}

impl<'a> Pass<'a> {
    pub fn new(samples: &'a Samples) -> Self {
        let patterns = (0..CODES).map(|code| codes::pattern(code) as u16).collect();
        let empty = EmptyPoint {
            features: [0.0; INPUTS],
            point: Point::NONE,
            patterns: [[0; 4]; 2],
            gradient: 0.0,
        };
        let points = vec![empty; LONGEST_SIDE * LONGEST_SIDE];
        Self { samples, patterns, boards: Vec::new(), points, count: 0, losses: Losses::default() }
    }

    /// Adds the sample's losses and its gradient, and returns the logit of its value.
    pub fn learn(&mut self, model: &Model, sample: &Sample, gradient: &mut Model) -> f32 {
        self.collect_points(sample);
        simd::fastest(
            #[inline(always)]
            || {
                let input = self.gather(model);
                let head = head::head_for(self.samples.rules(sample).rule, sample.turn());
                let weights = &model.heads[head];
                let gradients = &mut gradient.heads[head];
                let hidden: [f32; HIDDEN] = relu(layer(&weights[head::TO_HIDDEN], &input));
                let policy_weights: [f32; INPUTS] = layer(&weights[head::TO_POLICY], &hidden);
                let (value, mut by_hidden) =
                    self.learn_value(weights, gradients, &hidden, sample.value);
                let by_policy_weights =
                    self.learn_policy(weights, gradients, &policy_weights, sample);
                let through_policy = layer_backward(
                    weights,
                    gradients,
                    head::TO_POLICY,
                    &hidden,
                    &by_policy_weights,
                );
                add(&mut by_hidden, &through_policy, 1.0);
                let by_hidden = relu_backward(by_hidden, &hidden);
                let by_input =
                    layer_backward(weights, gradients, head::TO_HIDDEN, &input, &by_hidden);
                self.scatter(&by_input, &policy_weights, gradient);
                value
            },
        )
    }

    /// Finds the empty points that see a stone or are candidates.
    fn collect_points(&mut self, sample: &Sample) {
        let rules = self.samples.rules(sample);
        let known = self.boards.iter().position(|(board, _)| *board.rules() == rules);
        let index = known.unwrap_or_else(|| {
            self.boards.push((Board::new(rules), Codes::blank(&Board::new(rules))));
            self.boards.len() - 1
        });
        let (board, codes) = &mut self.boards[index];
        let mut seeing = sample.candidates.clone();
        for (stone, side) in self.samples.moves(sample) {
            board.put(stone, side);
            codes.put(stone, side, |point, _, _| seeing.insert(point));
        }
        let mut count = 0;
        seeing.for_each(|point| {
            let empty = &mut self.points[count];
            empty.point = point;
            empty.gradient = 0.0;
            count += usize::from(board.is_empty(point));
        });
        self.count = count;
        for empty in &mut self.points[..count] {
            for (direction, views) in codes.at(empty.point).iter().enumerate() {
                for (half, viewer) in [sample.turn(), !sample.turn()].into_iter().enumerate() {
                    empty.patterns[half][direction] = self.patterns[views.of(viewer.index())];
                }
            }
        }
        for (stone, side) in self.samples.moves(sample) {
            board.lift(stone);
            codes.lift(stone, side);
        }
    }

    /// Works out every point's features, and returns the head's input.
    #[inline(always)]
    fn gather(&mut self, model: &Model) -> [f32; INPUTS] {
        let mut input = [0.0; INPUTS];
        for (half, input) in input.as_chunks_mut().0.iter_mut().enumerate() {
            let mut total = [0.0; CHANNELS];
            for empty in &mut self.points[..self.count] {
                let mut sum = [0.0; CHANNELS];
                for pattern in empty.patterns[half] {
                    add(&mut sum, &model.rows[usize::from(pattern)].0, 1.0);
                }
                let features = relu(sum);
                empty.features.as_chunks_mut().0[half] = features;
                add(&mut total, &features, INPUT_SCALE);
            }
            *input = total;
        }
        input
    }

    /// Returns the value's logit, and the gradient of its loss by the hidden layer.
    #[inline(always)]
    fn learn_value(
        &mut self,
        weights: &[f32],
        gradients: &mut [f32],
        hidden: &[f32; HIDDEN],
        target: f32,
    ) -> (f32, [f32; HIDDEN]) {
        let value_hidden: [f32; VALUE_HIDDEN] =
            relu(layer(&weights[head::TO_VALUE_HIDDEN], hidden));
        let [value] = layer(&weights[head::TO_VALUE], &value_hidden);
        self.losses.positions += 1.0;
        self.losses.value += f64::from(cross_entropy(value, target));
        let by_value = [sigmoid(value) - target];
        let by_units = layer_backward(weights, gradients, head::TO_VALUE, &value_hidden, &by_value);
        let by_units = relu_backward(by_units, &value_hidden);
        (value, layer_backward(weights, gradients, head::TO_VALUE_HIDDEN, hidden, &by_units))
    }

    /// Sets each candidate's gradient, and returns the gradient by `policy_weights`.
    #[inline(always)]
    fn learn_policy(
        &mut self,
        weights: &[f32],
        gradients: &mut [f32],
        policy_weights: &[f32; INPUTS],
        sample: &Sample,
    ) -> [f32; INPUTS] {
        let mut by_policy_weights = [0.0; INPUTS];
        if sample.best == Point::NONE {
            return by_policy_weights;
        }
        let mut moves = self.samples.moves(sample).map(|(point, _)| point);
        let recent = std::array::from_fn(|_| moves.next().unwrap_or(Point::NONE));
        let places = |empty: &EmptyPoint| {
            head::proximity(empty.point, recent).map(|at| head::PROXIMITY.start + at)
        };
        let is_candidate = |empty: &&mut EmptyPoint| sample.candidates.contains(empty.point);
        let mut total = 0.0_f32;
        let mut highest = 0.0_f32;
        for empty in self.points[..self.count].iter_mut().filter(is_candidate) {
            let [last, earlier] = places(empty);
            let logit = dot(&empty.features, policy_weights) + weights[last] + weights[earlier];
            empty.gradient = logit.clamp(-30.0, 50.0).exp();
            total += empty.gradient;
            highest = highest.max(empty.gradient);
        }
        for empty in self.points[..self.count].iter_mut().filter(is_candidate) {
            let probability = empty.gradient / total;
            let is_best = empty.point == sample.best;
            if is_best {
                self.losses.policy_targets += 1.0;
                self.losses.policy -= f64::from(probability.ln());
                self.losses.top_one += f64::from(empty.gradient == highest);
            }
            empty.gradient = POLICY_LOSS_WEIGHT * (probability.max(1e-9) - f32::from(is_best));
            add(&mut by_policy_weights, &empty.features, empty.gradient);
            places(empty).into_iter().for_each(|place| gradients[place] += empty.gradient);
        }
        by_policy_weights
    }

    /// Carries the gradient back to the patterns' rows.
    #[inline(always)]
    fn scatter(
        &self,
        by_input: &[f32; INPUTS],
        policy_weights: &[f32; INPUTS],
        gradient: &mut Model,
    ) {
        for empty in &self.points[..self.count] {
            let mut gradients = [0.0; INPUTS];
            add(&mut gradients, by_input, INPUT_SCALE);
            add(&mut gradients, policy_weights, empty.gradient);
            let gradients = relu_backward(gradients, &empty.features);
            for (gradients, patterns) in gradients.as_chunks().0.iter().zip(empty.patterns) {
                for pattern in patterns {
                    add(&mut gradient.rows[usize::from(pattern)].0, gradients, 1.0);
                }
            }
        }
    }
}

/// The binary cross-entropy of a logit, in a form that cannot overflow.
#[inline(always)]
fn cross_entropy(logit: f32, target: f32) -> f32 {
    logit.max(0.0) + (-logit.abs()).exp().ln_1p() - target * logit
}

#[inline(always)]
pub fn add<const N: usize>(sum: &mut [f32; N], other: &[f32; N], factor: f32) {
    let mut result = *sum;
    for index in 0..N {
        result[index] += other[index] * factor;
    }
    *sum = result;
}

#[inline(always)]
fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut parts = [0.0; LANES];
    let (left, left_over) = left.as_chunks::<LANES>();
    let (right, right_over) = right.as_chunks::<LANES>();
    for (left, right) in left.iter().zip(right) {
        for lane in 0..LANES {
            parts[lane] += left[lane] * right[lane];
        }
    }
    for (part, (left, right)) in parts.iter_mut().zip(left_over.iter().zip(right_over)) {
        *part += left * right;
    }
    // Hidden from the optimiser, which would otherwise narrow the loop to suit the last sum.
    std::hint::black_box(parts).iter().sum()
}

#[inline(always)]
fn relu_backward<const N: usize>(mut gradients: [f32; N], units: &[f32; N]) -> [f32; N] {
    for index in 0..N {
        gradients[index] = if units[index] > 0.0 { gradients[index] } else { 0.0 };
    }
    gradients
}

/// Adds the gradient of the layer at `range`, and returns the gradient by its input.
#[inline(always)]
fn layer_backward<const IN: usize, const OUT: usize>(
    weights: &[f32],
    gradients: &mut [f32],
    range: std::ops::Range<usize>,
    input: &[f32; IN],
    by_output: &[f32; OUT],
) -> [f32; IN] {
    let weights = weights[range.clone()].as_chunks::<OUT>().0;
    let gradients = gradients[range].as_chunks_mut::<OUT>().0;
    let mut by_input = [0.0; IN];
    for index in 0..IN {
        add(&mut gradients[index], by_output, input[index]);
        by_input[index] = dot(&weights[index], by_output);
    }
    add(&mut gradients[IN], by_output, 1.0);
    by_input
}
