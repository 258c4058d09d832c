//! One position's way through the floating-point network, forward and back.

use super::model::{Lanes, add};
use super::samples::{Sample, Samples, sigmoid};
use crate::games::xiangqi::eval::network::{
    INPUTS, LANES, PLACEMENTS, STAGES, other_side, output_row, placement_inputs,
};
use crate::games::xiangqi::{Kind, Piece, Square};
use crate::model::Side;

/// Each input of the mover's plain view in all four views: the mover's two, then the other side's.
pub struct Views(Vec<[u16; 4]>);

impl Views {
    pub fn new() -> Self {
        let views = |input: usize| {
            if input >= PLACEMENTS {
                return [input, input, other_side(input), other_side(input)];
            }
            let piece = input / Square::COUNT;
            let square = Square::from_index(input % Square::COUNT);
            let side = Side::BOTH[piece / Kind::COUNT];
            let kind = Kind::ALL[piece % Kind::COUNT];
            placement_inputs(Piece { side, kind }, square)
        };
        Self((0..INPUTS).map(|input| views(input).map(|seen| seen as u16)).collect())
    }

    #[inline(always)]
    fn of(&self, input: u16, view: usize) -> usize {
        self.0[usize::from(input)][view].into()
    }
}

pub struct Pass<'a> {
    views: &'a Views,
    placements: &'a [u16],
    motifs: &'a [u16],
    /// The weights of the opening and the ending.
    stages: [f32; STAGES],
    /// Each view's hidden units, clipped.
    hidden: [Lanes; 4],
    /// Each side's output weights at this phase.
    output: [Lanes; 2],
    pub logit: f32,
}

impl<'a> Pass<'a> {
    #[inline(always)]
    pub fn forward(
        rows: &[Lanes],
        views: &'a Views,
        samples: &'a Samples,
        sample: &Sample,
    ) -> Self {
        let (placements, motifs) = samples.inputs(sample);
        let stages = [sample.phase, 1.0 - sample.phase];
        let mut hidden = [[0.0; LANES]; 4];
        let mut output = [[0.0; LANES]; 2];
        let mut terms = [0.0; LANES];
        let mut linear = 0.0;
        for (role, sign) in [(0, 1.0), (1, -1.0)] {
            let mut common = [0.0; LANES];
            for &input in motifs {
                add(&mut common, &rows[views.of(input, 2 * role)]);
            }
            let opening = &rows[output_row(0, role)];
            let ending = &rows[output_row(1, role)];
            for lane in 0..LANES {
                output[role][lane] = stages[0] * opening[lane] + stages[1] * ending[lane];
            }
            for view in [2 * role, 2 * role + 1] {
                let mut sum = common;
                for &input in placements {
                    add(&mut sum, &rows[views.of(input, view)]);
                }
                linear += sign * (stages[0] * sum[0] + stages[1] * sum[1]);
                for lane in 0..LANES {
                    hidden[view][lane] = sum[lane].clamp(0.0, 1.0);
                    terms[lane] += hidden[view][lane] * hidden[view][lane] * output[role][lane];
                }
            }
        }
        let logit = linear + terms.iter().sum::<f32>();
        Self { views, placements, motifs, stages, hidden, output, logit }
    }

    /// The squared error in expected points, and half its slope in the logit.
    #[inline(always)]
    pub fn error(&self, target: f32) -> (f32, f32) {
        let expected = sigmoid(self.logit);
        let miss = expected - target;
        (miss * miss, miss * expected * (1.0 - expected))
    }

    /// Adds to the gradient of the rows, given the loss's slope in the logit.
    #[inline(always)]
    pub fn backward(&self, slope: f32, gradient: &mut [Lanes]) {
        for (role, sign) in [(0, 1.0), (1, -1.0)] {
            let mut common = [0.0; LANES];
            let mut activity = [0.0; LANES];
            for view in [2 * role, 2 * role + 1] {
                let mut slopes = [0.0; LANES];
                for lane in 0..LANES {
                    let unit = self.hidden[view][lane];
                    let rise = if unit < 1.0 { 2.0 * unit } else { 0.0 };
                    slopes[lane] = slope * rise * self.output[role][lane];
                    activity[lane] += slope * unit * unit;
                }
                slopes[..STAGES].copy_from_slice(&self.stages.map(|share| sign * slope * share));
                for &input in self.placements {
                    add(&mut gradient[self.views.of(input, view)], &slopes);
                }
                add(&mut common, &slopes);
            }
            for &input in self.motifs {
                add(&mut gradient[self.views.of(input, 2 * role)], &common);
            }
            for (stage, share) in self.stages.into_iter().enumerate() {
                let row = &mut gradient[output_row(stage, role)];
                for lane in 0..LANES {
                    row[lane] += share * activity[lane];
                }
            }
        }
    }
}
