//! Fits the weights to self-play by gradient descent.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::model::{Lanes, Model, Pass, SHARED_ROWS, Views};
use super::samples::{Blend, Sample, Samples};
use crate::games::xiangqi::eval::network::{LANES, ROWS};
use crate::games::xiangqi::simd;
use crate::train::adam::{Adam, annealed};
use crate::train::{TrainError, progress_bar, selfplay};

const BATCH: usize = 2_048;
/// One game in this many is kept out of the fit, to measure it.
const HOLD_OUT: u64 = 32;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// Files that `play` wrote
    #[arg(required = true, value_name = "GAMES")]
    games: Vec<PathBuf>,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Fit only the hand-shaped, linear part
    #[arg(long)]
    linear: bool,
    /// Passes over the positions
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    #[command(flatten)]
    blend: Blend,
    /// For the first weights and the order of the positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
    #[arg(long, default_value_t = 0.1)]
    decay: f32,
}

pub fn run(options: &Options, out: &mut dyn Write) -> Result<(), TrainError> {
    let (mut taught, mut held) = (Samples::default(), Samples::default());
    selfplay::read_games(&options.games, "xiangqi", |seed, game| {
        if seed % HOLD_OUT == HOLD_OUT - 1 { &mut held } else { &mut taught }
            .add_game(game, options.blend)
    })?;
    if taught.list.is_empty() {
        let problem = "no positions to learn from: play more games".into();
        return Err(TrainError::Data { path: options.games[0].clone(), problem });
    }
    writeln!(out, "positions {} held-out {}", taught.list.len(), held.list.len())?;
    let mut rng = Pcg64::seed_from_u64(options.seed);
    let mut fit = Fit::new(Model::hand_shaped());
    if !options.linear {
        fit.model.wake_hidden_units(&mut rng);
    }
    let steps = taught.list.len().div_ceil(BATCH) as u64 * u64::from(options.epochs);
    let bar = progress_bar(steps);
    for epoch in 1..=options.epochs {
        taught.list.shuffle(&mut rng);
        let mut error = 0.0;
        for batch in taught.list.chunks(BATCH) {
            error += fit.step(
                &taught,
                batch,
                annealed(options.rate, bar.position() as f32 / steps as f32),
                options.decay,
            );
            bar.inc(1);
        }
        let (error, held) = (error / taught.list.len() as f64, fit.mean_error(&held));
        bar.suspend(|| writeln!(out, "epoch {epoch} error {error:.6} held-out {held:.6}"))?;
    }
    bar.finish_and_clear();
    fs::write(&options.out, fit.model.to_bytes()).map_err(TrainError::file(&options.out))
}

struct Fit {
    model: Model,
    gradient: Model,
    views: Views,
    own: Adam,
    shared: Adam,
}

impl Fit {
    fn new(model: Model) -> Self {
        let (own, shared) = (Adam::new(ROWS * LANES), Adam::new(SHARED_ROWS * LANES));
        Self { model, gradient: Model::zero(), views: Views::new(), own, shared }
    }

    /// Learns from one batch, and returns the sum of its squared errors.
    fn step(&mut self, samples: &Samples, batch: &[Sample], rate: f32, decay: f32) -> f64 {
        let rows = self.model.rows();
        let error = simd::fastest(
            #[inline(always)]
            || self.add_gradient(&rows, samples, batch),
        );
        self.gradient.share();
        let (model, gradient) = (&mut self.model, &mut self.gradient);
        self.own.step(model.own.as_flattened_mut(), gradient.own.as_flattened_mut(), rate, decay);
        self.shared.step(
            model.shared.as_flattened_mut(),
            gradient.shared.as_flattened_mut(),
            rate,
            0.0,
        );
        error
    }

    #[inline(always)]
    fn add_gradient(&mut self, rows: &[Lanes], samples: &Samples, batch: &[Sample]) -> f64 {
        let mut sum = 0.0;
        for sample in batch {
            let pass = Pass::forward(rows, &self.views, samples, sample);
            let (error, slope) = pass.error(sample.target);
            pass.backward(slope, &mut self.gradient.own);
            sum += f64::from(error);
        }
        sum
    }

    fn mean_error(&self, samples: &Samples) -> f64 {
        let rows = self.model.rows();
        let error =
            |sample| Pass::forward(&rows, &self.views, samples, sample).error(sample.target).0;
        samples.list.iter().map(error).map(f64::from).sum::<f64>()
            / samples.list.len().max(1) as f64
    }
}
