//! Fits the weights to self-play by gradient descent.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;

use super::model::{Lanes, Model, SHARED_ROWS};
use super::pass::{Pass, Views};
use super::samples::{Blend, Sample, Samples, sigmoid};
use crate::games::xiangqi::eval::network::{INPUTS, LANES, ROWS, STAGES};
use crate::search::simd;
use crate::train::adam::{Adam, annealed};
use crate::train::error::TrainError;
use crate::train::progress::progress_bar;
use crate::train::selfplay;

const BATCH: usize = 2_048;
const PEAK_RATE: f32 = 0.002;
/// How fast an input's own linear weights shrink, which leaves a rare input with what it shares.
const LINEAR_DECAY: f32 = 0.1;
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
    /// How fast the hidden units' weights shrink. The fewer the games, the more it takes to keep
    /// them from being learnt by heart
    #[arg(long, default_value_t = 3.0, value_parser = decay)]
    decay: f32,
    #[command(flatten)]
    blend: Blend,
    /// For the first weights and the order of the positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn decay(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|decay| (0.0..=100.0).contains(decay)).ok_or("expected 0 to 100")
}

pub fn run(options: &Options, out: &mut dyn Write) -> Result<(), TrainError> {
    let (mut training, mut held_out) = read(&options.games)?;
    writeln!(out, "positions {} held-out {}", training.list.len(), held_out.list.len())?;
    let mut rng = Pcg64::seed_from_u64(options.seed);
    let mut fit = Fit::new(Model::hand_shaped(), options.decay);
    if !options.linear {
        fit.model.randomise_hidden_units(&mut rng);
    }
    let steps = training.list.len().div_ceil(BATCH) as u64 * u64::from(options.epochs);
    let bar = progress_bar(steps);
    for epoch in 1..=options.epochs {
        // The first weights know less than the searches did.
        let blend = if epoch == 1 { Blend { fresh: 0.0, ..options.blend } } else { options.blend };
        fit.set_targets(&mut training, blend);
        fit.set_targets(&mut held_out, blend);
        let mut order = training.list.clone();
        order.shuffle(&mut rng);
        let mut error = 0.0;
        for batch in order.chunks(BATCH) {
            error += fit.step(
                &training,
                batch,
                annealed(PEAK_RATE, bar.position() as f32 / steps as f32),
            );
            bar.inc(1);
        }
        let error = error / order.len() as f64;
        let held_out = fit.mean_error(&held_out);
        bar.suspend(|| writeln!(out, "epoch {epoch} error {error:.6} held-out {held_out:.6}"))?;
    }
    bar.finish_and_clear();
    fs::write(&options.out, fit.model.to_bytes()).map_err(TrainError::file(&options.out))
}

/// The positions to learn from, and those held out.
fn read(paths: &[PathBuf]) -> Result<(Samples, Samples), TrainError> {
    let mut training = Samples::default();
    let mut held_out = Samples::default();
    selfplay::read_games(paths, "xiangqi", |seed, game| {
        let is_held_out = seed % HOLD_OUT == HOLD_OUT - 1;
        let samples = if is_held_out { &mut held_out } else { &mut training };
        samples.add_game(game)
    })?;
    if training.list.is_empty() {
        let problem = "no positions to learn from: play more games".into();
        return Err(TrainError::Data { path: paths[0].clone(), problem });
    }
    Ok((training, held_out))
}

struct Fit {
    model: Model,
    gradient: Model,
    views: Views,
    own: Adam,
    shared: Adam,
    hidden_decay: f32,
}

impl Fit {
    fn new(model: Model, hidden_decay: f32) -> Self {
        let own = Adam::new(ROWS * LANES);
        let shared = Adam::new(SHARED_ROWS * LANES);
        Self { model, gradient: Model::zero(), views: Views::new(), own, shared, hidden_decay }
    }

    fn set_targets(&self, samples: &mut Samples, blend: Blend) {
        let rows = self.model.rows();
        samples.set_targets(blend, |samples, sample| {
            simd::fastest(
                #[inline(always)]
                || sigmoid(Pass::forward(&rows, &self.views, samples, sample).logit),
            )
        });
    }

    /// Learns from one batch, and returns the sum of its squared errors.
    fn step(&mut self, samples: &Samples, batch: &[Sample], rate: f32) -> f64 {
        let rows = self.model.rows();
        let error = simd::fastest(
            #[inline(always)]
            || self.add_gradient(&rows, samples, batch),
        );
        self.gradient.share();
        for (adam, weights, slopes) in [
            (&mut self.own, &mut self.model.own, &mut self.gradient.own),
            (&mut self.shared, &mut self.model.shared, &mut self.gradient.shared),
        ] {
            adam.step(weights.as_flattened_mut(), slopes.as_flattened_mut(), rate, 0.0);
        }
        let decay = |lane| if lane < STAGES { LINEAR_DECAY } else { self.hidden_decay };
        let kept: Lanes = std::array::from_fn(|lane| 1.0 - rate * decay(lane));
        for row in &mut self.model.own[..INPUTS] {
            for (weight, kept) in row.iter_mut().zip(kept) {
                // A weight that nothing feeds would turn subnormal, which is very slow.
                *weight = if weight.abs() < f32::EPSILON { 0.0 } else { *weight * kept };
            }
        }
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

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::games::xiangqi::eval::network::{LOGIT, Network};
    use crate::games::xiangqi::{AlphaBeta, Xiangqi};
    use crate::model::Game;
    use crate::search::Analyst;
    use crate::train::xiangqi::play::play;

    #[test]
    fn a_fit_lowers_the_error_and_the_engine_gets_the_same_scores() {
        let start = Arc::new(Network::from_bytes(&Model::hand_shaped().to_bytes()).unwrap());
        let games = [1, 2, 1].map(|seed| play(&start, 20, seed).unwrap());
        assert!(games[0] == games[2] && games[0] != games[1]);
        let mut samples = Samples::default();
        games[..2].iter().for_each(|game| samples.add_game(game).unwrap());

        let mut fit = Fit::new(Model::hand_shaped(), 3.0);
        fit.model.randomise_hidden_units(&mut Pcg64::seed_from_u64(1));
        let before = fit.mean_error(&samples);
        for _ in 0..30 {
            fit.step(&samples, &samples.list, PEAK_RATE);
        }
        assert!(fit.mean_error(&samples) < before / 2.0);

        let network = Network::from_bytes(&fit.model.to_bytes()).unwrap();
        let mut alpha_beta = AlphaBeta::with_network(Arc::new(network));
        let mut game = Xiangqi::default();
        let rows = fit.model.rows();
        for ply in 0..20 {
            let mut one = Samples::default();
            one.add(game.position(), 0, 0.5);
            let exact = Pass::forward(&rows, &fit.views, &one, &one.list[0]).logit * LOGIT as f32;
            let quantised = alpha_beta.evaluate(&game).unwrap() as f32;
            assert!((exact - quantised).abs() < 20.0, "{exact} against {quantised}");
            let moves = game.legal_moves();
            game.play(moves[ply * 7 % moves.len()]);
        }
    }
}
