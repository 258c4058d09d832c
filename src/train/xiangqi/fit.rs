//! Fitting Xiangqi's network.

use std::io::Write;

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::hand_shaped;
use super::model::{self, Model};
use super::pass::Pass;
use super::played::PlayedGame;
use super::samples::{self, Blend, Sample};
use crate::games::xiangqi::eval::network::{LANES, Network, ROWS};
use crate::model::GameKind;
use crate::search::simd;
use crate::train::error::{TrainError, read_weights};
use crate::train::fit::{self, Losses, Plan, Trainable};
use crate::train::floats::{Floats, sigmoid};

const USUAL_DECAY: f32 = 0.3;

#[derive(Debug, clap::Args)]
pub struct Options {
    #[command(flatten)]
    plan: Plan,
    /// Fit only the hand-shaped, linear part
    #[arg(long, conflicts_with = "from")]
    linear: bool,
    /// How fast the weights shrink. The fewer the games, the more it takes to keep them from being
    /// learnt by heart
    #[arg(long, default_value_t = USUAL_DECAY, value_parser = decay)]
    decay: f32,
    #[command(flatten)]
    blend: Blend,
}

fn decay(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|decay| (0.0..=100.0).contains(decay)).ok_or("expected 0 to 100")
}

pub fn run(options: &Options, out: &mut dyn Write) -> Result<(), TrainError> {
    let Options { plan, linear, decay, blend } = options;
    let mut model = hand_shaped::model();
    if let Some(path) = &plan.from {
        model = Model::starting_at(read_weights(path, Fitting::GAME, Fitting::read)?);
    } else if !linear {
        model.randomise_hidden_units(&mut Pcg64::seed_from_u64(plan.seed));
    }
    fit::run(Fitting { model, decay: *decay, blend: *blend }, plan, out)
}

pub struct Fitting {
    model: Model,
    decay: f32,
    blend: Blend,
}

impl Trainable for Fitting {
    type Sample = Sample;

    const GAME: GameKind = GameKind::Xiangqi;
    const BATCH: usize = 8_192;

    fn read(bytes: &[u8]) -> Option<Floats> {
        Some(model::weights_of(&Network::from_bytes(bytes)?))
    }

    fn starting_at(weights: Floats) -> Self {
        Self { model: Model::starting_at(weights), decay: USUAL_DECAY, blend: Blend::USUAL }
    }

    fn weight_count(&self) -> usize {
        ROWS * LANES
    }

    fn add_game(&self, bytes: &[u8], is_trusted: bool, samples: &mut Vec<Sample>) -> Option<()> {
        let played = PlayedGame::from_bytes(bytes)?;
        let first = samples.len();
        samples::add_quiet_positions(&played, samples)?;
        let blend = if is_trusted { self.blend } else { Blend { fresh: 0.0, ..self.blend } };
        let red_result = f32::from(played.red_half_points) / 2.0;
        samples::blend_targets(&mut samples[first..], red_result, blend, |sample| {
            simd::widest(
                #[inline(always)]
                || sigmoid(Pass::forward(self.model.rows(), sample).logit),
            )
        });
        Some(())
    }

    fn learn(&self, samples: &[Sample], gradient: &mut [f32]) -> Losses {
        let mut losses = Losses { positions: samples.len() as f64, ..Losses::default() };
        simd::widest(
            #[inline(always)]
            || {
                for sample in samples {
                    let pass = Pass::forward(self.model.rows(), sample);
                    let (error, slope) = pass.error();
                    pass.backward(self.model.rows(), slope, gradient.as_chunks_mut().0);
                    losses.value += f64::from(error);
                }
            },
        );
        losses
    }

    fn step(&mut self, gradient: &mut [f32], rate: f32) {
        simd::widest(
            #[inline(always)]
            || self.model.step(gradient, rate, self.decay),
        );
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.model.to_bytes()
    }
}
