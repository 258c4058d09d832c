//! Fitting a network to self-play by gradient descent, for either game.
//!
//! Each epoch takes the games in a new order, some thousands at a time, and shuffles their
//! positions. So memory does not grow with the games.

use std::fmt;
use std::io::Write;
use std::ops::AddAssign;
use std::path::PathBuf;

use rand::seq::SliceRandom;
use rand_pcg::Pcg64;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::adam::annealed;
use super::dataset::{Dataset, GameId};
use super::error::{TrainError, read_weights};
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
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Go on from these weights. Given more than once, from the files' mean
    #[arg(long, value_name = "FILE")]
    pub from: Vec<PathBuf>,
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

impl Plan {
    /// The mean of the files to go on from, each read by `parse`; `None` if there are none.
    pub fn first_weights(
        &self,
        game: GameKind,
        parse: impl Fn(&[u8]) -> Option<Floats>,
    ) -> Result<Option<Floats>, TrainError> {
        let mut mean = None;
        for path in &self.from {
            let weights = read_weights(path, game, &parse)?;
            let mean = mean.get_or_insert_with(|| Floats::zero(weights.len()));
            for (mean, weight) in mean.iter_mut().zip(weights.iter()) {
                *mean += weight / self.from.len() as f32;
            }
        }
        Ok(mean)
    }
}

pub fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected 0 to 1")
}

/// A network that is being fitted.
pub trait Trainable: Sync {
    /// A position, with what the network should say of it.
    type Sample: Send + Sync;

    const GAME: GameKind;
    const BATCH: usize;

    /// How many weights the network has, as `learn` sees it.
    fn weight_count(&self) -> usize;

    /// Adds a game's positions; `None` if it is damaged. Their targets may draw on the weights so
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
        write!(
            f,
            "{} positions, value loss {:.6}",
            self.positions,
            self.value / self.positions.max(1.0)
        )?;
        if self.policy_targets > 0.0 {
            let policy = self.policy / self.policy_targets;
            let top_one = 100.0 * self.top_one / self.policy_targets;
            write!(f, ", policy loss {policy:.4}, best move first {top_one:.1}%")?;
        }
        Ok(())
    }
}

/// With no games, it writes the model's weights as they are.
pub fn run<T: Trainable>(
    model: T,
    plan: &Plan,
    rng: &mut Pcg64,
    out: &mut dyn Write,
) -> Result<(), TrainError> {
    let dataset = Dataset::open(&plan.games, T::GAME)?;
    let gradients = vec![Floats::zero(model.weight_count()); plan.threads.into()];
    let pool = ThreadPoolBuilder::new().num_threads(plan.threads.into()).build()?;
    let mut fit = Fit { model, pool, gradients, dataset: &dataset };
    if plan.games.is_empty() {
        return fit.save(plan);
    }
    let mut order = dataset.fitted.clone();
    let work = order.len() as u64 * u64::from(plan.epochs);
    let bar = progress_bar(work);
    for epoch in 1..=plan.epochs {
        order.shuffle(rng);
        let mut fitted = Losses::default();
        for games in order.chunks(GAMES_AT_ONCE) {
            // Random weights know less than the searches did.
            let mut samples = fit.samples(games, epoch > 1 || !plan.from.is_empty())?;
            samples.shuffle(rng);
            let size = (samples.len() * order.len() / games.len() / MIN_BATCHES).clamp(1, T::BATCH);
            let batches = samples.len().div_ceil(size);
            for (index, batch) in samples.chunks(size).enumerate() {
                let done = bar.position() + (games.len() * index / batches) as u64;
                fitted += fit.learn(batch);
                fit.step(annealed(plan.rate, done as f32 / work as f32));
            }
            bar.inc(games.len() as u64);
        }
        if fitted.positions == 0.0 {
            return Err(TrainError::NoPositions);
        }
        let held_out = fit.measure()?;
        bar.suspend(|| writeln!(out, "epoch {epoch}: {fitted}; held out: {held_out}"))?;
        fit.save(plan)?;
    }
    bar.finish_and_clear();
    Ok(())
}

struct Fit<'a, T> {
    model: T,
    pool: ThreadPool,
    /// One for each thread.
    gradients: Vec<Floats>,
    dataset: &'a Dataset,
}

impl<T: Trainable> Fit<'_, T> {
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
    fn measure(&mut self) -> Result<Losses, TrainError> {
        let mut losses = Losses::default();
        for games in self.dataset.held_out.chunks(GAMES_AT_ONCE) {
            losses += self.learn(&self.samples(games, false)?);
        }
        for gradient in &mut self.gradients {
            gradient.fill(0.0);
        }
        Ok(losses)
    }

    fn save(&self, plan: &Plan) -> Result<(), TrainError> {
        files::replace(&plan.out, &self.model.to_bytes()).map_err(TrainError::file(&plan.out))
    }
}
