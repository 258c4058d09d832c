//! The weights in floating point, in the form in which they are learnt.

use rand::RngExt;
use rand_pcg::Pcg64;

use super::patterns::{PARTS_PER_PATTERN, Patterns};
use crate::games::gomoku::eval::codes::PATTERNS;
use crate::games::gomoku::eval::head::{
    self, CHANNELS, HEAD_WEIGHTS, HEADS, HIDDEN, INPUTS, VALUE_HIDDEN, round,
};
use crate::games::gomoku::eval::network::{
    FEATURE_SCALE, FILE_BYTES, LARGEST_PATTERN_FEATURE, ROWS,
};
use crate::games::gomoku::eval::windows::{self, CLASSES};
use crate::train::adam::Learnt;
use crate::train::floats::{Floats, add};

const PART_DECAY: f32 = 0.05;
const HEAD_DECAY: f32 = 0.02;
/// A pattern's own part is seen seldom, so it learns more slowly and is held closer to zero.
const OWN_PART_SHARE: f32 = 0.25;
/// The same for what sets one head apart from the others.
const OWN_HEAD_SHARE: f32 = 0.3;
const FIRST_PART_SIZE: f32 = 0.06;
/// A window starts with half the channels for its owner: in the others its class's row is this.
const SHUT_CHANNEL: f32 = -1.5;
const OPEN_CHANNEL: f32 = -0.3;
/// The policy starts nearly flat.
const FIRST_POLICY_SHARE: f32 = 0.1;
const FEATURES: usize = ROWS * CHANNELS;
/// The rows of features, then the heads' dense layers.
pub const WEIGHTS: usize = FEATURES + HEADS * HEAD_WEIGHTS;

pub type Row = [f32; CHANNELS];
pub type Head = [f32; HEAD_WEIGHTS];

#[inline(always)]
pub fn split(weights: &[f32]) -> (&[Row], &[Head]) {
    let (rows, heads) = weights.split_at(FEATURES);
    (rows.as_chunks().0, heads.as_chunks().0)
}

#[inline(always)]
pub fn split_mut(weights: &mut [f32]) -> (&mut [Row], &mut [Head]) {
    let (rows, heads) = weights.split_at_mut(FEATURES);
    (rows.as_chunks_mut().0, heads.as_chunks_mut().0)
}

/// The weights in a file that `Model::to_bytes` wrote.
pub fn read(bytes: &[u8]) -> Option<Floats> {
    let (features, heads) =
        Some(bytes).filter(|bytes| bytes.len() == FILE_BYTES)?.split_at(FEATURES);
    let features = features.iter().map(|&byte| f32::from(byte as i8) / FEATURE_SCALE);
    let heads = heads.as_chunks().0.iter().copied().map(f32::from_le_bytes);
    let mut weights = Floats::zero(WEIGHTS);
    for (weight, value) in weights.iter_mut().zip(features.chain(heads)) {
        *weight = value;
    }
    Some(weights)
}

/// Weights that each head has its own version of. They are learnt as a part that all share, and
/// then what each adds to that.
struct ByHead(Learnt);

impl ByHead {
    fn zero(count: usize) -> Self {
        Self(Learnt::zero((1 + HEADS) * count))
    }

    #[inline(always)]
    fn count(&self) -> usize {
        self.0.weights.len() / (1 + HEADS)
    }

    fn shared(&mut self) -> &mut [f32] {
        let count = self.count();
        &mut self.0.weights[..count]
    }

    #[inline(always)]
    fn step(&mut self, gradient: &[f32], rate: f32, decay: f32) {
        let count = self.count();
        let (by_shared, by_own) = self.0.gradient.split_at_mut(count);
        by_own.copy_from_slice(gradient);
        for head in gradient.chunks(count) {
            for (sum, slope) in by_shared.iter_mut().zip(head) {
                *sum += slope;
            }
        }
        self.0.step(rate, decay);
    }

    #[inline(always)]
    fn add_to(&self, weights: &mut [f32]) {
        let (shared, own) = self.0.weights.split_at(self.count());
        for (head, own) in weights.chunks_mut(shared.len()).zip(own.chunks(shared.len())) {
            for (weight, (shared, own)) in head.iter_mut().zip(shared.iter().zip(own)) {
                *weight += shared + OWN_HEAD_SHARE * own;
            }
        }
    }
}

pub struct Model {
    patterns: Patterns,
    parts: Learnt,
    windows: ByHead,
    heads: ByHead,
    /// The weights that the fit goes on from.
    start: Floats,
    /// What all these add up to.
    pub weights: Floats,
}

impl Model {
    fn zero() -> Self {
        let patterns = Patterns::new();
        Self {
            parts: Learnt::zero(patterns.part_count * CHANNELS),
            windows: ByHead::zero(CLASSES * CHANNELS),
            heads: ByHead::zero(HEAD_WEIGHTS),
            patterns,
            start: Floats::zero(WEIGHTS),
            weights: Floats::zero(WEIGHTS),
        }
    }

    pub fn random(rng: &mut Pcg64) -> Self {
        let mut model = Self::zero();
        let mut randomise = |weights: &mut [f32], size: f32| {
            weights.fill_with(|| rng.random_range(-size..size));
        };
        randomise(&mut model.parts.weights, FIRST_PART_SIZE);
        for (class, row) in model.windows.shared().chunks_mut(CHANNELS).enumerate() {
            let (for_mover, for_other) = row.split_at_mut(CHANNELS / 2);
            let is_movers = windows::is_movers(class);
            for_mover.fill(if is_movers { OPEN_CHANNEL } else { SHUT_CHANNEL });
            for_other.fill(if is_movers { SHUT_CHANNEL } else { OPEN_CHANNEL });
        }
        for (range, inputs, share) in [
            (head::TO_HIDDEN, INPUTS, 1.0),
            (head::TO_VALUE_HIDDEN, HIDDEN, 1.0),
            (head::TO_POLICY, HIDDEN, FIRST_POLICY_SHARE),
            (head::TO_VALUE, VALUE_HIDDEN, 1.0),
        ] {
            randomise(&mut model.heads.shared()[range], share / (inputs as f32).sqrt());
        }
        model.assemble();
        model
    }

    /// A model that learns only how to differ from `start`.
    pub fn starting_at(start: Floats) -> Self {
        let mut model = Self { start, ..Self::zero() };
        model.assemble();
        model
    }

    /// The form that `Network::read` takes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (features, heads) = self.weights.split_at(FEATURES);
        let features = features.iter().map(|feature| (feature * FEATURE_SCALE) as i8 as u8);
        features.chain(heads.iter().flat_map(|weight| weight.to_le_bytes())).collect()
    }

    /// Takes the gradient of `weights`, and zeroes it.
    #[inline(always)]
    pub fn step(&mut self, gradient: &mut [f32], rate: f32) {
        let (by_rows, by_heads) = split(gradient);
        let by_parts = self.parts.gradient.as_chunks_mut::<CHANNELS>().0;
        for (parts, by_row) in self.patterns.parts.iter().zip(by_rows) {
            for (place, &part) in parts.iter().enumerate() {
                add(&mut by_parts[part], by_row, share(place));
            }
        }
        self.parts.step(rate, PART_DECAY);
        self.windows.step(by_rows[PATTERNS..].as_flattened(), rate, HEAD_DECAY);
        self.heads.step(by_heads.as_flattened(), rate, HEAD_DECAY);
        gradient.fill(0.0);
        self.assemble();
    }

    /// Features are rounded as they will be stored, so that the fit allows for it.
    #[inline(always)]
    fn assemble(&mut self) {
        self.weights.copy_from_slice(&self.start);
        let (rows, heads) = split_mut(&mut self.weights);
        let (patterns, windows) = rows.split_at_mut(PATTERNS);
        let part_rows = self.parts.weights.as_chunks::<CHANNELS>().0;
        for (row, parts) in patterns.iter_mut().zip(&self.patterns.parts) {
            let mut sum = *row;
            for (place, &part) in parts.iter().enumerate() {
                add(&mut sum, &part_rows[part], share(place));
            }
            *row = sum;
        }
        self.windows.add_to(windows.as_flattened_mut());
        self.heads.add_to(heads.as_flattened_mut());
        round_to_bytes(patterns, LARGEST_PATTERN_FEATURE);
        round_to_bytes(windows, i8::MAX);
    }
}

/// How much the part in this place of a pattern's list counts.
#[inline(always)]
fn share(place: usize) -> f32 {
    if place + 1 == PARTS_PER_PATTERN { OWN_PART_SHARE } else { 1.0 }
}

#[inline(always)]
fn round_to_bytes(rows: &mut [Row], largest: i8) {
    let largest = f32::from(largest);
    for feature in rows.as_flattened_mut() {
        let byte = round((*feature * FEATURE_SCALE).clamp(-largest, largest));
        *feature = byte as f32 / FEATURE_SCALE;
    }
}
