//! One position's way through the floating-point network, forward and back.

use std::sync::LazyLock;

use super::model::Lanes;
use super::samples::Sample;
use crate::games::xiangqi::eval::inputs::{self, PLACED, PLACEMENTS, other_side};
use crate::games::xiangqi::eval::network::{LANES, LINEAR_LANES, MOTIF_LANES, output_rows};
use crate::model::Side;
use crate::train::floats::{add, dot, sigmoid};

/// The mover counts for the linear lanes, and the other side against.
const SIGNS: [f32; 2] = [1.0, -1.0];
/// As many floats as fit in the registers, where a sum over many rows is best kept.
const STRIP: usize = 64;

/// Each placement of the mover's plain view, by role and then plain and mirrored.
static VIEWS: LazyLock<[[[usize; 2]; 2]; PLACEMENTS]> = LazyLock::new(|| {
    PLACED.map(|(piece, square)| Side::BOTH.map(|viewer| inputs::placements(piece, square, viewer)))
});

pub struct Pass<'a> {
    sample: &'a Sample,
    /// By role and view: the hidden units, clipped.
    hidden: [[Lanes; 2]; 2],
    /// By role: their squares, summed over the views.
    activity: [Lanes; 2],
    pub logit: f32,
}

impl Sample {
    #[inline(always)]
    fn placement_rows(&self, role: usize, view: usize) -> impl Iterator<Item = usize> {
        let views = &*VIEWS;
        let first = usize::from(self.buckets[role][view]);
        self.placements
            .iter()
            .map(move |&placement| first + views[usize::from(placement)][role][view])
    }

    #[inline(always)]
    fn motif_rows(&self, role: usize) -> impl Iterator<Item = usize> {
        self.motifs
            .iter()
            .map(move |&row| if role == 0 { row.into() } else { other_side(row.into()) })
    }

    #[inline(always)]
    fn linear_shares(&self) -> [f32; LINEAR_LANES] {
        [self.opening_share(), 1.0 - self.opening_share()]
    }
}

impl<'a> Pass<'a> {
    #[inline(always)]
    pub fn forward(rows: &[Lanes], sample: &'a Sample) -> Self {
        let mut pass = Self {
            sample,
            hidden: [[[0.0; LANES]; 2]; 2],
            activity: [[0.0; LANES]; 2],
            logit: 0.0,
        };
        for (role, sign) in SIGNS.into_iter().enumerate() {
            let mut motifs = [0.0; MOTIF_LANES];
            for row in sample.motif_rows(role) {
                add(&mut motifs, &rows[row], 1.0);
            }
            let mut activity = [0.0; LANES];
            for (view, units) in pass.hidden[role].iter_mut().enumerate() {
                for (index, strip) in units.as_chunks_mut::<STRIP>().0.iter_mut().enumerate() {
                    let mut sum = [0.0; STRIP];
                    for row in sample.placement_rows(role, view) {
                        add(&mut sum, &rows[row][index * STRIP..], 1.0);
                    }
                    *strip = sum;
                }
                for lane in 0..MOTIF_LANES {
                    units[lane] += motifs[lane];
                }
                let [opening, ending] = sample.linear_shares();
                pass.logit += sign * (opening * units[0] + ending * units[1]);
                for lane in 0..LANES {
                    units[lane] = units[lane].clamp(0.0, 1.0);
                    activity[lane] += units[lane] * units[lane];
                }
            }
            pass.activity[role] = activity;
        }
        let mut products = [0.0; LANES];
        for role in 0..2 {
            for (row, share) in output_rows(sample.phase.into(), role) {
                for lane in 0..LANES {
                    products[lane] += share * rows[row][lane] * pass.activity[role][lane];
                }
            }
        }
        pass.logit += dot(&products, &[1.0; LANES]);
        pass
    }

    /// The squared error in expected points, and half its slope in the logit.
    #[inline(always)]
    pub fn error(&self) -> (f32, f32) {
        let expected = sigmoid(self.logit);
        let miss = expected - self.sample.target;
        (miss * miss, miss * expected * (1.0 - expected))
    }

    /// Adds to the gradient of the rows, given the loss's slope in the logit.
    #[inline(always)]
    pub fn backward(&self, rows: &[Lanes], slope: f32, gradient: &mut [Lanes]) {
        let sample = self.sample;
        for (role, sign) in SIGNS.into_iter().enumerate() {
            let mut by_motifs = [0.0; MOTIF_LANES];
            let mut by_activity = [0.0; LANES];
            for (row, share) in output_rows(sample.phase.into(), role) {
                add(&mut by_activity, &rows[row], slope * share);
                add(&mut gradient[row], &self.activity[role], slope * share);
            }
            for (view, units) in self.hidden[role].iter().enumerate() {
                let mut slopes = [0.0; LANES];
                for lane in 0..LANES {
                    let rise = if units[lane] < 1.0 { 2.0 * units[lane] } else { 0.0 };
                    slopes[lane] = rise * by_activity[lane];
                }
                slopes[..LINEAR_LANES]
                    .copy_from_slice(&sample.linear_shares().map(|share| sign * slope * share));
                for row in sample.placement_rows(role, view) {
                    for (sum, slope) in gradient[row].iter_mut().zip(&slopes) {
                        *sum += slope;
                    }
                }
                add(&mut by_motifs, &slopes, 1.0);
            }
            for row in sample.motif_rows(role) {
                for (sum, slope) in gradient[row].iter_mut().zip(&by_motifs) {
                    *sum += slope;
                }
            }
        }
    }
}
