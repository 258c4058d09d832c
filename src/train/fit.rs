//! Fitting a network to self-play by gradient descent, for either game.
//!
//! Each epoch takes the games in a new order, some thousands at a time, and shuffles their
//! samples. So memory does not grow with the games.

use std::fmt;
use std::io::Write;
use std::ops::AddAssign;
use std::path::PathBuf;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::adam::annealed;
use super::dataset::{Dataset, GameId};
use super::error::TrainError;
use super::floats::Floats;
use super::progress::progress_bar;
use crate::library::files;
use crate::model::GameKind;
use crate::search::simd;

const GAMES_AT_ONCE: usize = 6_000;
/// A small set of games is still cut into this many batches, so that the fit takes enough steps.
const MIN_BATCHES: usize = 100;

/// The arguments that every fit takes.
#[derive(Debug, clap::Args)]
pub struct Plan {
    /// Files of self-play games
    pub games: Vec<PathBuf>,
    /// The file of weights to write, after each epoch
    #[arg(long, value_name = "FILE", value_parser = super::out::binary_file())]
    pub out: PathBuf,
    /// Go on from these weights
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// Passes over the games
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..))]
    pub epochs: u32,
    /// The learning rate at the start; it falls to a hundredth
    #[arg(long, default_value_t = 0.003, value_parser = share)]
    pub rate: f32,
    /// Threads to share each batch
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: u16,
    /// For the first weights and the order of the positions
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

pub fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected 0 to 1")
}

/// A network that is being fitted.
pub trait Trainable: Sync {
    /// A position or a game, with what the network should say of it.
    type Sample: Send + Sync;

    const GAME: GameKind;
    const BATCH: usize;

    /// The weights in a file that `to_bytes` wrote; `None` if it has another shape.
    fn read(bytes: &[u8]) -> Option<Floats>;

    /// A model that learns only how to differ from `weights`.
    fn starting_at(weights: Floats) -> Self;

    /// How many weights the network has, as `learn` sees it.
    fn weight_count(&self) -> usize;

    /// Adds a game's samples; `None` if it is damaged. Their targets may draw on the weights so
    /// far if those are `is_trusted`.
    fn add_game(
        &self,
        bytes: &[u8],
        is_trusted: bool,
        samples: &mut Vec<Self::Sample>,
    ) -> Option<()>;

    /// Adds the gradient of the samples' loss.
    fn learn(&self, samples: &[Self::Sample], gradient: &mut [f32]) -> Losses;

    /// Moves the weights against the gradient, and zeroes that.
    fn step(&mut self, gradient: &mut [f32], rate: f32);

    /// The file that the engine reads.
    fn to_bytes(&self) -> Vec<u8>;
}

/// Sums over samples.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub positions: f64,
    pub value: f64,
    /// The positions with a best move, their cross-entropy in nats, and those where the network
    /// puts that move first.
    pub policy_targets: f64,
    pub policy: f64,
    pub top_one: f64,
}

impl Losses {
    pub fn mean_value(&self) -> f64 {
        self.value / self.positions.max(1.0)
    }
}

impl AddAssign for Losses {
    fn add_assign(&mut self, other: Self) {
        self.positions += other.positions;
        self.value += other.value;
        self.policy_targets += other.policy_targets;
        self.policy += other.policy;
        self.top_one += other.top_one;
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} positions, value loss {:.6}", self.positions, self.mean_value())?;
        if self.policy_targets > 0.0 {
            let policy = self.policy / self.policy_targets;
            let top_one = 100.0 * self.top_one / self.policy_targets;
            write!(f, ", policy loss {policy:.4}, best move first {top_one:.1}%")?;
        }
        Ok(())
    }
}

/// With no games, it writes the model's weights as they are.
pub fn run<T: Trainable>(model: T, plan: &Plan, out: &mut dyn Write) -> Result<(), TrainError> {
    let dataset = Dataset::open(&plan.games, T::GAME)?;
    let mut fit = Fit::new(model, &dataset, plan.threads)?;
    let save = |model: &T| {
        files::replace(&plan.out, &model.to_bytes()).map_err(TrainError::file(&plan.out))
    };
    if plan.games.is_empty() {
        return save(&fit.model);
    }
    let is_trained = plan.from.is_some();
    let mut course = Course::new(&dataset, plan.epochs, plan.rate, plan.seed, is_trained);
    let bar = progress_bar(course.length() as u64);
    for epoch in 1..=plan.epochs {
        let mut fitted = Losses::default();
        while course.done < epoch as usize * dataset.fitted.len() {
            fitted += fit.advance(&mut course)?;
            bar.set_position(course.done as u64);
        }
        if fitted.positions == 0.0 {
            return Err(TrainError::NoPositions);
        }
        let held_out = fit.measure()?;
        bar.suspend(|| writeln!(out, "epoch {epoch}: {fitted}; held out: {held_out}"))?;
        save(&fit.model)?;
    }
    bar.finish_and_clear();
    Ok(())
}

/// The order of a fit's games and its learning rate, which follow from how far it has come.
pub struct Course {
    /// The games learnt so far, over all epochs.
    pub done: usize,
    games: Vec<GameId>,
    /// How often `games` has been shuffled: once for each epoch begun.
    shuffles: usize,
    epochs: usize,
    rate: f32,
    seed: u64,
    /// Whether the first weights have learnt anything yet.
    is_trained: bool,
}

impl Course {
    pub fn new(dataset: &Dataset, epochs: u32, rate: f32, seed: u64, is_trained: bool) -> Self {
        let games = dataset.fitted.clone();
        Self { done: 0, games, shuffles: 0, epochs: epochs as usize, rate, seed, is_trained }
    }

    /// In games.
    pub fn length(&self) -> usize {
        self.games.len() * self.epochs
    }

    fn next_games(&mut self) -> &[GameId] {
        while self.shuffles <= self.done / self.games.len() {
            self.games.shuffle(&mut Pcg64::seed_from_u64(self.seed ^ self.shuffles as u64));
            self.shuffles += 1;
        }
        let rest = &self.games[self.done % self.games.len()..];
        &rest[..rest.len().min(GAMES_AT_ONCE)]
    }
}

pub struct Fit<'a, T> {
    pub model: T,
    pool: ThreadPool,
    /// One for each thread.
    gradients: Vec<Floats>,
    dataset: &'a Dataset,
}

impl<'a, T: Trainable> Fit<'a, T> {
    pub fn new(model: T, dataset: &'a Dataset, threads: u16) -> Result<Self, TrainError> {
        let pool = ThreadPoolBuilder::new().num_threads(threads.into()).build()?;
        let gradients = vec![Floats::zero(model.weight_count()); threads.into()];
        Ok(Self { model, pool, gradients, dataset })
    }

    /// Learns the next games of a course that is not finished.
    pub fn advance(&mut self, course: &mut Course) -> Result<Losses, TrainError> {
        // Random weights know less than the searches did.
        let is_trusted = course.is_trained || course.done >= course.games.len();
        let games = course.next_games();
        let count = games.len();
        let mut samples = self.samples(games, is_trusted)?;
        samples.shuffle(&mut Pcg64::seed_from_u64(!course.seed ^ course.done as u64));
        let size = (samples.len() * course.games.len() / count / MIN_BATCHES).clamp(1, T::BATCH);
        let batches = samples.len().div_ceil(size);
        let mut losses = Losses::default();
        for (index, batch) in samples.chunks(size).enumerate() {
            let done = course.done + count * index / batches;
            losses += self.learn(batch);
            self.step(annealed(course.rate, done as f32 / course.length() as f32));
        }
        course.done += count;
        Ok(losses)
    }

    /// Cuts work into one part for each thread. The parts' results are put together in their order,
    /// so a fit does not depend on which thread was quickest.
    fn parts<'i, I: Sync>(&self, items: &'i [I]) -> rayon::slice::Chunks<'i, I> {
        items.par_chunks(items.len().div_ceil(self.gradients.len()).max(1))
    }

    fn samples(&self, ids: &[GameId], is_trusted: bool) -> Result<Vec<T::Sample>, TrainError> {
        let read = |&id: &GameId| Ok((id, self.dataset.read(id)?));
        let games = ids.iter().map(read).collect::<Result<Vec<_>, TrainError>>()?;
        let parts = self.parts(&games).map(|games| {
            let mut samples = Vec::new();
            for (id, bytes) in games {
                let added = self.model.add_game(bytes, is_trusted, &mut samples);
                added.ok_or_else(|| self.dataset.damaged(*id))?;
            }
            Ok::<_, TrainError>(samples)
        });
        let mut parts = self.pool.install(|| parts.collect::<Vec<_>>()).into_iter();
        let mut samples = parts.next().transpose()?.unwrap_or_default();
        for part in parts {
            samples.append(&mut part?);
        }
        Ok(samples)
    }

    fn learn(&mut self, batch: &[T::Sample]) -> Losses {
        let shares = self.parts(batch).zip(&mut self.gradients);
        let parts = shares.map(|(samples, gradient)| self.model.learn(samples, gradient));
        let mut losses = Losses::default();
        for part in self.pool.install(|| parts.collect::<Vec<_>>()) {
            losses += part;
        }
        losses
    }

    fn step(&mut self, rate: f32) {
        let Some((total, others)) = self.gradients.split_first_mut() else { return };
        simd::widest(
            #[inline(always)]
            || {
                for other in others {
                    for (total, part) in total.iter_mut().zip(other.iter_mut()) {
                        *total += std::mem::take(part);
                    }
                }
            },
        );
        self.model.step(total, rate);
    }

    /// The losses on the games that are held out, against targets that no weights change.
    pub fn measure(&mut self) -> Result<Losses, TrainError> {
        let mut losses = Losses::default();
        for games in self.dataset.held_out.chunks(GAMES_AT_ONCE) {
            losses += self.learn(&self.samples(games, false)?);
        }
        for gradient in &mut self.gradients {
            gradient.fill(0.0);
        }
        Ok(losses)
    }
}
