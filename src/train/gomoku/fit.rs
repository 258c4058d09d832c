//! Fits the network to self-play games, from random weights.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::model::{Losses, Model, Pass, add};
use super::patterns::Patterns;
use super::samples::{Sample, Samples};
use crate::games::gomoku::eval::head::{
    self, CHANNELS, HEAD_WEIGHTS, HEADS, HIDDEN, INPUTS, VALUE_HIDDEN,
};
use crate::games::gomoku::eval::{FEATURE_SCALE, ROUNDER};
use crate::train::adam::{Adam, annealed};
use crate::train::error::TrainError;
use crate::train::progress::progress_bar;

const BATCH: usize = 1024;
const PEAK_RATE: f32 = 0.004;
const PART_DECAY: f32 = 0.1;
const HEAD_DECAY: f32 = 0.02;
/// A pattern's own part is seen seldom, so it learns more slowly and is held closer to zero.
const OWN_PART_SHARE: f32 = 0.25;
/// The same for what sets one head apart from the others.
const OWN_HEAD_SHARE: f32 = 0.3;
const FIRST_PART_SIZE: f32 = 0.06;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files that `generate` wrote
    games: Vec<PathBuf>,
    /// The file of weights to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Passes over the positions
    #[arg(long, default_value_t = 6)]
    epochs: usize,
    /// Seeds the first weights and the order of the positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), TrainError> {
    let samples = Samples::read(&args.games)?;
    let mut rng = Pcg64Mcg::seed_from_u64(args.seed);
    let mut trainer = Trainer::new(&mut rng);
    let mut order: Vec<&Sample> = samples.fitted.iter().collect();
    let steps = args.epochs * order.len().div_ceil(BATCH);
    let bar = progress_bar(steps as u64);
    let mut step = 0;
    writeln!(out, "{} positions, and {} held out", order.len(), samples.held_out.len())?;
    let epochs = if order.is_empty() { 0 } else { args.epochs };
    for epoch in 1..=epochs {
        order.shuffle(&mut rng);
        let mut pass = Pass::new(&samples);
        for batch in order.chunks(BATCH) {
            for sample in batch {
                pass.learn(&trainer.model, sample, &mut trainer.gradient);
            }
            trainer.step(annealed(PEAK_RATE, step as f32 / steps as f32));
            step += 1;
            bar.inc(1);
        }
        let mut check = Pass::new(&samples);
        let mut unused = Model::zero();
        for sample in &samples.held_out {
            check.learn(&trainer.model, sample, &mut unused);
        }
        let fitted = summary(&pass.losses);
        let held_out = summary(&check.losses);
        bar.suspend(|| writeln!(out, "epoch {epoch}: {fitted}; held out: {held_out}"))?;
    }
    bar.finish_and_clear();
    fs::write(&args.out, trainer.to_bytes()).map_err(TrainError::file(&args.out))
}

/// Rounds to what a signed byte holds, much faster than `round` does.
fn round_to_byte(value: f32) -> f32 {
    value.clamp(-127.0, 127.0) + ROUNDER - ROUNDER
}

fn summary(losses: &Losses) -> String {
    let value = losses.value / losses.positions;
    let policy = losses.policy / losses.policy_targets;
    let top_one = 100.0 * losses.top_one / losses.policy_targets;
    format!("value loss {value:.4}, policy loss {policy:.3}, best move first {top_one:.1}%")
}

/// Rows of weights that Adam moves, with their gradient.
struct Weights<const N: usize> {
    rows: Vec<[f32; N]>,
    gradient: Vec<[f32; N]>,
    adam: Adam,
}

impl<const N: usize> Weights<N> {
    fn zero(rows: usize) -> Self {
        Self {
            rows: vec![[0.0; N]; rows],
            gradient: vec![[0.0; N]; rows],
            adam: Adam::new(rows * N),
        }
    }

    fn step(&mut self, rate: f32, decay: f32) {
        self.adam.step(self.rows.as_flattened_mut(), self.gradient.as_flattened_mut(), rate, decay);
    }
}

pub struct Trainer {
    patterns: Patterns,
    parts: Weights<CHANNELS>,
    /// What each head adds to the last row, which they share.
    heads: Weights<HEAD_WEIGHTS>,
    /// What the parts and heads add up to.
    pub model: Model,
    gradient: Model,
}

impl Trainer {
    pub fn new(rng: &mut Pcg64Mcg) -> Self {
        let patterns = Patterns::new();
        let mut parts = Weights::zero(patterns.is_blank.len());
        let mut heads = Weights::zero(HEADS + 1);
        let mut randomise = |weights: &mut [f32], size: f32| {
            weights.fill_with(|| rng.random_range(-size..size));
        };
        for (row, _) in parts.rows.iter_mut().zip(&patterns.is_blank).filter(|(_, blank)| !**blank)
        {
            randomise(row, FIRST_PART_SIZE);
        }
        for (range, inputs) in [
            (head::TO_HIDDEN, INPUTS),
            (head::TO_VALUE_HIDDEN, HIDDEN),
            (head::TO_POLICY, HIDDEN),
            (head::TO_VALUE, VALUE_HIDDEN),
        ] {
            randomise(&mut heads.rows[HEADS][range], (inputs as f32).sqrt().recip());
        }
        let mut trainer =
            Self { patterns, parts, heads, model: Model::zero(), gradient: Model::zero() };
        trainer.assemble();
        trainer
    }

    fn share(place: usize) -> f32 {
        if place + 1 == super::patterns::PARTS_PER_PATTERN { OWN_PART_SHARE } else { 1.0 }
    }

    fn step(&mut self, rate: f32) {
        for (parts, gradients) in self.patterns.parts.iter().zip(&mut self.gradient.rows) {
            let gradients = &mut gradients.0;
            for (place, &part) in parts.iter().enumerate() {
                add(&mut self.parts.gradient[part], gradients, Self::share(place));
            }
            gradients.fill(0.0);
        }
        for (index, gradients) in self.gradient.heads.iter_mut().enumerate() {
            add(&mut self.heads.gradient[index], gradients, OWN_HEAD_SHARE);
            add(&mut self.heads.gradient[HEADS], gradients, 1.0);
            gradients.fill(0.0);
        }
        self.parts.step(rate, PART_DECAY);
        self.heads.step(rate, HEAD_DECAY);
        for (row, _) in
            self.parts.rows.iter_mut().zip(&self.patterns.is_blank).filter(|(_, blank)| **blank)
        {
            *row = row.map(|weight| weight.min(0.0));
        }
        self.assemble();
    }

    /// Features are rounded as they will be stored, so that the fit allows for it.
    fn assemble(&mut self) {
        for (parts, row) in self.patterns.parts.iter().zip(&mut self.model.rows) {
            let mut sum = [0.0; CHANNELS];
            for (place, &part) in parts.iter().enumerate() {
                add(&mut sum, &self.parts.rows[part], Self::share(place) * FEATURE_SCALE);
            }
            row.0 = sum.map(|sum| round_to_byte(sum) / FEATURE_SCALE);
        }
        for (index, head) in self.model.heads.iter_mut().enumerate() {
            *head = self.heads.rows[HEADS];
            add(head, &self.heads.rows[index], OWN_HEAD_SHARE);
        }
    }

    /// The form that `Network::read` takes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let features = self.model.rows.iter().flat_map(|row| row.0);
        let heads = self.model.heads.as_flattened().iter().flat_map(|weight| weight.to_le_bytes());
        features.map(|feature| (feature * FEATURE_SCALE) as i8 as u8).chain(heads).collect()
    }
}
