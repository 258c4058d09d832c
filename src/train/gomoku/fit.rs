//! Fitting Gomoku's network.

use std::io::Write;

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::model::{self, Model, WEIGHTS};
use super::pass::Pass;
use super::played::PlayedGame;
use super::samples::{self, Sample};
use crate::model::GameKind;
use crate::search::simd;
use crate::train::error::{TrainError, read_weights};
use crate::train::fit::{self, Losses, Plan, Trainable};
use crate::train::floats::Floats;

pub fn run(plan: &Plan, out: &mut dyn Write) -> Result<(), TrainError> {
    let model = match &plan.from {
        Some(path) => Model::starting_at(read_weights(path, Model::GAME, model::read)?),
        None => Model::random(&mut Pcg64::seed_from_u64(plan.seed)),
    };
    fit::run(model, plan, out)
}

impl Trainable for Model {
    type Sample = Sample;

    const GAME: GameKind = GameKind::Gomoku;
    const BATCH: usize = 1_024;

    fn read(bytes: &[u8]) -> Option<Floats> {
        model::read(bytes)
    }

    fn starting_at(weights: Floats) -> Self {
        Model::starting_at(weights)
    }

    fn weight_count(&self) -> usize {
        WEIGHTS
    }

    fn add_game(&self, bytes: &[u8], _is_trusted: bool, samples: &mut Vec<Sample>) -> Option<()> {
        samples::add_game(PlayedGame::from_bytes(bytes)?, samples)
    }

    fn learn(&self, samples: &[Sample], gradient: &mut [f32]) -> Losses {
        let mut pass = Pass::new();
        for sample in samples {
            pass.learn(&self.weights, sample, gradient);
        }
        pass.losses
    }

    fn step(&mut self, gradient: &mut [f32], rate: f32) {
        simd::widest(
            #[inline(always)]
            || Model::step(self, gradient, rate),
        );
    }

    fn to_bytes(&self) -> Vec<u8> {
        Model::to_bytes(self)
    }
}
