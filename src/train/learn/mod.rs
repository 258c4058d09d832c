//! `boardline train GAME loop`: rounds of self-play, a fit, a mean and a match.
//!
//! Each phase saves its work as it goes and can be run again, and the folder's state moves on only
//! when a phase is done. So nothing has to happen when the process is killed.

mod folder;
mod gather;
mod options;
mod refit;
#[cfg(test)]
mod tests;
mod trial;

use std::io::Write;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use self::folder::{Folder, Part, Phase};
pub use self::options::Options;
use super::error::{TrainError, read_weights};
use super::fit::Trainable;
use super::game_file::GameFile;
use super::selfplay::{self, SelfPlay, Stop};

/// What the loop needs of a game. A value is one network, searching a number of nodes a move.
pub trait Learner: SelfPlay + Sized {
    type Model: Trainable;

    /// The file of the weights that the engine is built with.
    const BUILT_IN: &'static [u8];
    const RECIPE: Recipe;

    /// `None` if the weights have another shape.
    fn new(weights: &[u8], nodes: u64) -> Option<Self>;

    /// A game between the first side's player and the second's. Its opening depends only on `self`
    /// and the seed `opening`.
    fn play_match_game(&self, opening: u64, players: [&Self; 2]) -> Vec<u8>;

    /// From 0 to 2; `None` if the game is damaged.
    fn first_half_points(game: &[u8]) -> Option<u8>;

    /// Whether a fit can learn the game.
    fn is_sound(game: &[u8]) -> bool;
}

/// A game's defaults for the options of these names.
pub struct Recipe {
    pub nodes: u64,
    pub epochs: u32,
    pub rate: f32,
}

/// Gives a player of self-play the settings that only its game has.
type Prepare<'a, L> = &'a dyn Fn(L) -> L;

pub fn run<L: Learner>(
    options: &Options,
    prepare: Prepare<'_, L>,
    out: &mut dyn Write,
) -> Result<(), TrainError> {
    let start = Instant::now();
    run_until(options, prepare, &|| options.time.is_some_and(|time| start.elapsed() >= time), out)
}

/// Once `stop` has said yes, it must go on saying so.
fn run_until<L: Learner>(
    options: &Options,
    prepare: Prepare<'_, L>,
    stop: Stop<'_>,
    out: &mut dyn Write,
) -> Result<(), TrainError> {
    let mut folder = Folder::open::<L>(options, out)?;
    let first_round = folder.state.round;
    while options.rounds != Some(folder.state.round - first_round) {
        if stop() {
            return folder.log("out of time; the same command goes on from here");
        }
        match folder.state.phase {
            Phase::Play => play(&mut folder, options, prepare, stop)?,
            Phase::Gather => gather::run::<L>(&mut folder, stop)?,
            Phase::Fit => refit::run::<L>(&mut folder, options, stop)?,
            Phase::Match => trial::run::<L>(&mut folder, options, stop)?,
        }
    }
    Ok(())
}

fn play<L: Learner>(
    folder: &mut Folder<'_>,
    options: &Options,
    prepare: Prepare<'_, L>,
    stop: Stop<'_>,
) -> Result<(), TrainError> {
    let player = |nodes| {
        let player =
            read_weights(&folder.best(), L::GAME, |weights| L::new(weights, nodes).map(prepare))?;
        let values = player.values();
        Ok::<_, TrainError>((player, values))
    };
    let quick = player(options.nodes.unwrap_or(L::RECIPE.nodes))?;
    let deep = player(options.deep_nodes)?;
    let file = GameFile::resume(&folder.path(Part::Play), &recipe::<L>())?;
    let first = folder.state.first_play_seed();
    let seeds = first..first + u64::from(options.games);
    selfplay::play_missing(file, seeds, options.threads, stop, |seed| {
        // By chance, since a game may take turns at its rules by seed.
        let is_deep = Pcg32::seed_from_u64(seed).random_bool(options.deep_share.into());
        let (player, values) = if is_deep { &deep } else { &quick };
        values.apply();
        player.play(seed, None)
    })?;
    if stop() {
        return Ok(());
    }
    folder.enter(Phase::Gather)
}

/// It names no settings, so that they may change in the middle of a round.
fn recipe<L: Learner>() -> String {
    format!("{} loop", L::GAME.name())
}
