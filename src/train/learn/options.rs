//! The loop's command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use crate::stats::Sprt;
use crate::train::fit::share;

/// Gains in shallower searches shrink by half or more on the clock.
const MIN_MATCH_NODES: u64 = 30_000;
const MAX_NODES: u64 = 1 << 30;
/// A round's self-play and its match each have seeds for this many games.
pub const MAX_GAMES: u32 = 1 << 30;

#[derive(Debug, clap::Args)]
pub struct Options {
    /// Where the loop keeps its work, and the best network as best.bin. Files of games put here are
    /// learnt too
    pub folder: PathBuf,
    /// Start a new folder from these weights, in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Stop after this many rounds
    #[arg(long)]
    pub rounds: Option<u32>,
    /// Stop after this long, such as 90min; the same command goes on from there
    #[arg(long, value_parser = humantime::parse_duration)]
    pub time: Option<Duration>,
    /// Games to play at once, and threads to share a fit
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=256))]
    pub threads: u16,
    /// Games of self-play in a round
    #[arg(long, default_value_t = 50_000, value_parser = value_parser!(u32).range(1..=MAX_GAMES.into()))]
    pub games: u32,
    /// Nodes for each move of a quick game [default: 180 in Xiangqi, 600 in Gomoku]
    #[arg(long, value_parser = value_parser!(u64).range(1..=MAX_NODES))]
    pub nodes: Option<u64>,
    /// Nodes for each move of a deep game
    #[arg(long, default_value_t = 5_000, value_parser = value_parser!(u64).range(1..=MAX_NODES))]
    pub deep_nodes: u64,
    /// The share of the games that are deep
    #[arg(long, default_value_t = 0.1, value_parser = share)]
    pub deep_share: f32,
    /// Fit to the games of this many rounds; older ones are deleted
    #[arg(long, value_name = "ROUNDS", default_value_t = 4, value_parser = value_parser!(u32).range(1..=500))]
    pub window: u32,
    /// Passes over the window in a fit [default: 2 in Xiangqi, 3 in Gomoku]
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    pub epochs: Option<u32>,
    /// The learning rate at the start of a fit [default: 0.0003 in Xiangqi, 0.0012 in Gomoku]
    #[arg(long, value_parser = share)]
    pub rate: Option<f32>,
    /// Nodes for each move of a match
    #[arg(long, default_value_t = MIN_MATCH_NODES, value_parser = value_parser!(u64).range(MIN_MATCH_NODES..=MAX_NODES))]
    pub match_nodes: u64,
    /// The test that a network must pass, as in `boardline match`
    #[arg(
        long,
        value_name = "ELO0,ELO1[,ALPHA,BETA]",
        default_value = "0,20,0.05,0.1",
        allow_hyphen_values = true
    )]
    pub sprt: Sprt,
    /// Give up a match that this many pairs of games have not decided
    #[arg(long, default_value_t = 600, value_parser = value_parser!(u32).range(1..=(MAX_GAMES / 2).into()))]
    pub pairs: u32,
    /// Where a new folder's seeds come from, to repeat a run [default: at random]
    #[arg(long)]
    pub seed: Option<u64>,
}
