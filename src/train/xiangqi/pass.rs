//! One game's way through the floating-point network, forward and back.
//!
//! As in the search, the placements' sums are carried from one position to the next. So on the way
//! back, a piece's row gains the slopes of all positions from the one where it is placed, and loses
//! those from the one where it is lifted.

use super::model::Lanes;
use super::samples::Sample;
use crate::games::xiangqi::eval::network::{
    LANES, LINEAR_LANES, MOTIF_LANES, Output, SCALE_PERCENTS,
};
use crate::model::Side;
use crate::train::floats::{add, dot, sigmoid};

const ZERO: Lanes = [0.0; LANES];
const SCALES: [f32; 2] = [SCALE_PERCENTS[0] as f32 / 100.0, SCALE_PERCENTS[1] as f32 / 100.0];

/// A number for each lane, by side and then plain and mirrored.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Views([[Lanes; 2]; 2]);

impl Views {
    pub const ZERO: Self = Self([[ZERO; 2]; 2]);
}

/// What the network makes of one sample.
#[derive(Clone)]
#[repr(align(64))]
pub struct Pass {
    /// The hidden units, clipped.
    hidden: Views,
    /// By side: their squares, summed over the views.
    activity: [Lanes; 2],
    /// The mover's, in logits.
    lead: f32,
    scale: f32,
}

impl Pass {
    pub const BLANK: Self =
        Self { hidden: Views::ZERO, activity: [ZERO; 2], lead: 0.0, scale: 0.0 };

    /// `sums` are the placements' in the game's last sample, and are brought up to this one.
    #[inline(always)]
    pub fn forward(&mut self, rows: &[Lanes], sample: &Sample, sums: &mut Views) {
        let mut by_owner = [ZERO; 2];
        for (total, motifs) in by_owner.iter_mut().zip(&sample.motifs) {
            let mut sum = ZERO;
            for &row in motifs.rows() {
                add(&mut sum, &rows[usize::from(row)], 1.0);
            }
            *total = sum;
        }
        self.lead = 0.0;
        for side in Side::BOTH {
            let change = &sample.changes[side.index()];
            let [opening, ending] = linear_shares(sample, side);
            for view in 0..2 {
                let carried = &mut sums.0[side.index()][view];
                let mut sum = if change.is_fresh { ZERO } else { *carried };
                for row in &change.placed {
                    add(&mut sum, &rows[usize::from(row[view])], 1.0);
                }
                for row in &change.lifted {
                    add(&mut sum, &rows[usize::from(row[view])], -1.0);
                }
                *carried = sum;
                for lane in 0..MOTIF_LANES {
                    sum[lane] += by_owner[side.index()][lane]
                        + by_owner[(!side).index()][MOTIF_LANES + lane];
                }
                let units = &mut self.hidden.0[side.index()][view];
                *units = sum;
                // Hidden from the optimiser, which would otherwise take two lanes out of the vectors.
                let units = std::hint::black_box(units);
                self.lead += opening * units[0] + ending * units[1];
                for unit in units {
                    *unit = unit.clamp(0.0, 1.0);
                }
            }
            let [plain, mirrored] = &self.hidden.0[side.index()];
            for (lane, activity) in self.activity[side.index()].iter_mut().enumerate() {
                *activity = plain[lane] * plain[lane] + mirrored[lane] * mirrored[lane];
            }
        }
        self.lead += self.output(rows, Output::Lead, sample);
        self.scale = (1.0 + self.output(rows, Output::Scale, sample)).clamp(SCALES[0], SCALES[1]);
    }

    pub fn logit(&self) -> f32 {
        self.lead * self.scale
    }

    pub fn expected_points(&self) -> f32 {
        sigmoid(self.logit())
    }

    /// The sides by their roles in an output.
    #[inline(always)]
    fn roles(&self, output: Output, sample: &Sample) -> [usize; 2] {
        let first =
            if output == Output::Scale && self.lead < 0.0 { !sample.mover } else { sample.mover };
        [first.index(), (!first).index()]
    }

    #[inline(always)]
    fn output(&self, rows: &[Lanes], output: Output, sample: &Sample) -> f32 {
        let mut sum = 0.0;
        for (role, side) in self.roles(output, sample).into_iter().enumerate() {
            for (row, share) in output.rows(sample.phase, role) {
                sum += share * dot(&rows[row], &self.activity[side]);
            }
        }
        sum
    }

    /// Adds to the gradient of the rows, given the loss's slope in the logit. `later` is the slope
    /// in the placements' sums from the game's later samples, and is brought back to this one.
    #[inline(always)]
    pub fn backward(
        &self,
        rows: &[Lanes],
        sample: &Sample,
        slope: f32,
        later: &mut Views,
        gradient: &mut [Lanes],
    ) {
        let by_lead = slope * self.scale;
        let by_scale = if SCALES.contains(&self.scale) { 0.0 } else { slope * self.lead };
        let mut by_activity = [ZERO; 2];
        for (output, slope) in [(Output::Lead, by_lead), (Output::Scale, by_scale)] {
            for (role, side) in self.roles(output, sample).into_iter().enumerate() {
                for (row, share) in output.rows(sample.phase, role) {
                    add(&mut by_activity[side], &rows[row], slope * share);
                    add(&mut gradient[row], &self.activity[side], slope * share);
                }
            }
        }
        let mut by_motifs = [[0.0; MOTIF_LANES]; 2];
        for side in Side::BOTH {
            let change = &sample.changes[side.index()];
            for (view, units) in self.hidden.0[side.index()].iter().enumerate() {
                let mut slopes = ZERO;
                for lane in 0..LANES {
                    let rise = if units[lane] < 1.0 { 2.0 * units[lane] } else { 0.0 };
                    slopes[lane] = rise * by_activity[side.index()][lane];
                }
                std::hint::black_box(&mut slopes)[..LINEAR_LANES]
                    .copy_from_slice(&linear_shares(sample, side).map(|share| by_lead * share));
                let slopes = std::hint::black_box(&slopes);
                add(&mut by_motifs[side.index()], slopes, 1.0);
                let carried = &mut later.0[side.index()][view];
                let mut sum = *carried;
                add(&mut sum, slopes, 1.0);
                for row in &change.placed {
                    add(&mut gradient[usize::from(row[view])], &sum, 1.0);
                }
                for row in &change.lifted {
                    add(&mut gradient[usize::from(row[view])], &sum, -1.0);
                }
                *carried = if change.is_fresh { ZERO } else { sum };
            }
        }
        for owner in Side::BOTH {
            let slopes: Lanes =
                bytemuck::must_cast([by_motifs[owner.index()], by_motifs[(!owner).index()]]);
            for &row in sample.motifs[owner.index()].rows() {
                add(&mut gradient[usize::from(row)], &slopes, 1.0);
            }
        }
    }
}

/// What each linear lane of a side's views adds to the mover's lead.
#[inline(always)]
fn linear_shares(sample: &Sample, side: Side) -> [f32; LINEAR_LANES] {
    let sign = if side == sample.mover { 1.0 } else { -1.0 };
    [sign * sample.opening_share(), sign * (1.0 - sample.opening_share())]
}
