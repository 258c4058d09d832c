//! Fitting Xiangqi's network.

use std::io::Write;

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::hand_shaped;
use super::model::{self, Model};
use super::pass::{Pass, Views};
use super::played::PlayedGame;
use super::targets::{Blend, Targets};
use super::{policy, samples};
use crate::games::xiangqi::eval::network::{LANES, Network, ROWS, VALUE_ROWS};
use crate::model::GameKind;
use crate::search::simd;
use crate::train::error::{TrainError, read_weights};
use crate::train::fit::{self, Losses, Plan, Trainable};
use crate::train::floats::Floats;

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
    /// A whole game, since each position's sums are made from the last one's.
    type Sample = (PlayedGame, Blend);

    const GAME: GameKind = GameKind::Xiangqi;
    const BATCH: usize = 192;

    fn read(bytes: &[u8]) -> Option<Floats> {
        Some(model::weights_of(&Network::from_bytes(bytes)?))
    }

    fn starting_at(weights: Floats) -> Self {
        Self { model: Model::starting_at(weights), decay: USUAL_DECAY, blend: Blend::USUAL }
    }

    fn weight_count(&self) -> usize {
        ROWS * LANES
    }

    fn add_game(
        &self,
        bytes: &[u8],
        is_trusted: bool,
        games: &mut Vec<Self::Sample>,
    ) -> Option<()> {
        let blend = if is_trusted { self.blend } else { Blend { fresh: 0.0, ..self.blend } };
        games.push((PlayedGame::from_bytes(bytes)?, blend));
        Some(())
    }

    fn learn(&self, games: &[Self::Sample], gradient: &mut [f32]) -> Losses {
        let (rows, gradient) = (self.model.rows(), model::rows_mut(gradient));
        let mut losses = Losses::default();
        let (mut samples, mut passes) = (Vec::new(), Vec::new());
        simd::widest(
            #[inline(always)]
            || {
                for (played, blend) in games {
                    samples::extract(played, &mut samples);
                    passes.resize(passes.len().max(samples.len()), Pass::BLANK);
                    let mut sums = Views::ZERO;
                    for (pass, sample) in passes.iter_mut().zip(&samples) {
                        pass.forward(rows, sample, &mut sums);
                    }
                    let mut targets = Targets::new(*blend, played.red_half_points);
                    let mut later = Views::ZERO;
                    for (pass, sample) in passes.iter().zip(&samples).rev() {
                        let expected = pass.expected_points();
                        let miss = expected - targets.previous(sample, expected);
                        let slope = miss * expected * (1.0 - expected);
                        pass.backward(rows, sample, slope, &mut later, gradient);
                        losses.positions += 1.0;
                        losses.value += f64::from(miss * miss);
                    }
                    let by_policy = gradient[VALUE_ROWS..].as_flattened_mut();
                    losses += policy::learn(rows[VALUE_ROWS..].as_flattened(), played, by_policy);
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
