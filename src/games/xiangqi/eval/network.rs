//! The network's shape, its weights and their file.
//!
//! Every input has a row of `LANES` weights, and the rows are summed in each view of the board.
//! The first two lanes are a linear evaluation, one for the opening and one for the ending. The
//! others are hidden units, clipped and squared. One weighted sum of those adds to the linear
//! evaluation, and another scales the whole: by how well a lead can be turned into a win.

use std::sync::{Arc, LazyLock};

use strum::VariantArray;

use super::inputs::INPUTS;
use super::policy::{self, Policy};
use crate::games::xiangqi::rules::piece::Kind;
use crate::games::xiangqi::rules::position::Position;
use crate::model::simd;
use crate::search::Score;

pub const LANES: usize = 128;
/// Motifs are summed afresh for each score, so they reach only the first lanes of a view. A motif's
/// row holds these for its owner's views, and then for the other side's.
pub const MOTIF_LANES: usize = LANES / 2;
#[cfg(feature = "train")]
pub const LINEAR_LANES: usize = 2;
/// Each output has its own weights at this many evenly spaced phases, and blends the nearest two.
pub const STAGES: usize = 5;
/// After the inputs' rows come the outputs': for each output and stage, one for each role.
pub const VALUE_ROWS: usize = INPUTS + Output::VARIANTS.len() * STAGES * 2;
/// The policy's weights fill the last rows.
pub const ROWS: usize = VALUE_ROWS + policy::WEIGHTS.div_ceil(LANES);
/// What 1.0 is in an input's row, and where a hidden unit is clipped.
pub const UNIT: i32 = 255;
/// What 1.0 is in an output row.
pub const OUTPUT_UNIT: i32 = 1024;
/// The score at which the odds of winning are e to 1.
pub const LOGIT: Score = 200;
pub const FULL_PHASE: usize = 16;
const STAGE_PHASES: usize = FULL_PHASE / (STAGES - 1);
/// The least and the most that a lead is scaled to, in percent.
pub const SCALE_PERCENTS: [i64; 2] = [5, 300];
/// What 1.0 is in a weighted sum of hidden units.
const SUM_UNIT: i64 = (UNIT * UNIT / 4 * OUTPUT_UNIT) as i64;

/// A weighted sum of both sides' hidden units. The side in role 0 has other weights than the one in
/// role 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum Output {
    /// Adds to the lead of the side to move, which has role 0.
    Lead,
    /// The lead is multiplied by 1 more than this. The leader has role 0.
    Scale,
}

/// From `FULL_PHASE` with all major pieces on the board down to 0 with none.
#[inline(always)]
pub fn phase(position: &Position) -> usize {
    position.majors().len() + position.kind(Kind::Chariot).len()
}

impl Output {
    pub fn row(self, stage: usize, role: usize) -> usize {
        INPUTS + (self as usize * STAGES + stage) * 2 + role
    }

    /// The two rows that a phase blends, each with its share.
    #[inline(always)]
    pub fn rows(self, phase: usize, role: usize) -> [(usize, f32); 2] {
        let stage = (phase / STAGE_PHASES).min(STAGES - 2);
        let beyond = (phase - stage * STAGE_PHASES) as f32 / STAGE_PHASES as f32;
        [(self.row(stage, role), 1.0 - beyond), (self.row(stage + 1, role), beyond)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i16; LANES]);

impl Row {
    pub const ZERO: Self = Self([0; LANES]);
}

/// One side's sums.
#[derive(Clone, Copy)]
pub struct Sums<'a> {
    /// Of the placements, plain and mirrored.
    pub views: &'a [Row; 2],
    pub motifs: &'a [i16; MOTIF_LANES],
}

pub struct Network {
    pub rows: Box<[Row; ROWS]>,
    /// The outputs' blended rows, by phase, output and role.
    outputs: Vec<[[Row; 2]; 2]>,
    pub policy: Box<Policy>,
}

impl Network {
    pub fn built_in() -> Arc<Self> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("weights.bin"));
            Arc::new(network.expect("the built-in weights fit the network"))
        });
        Arc::clone(&NETWORK)
    }

    /// Reads `ROWS` rows of little-endian 16-bit weights.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (rows, []) = bytes.as_chunks::<{ 2 * LANES }>() else { return None };
        let read = |row: &[u8; 2 * LANES]| {
            Row(std::array::from_fn(|lane| i16::from_le_bytes(row.as_chunks().0[lane])))
        };
        let rows: Box<[Row; ROWS]> =
            rows.iter().map(read).collect::<Box<[Row]>>().try_into().ok()?;
        let blend = |output: Output, phase: usize, role: usize| {
            Row(std::array::from_fn(|lane| {
                let part = |(row, share): (usize, f32)| share * f32::from(rows[row].0[lane]);
                output.rows(phase, role).map(part).iter().sum::<f32>().round() as i16
            }))
        };
        let at = |phase| {
            [Output::Lead, Output::Scale]
                .map(|output| [0, 1].map(|role| blend(output, phase, role)))
        };
        let outputs = (0..=FULL_PHASE).map(at).collect();
        let policy = Policy::new(rows[VALUE_ROWS..].iter().flat_map(|row| row.0));
        Some(Self { rows, outputs, policy })
    }

    /// The score for the side whose sums come first.
    #[inline(always)]
    pub fn score(&self, mover: Sums<'_>, other: Sums<'_>, phase: usize) -> Score {
        let [leads, scales] = &self.outputs[phase];
        let (movers, others) = (mover.activity(), other.activity());
        let opening = mover.linear(0) - other.linear(0);
        let ending = mover.linear(1) - other.linear(1);
        let linear = opening * phase as i32 + ending * (FULL_PHASE - phase) as i32;
        let lead = i64::from(linear * LOGIT / (UNIT * FULL_PHASE as i32))
            + weigh([&movers, &others], leads, 0) * i64::from(LOGIT) / SUM_UNIT;
        let [least, most] = SCALE_PERCENTS.map(|percent| SUM_UNIT * percent / 100);
        let scale = SUM_UNIT + weigh([&movers, &others], scales, usize::from(lead < 0));
        (lead * scale.clamp(least, most) / SUM_UNIT) as Score
    }
}

/// One output of both sides' hidden units, when the first side has this `role`.
#[inline(always)]
fn weigh(activity: [&Row; 2], weights: &[Row; 2], role: usize) -> i64 {
    let first = simd::dot(&activity[0].0, &weights[role].0);
    // The whole is far within 32 bits.
    first.wrapping_add(simd::dot(&activity[1].0, &weights[1 - role].0)).into()
}

impl Sums<'_> {
    #[inline(always)]
    fn linear(self, lane: usize) -> i32 {
        let [plain, mirrored] = self.views;
        i32::from(plain.0[lane]) + i32::from(mirrored.0[lane]) + 2 * i32::from(self.motifs[lane])
    }

    /// The hidden units, each summed over the two views.
    #[inline(always)]
    fn activity(self) -> Row {
        let [Row(plain), Row(mirrored)] = self.views;
        let mut activity = [0; LANES];
        for lane in 0..MOTIF_LANES {
            let motifs = self.motifs[lane];
            activity[lane] = activate(plain[lane].wrapping_add(motifs))
                + activate(mirrored[lane].wrapping_add(motifs));
        }
        for lane in MOTIF_LANES..LANES {
            activity[lane] = activate(plain[lane]) + activate(mirrored[lane]);
        }
        Row(activity)
    }
}

/// A quarter of the clipped square, so that two of them fit in 16 bits.
#[inline(always)]
fn activate(sum: i16) -> i16 {
    let clipped = sum.clamp(0, UNIT as i16) as u16;
    ((clipped * clipped) >> 2) as i16
}
