//! The levels: how far each looks, and how it errs.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::games::xiangqi::rules::square::Move;
use crate::search::{Limits, Score};

/// The ways in which a player falls short of its search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Handicap {
    /// Each move looks better than it is by up to this much.
    pub whim: Score,
    /// The chance in a hundred of not asking what the other side can reply.
    pub oversight: u32,
}

/// Depth, nodes, whim and oversight, from level 1 up.
const LEVELS: [(i32, u64, Score, u32); Limits::TOP_LEVEL as usize] = [
    (1, 200, 260, 35),
    (1, 400, 150, 12),
    (2, 600, 100, 4),
    (3, 1_000, 60, 0),
    (5, 2_000, 40, 0),
    (7, 6_000, 25, 0),
    (Limits::MAX_DEPTH, 18_000, 10, 0),
    (Limits::MAX_DEPTH, 60_000, 0, 0),
    (Limits::MAX_DEPTH, 170_000, 0, 0),
    (Limits::MAX_DEPTH, 520_000, 0, 0),
];

/// For this many moves even the top level has a slight whim, so that seeds differ in their openings.
const OPENING_MOVES: u64 = 6;
const OPENING_WHIM: Score = 24;

/// The limits narrowed to their level's budget, and that level's handicap.
pub fn apply(limits: Limits, move_number: u64) -> (Limits, Handicap) {
    let Some(level) = limits.level else { return (limits, Handicap::default()) };
    let (depth, nodes, whim, oversight) =
        LEVELS[usize::from(level.clamp(1, Limits::TOP_LEVEL)) - 1];
    let whim = if move_number <= OPENING_MOVES { whim.max(OPENING_WHIM) } else { whim };
    (limits.within(depth, nodes), Handicap { whim, oversight })
}

/// A handicap as it falls on one turn.
#[derive(Clone, Copy, Debug)]
pub struct Mood {
    seed: u64,
    whim: Score,
    pub overlooks_replies: bool,
}

impl Mood {
    pub fn new(handicap: Handicap, seed: u64) -> Self {
        let overlooks_replies = Pcg32::seed_from_u64(seed).next_u32() % 100 < handicap.oversight;
        Self { seed, whim: handicap.whim, overlooks_replies }
    }

    /// How much better than it is `mv` looks.
    pub fn liking(&self, mv: Move) -> Score {
        if self.whim == 0 {
            return 0;
        }
        let draw = Pcg32::seed_from_u64(self.seed ^ u64::from(mv.code()) << 40).next_u32();
        (draw % self.whim as u32) as Score - self.whim / 2
    }
}
