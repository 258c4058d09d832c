//! The levels: how far each looks, and how it errs.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::games::xiangqi::rules::square::Move;
use crate::search::{Limits, Score};

/// The ways in which a player falls short of its search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Skill {
    /// Each move looks better than it is by up to this much.
    pub noise: Score,
    /// The chance in a hundred of not asking what the other side can reply.
    pub blunder_percent: u32,
}

/// Depth, nodes, noise and the chance of a blunder, from level 1 up.
const LEVELS: [(i32, u64, Score, u32); Limits::TOP_LEVEL as usize] = [
    (1, 200, 260, 35),
    (1, 400, 165, 15),
    (2, 600, 146, 6),
    (3, 650, 142, 0),
    (5, 700, 102, 0),
    (7, 1_050, 30, 0),
    (Limits::MAX_DEPTH, 3_000, 10, 0),
    (Limits::MAX_DEPTH, 12_000, 0, 0),
    (Limits::MAX_DEPTH, 34_000, 0, 0),
    (Limits::MAX_DEPTH, 520_000, 0, 0),
];

/// Early on even the top level has a little noise, so that seeds differ in their openings.
fn opening_noise(move_number: u64) -> Score {
    match move_number {
        ..=1 => 50,
        2..=6 => 24,
        7.. => 0,
    }
}

/// The limits narrowed to their level's budget, and that level's skill.
pub fn apply(limits: Limits, move_number: u64) -> (Limits, Skill) {
    let Some(level) = limits.level else { return (limits, Skill::default()) };
    let (depth, nodes, noise, blunder_percent) =
        LEVELS[usize::from(level.clamp(1, Limits::TOP_LEVEL)) - 1];
    let noise = noise.max(opening_noise(move_number));
    (limits.within(depth, nodes), Skill { noise, blunder_percent })
}

/// The errors that a skill level makes on one turn.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    seed: u64,
    range: Score,
    pub ignores_replies: bool,
}

impl Noise {
    pub fn new(skill: Skill, seed: u64) -> Self {
        let ignores_replies = Pcg32::seed_from_u64(seed).next_u32() % 100 < skill.blunder_percent;
        Self { seed, range: skill.noise, ignores_replies }
    }

    /// How much better than it is `mv` looks.
    pub fn bias(&self, mv: Move) -> Score {
        if self.range == 0 {
            return 0;
        }
        let draw = Pcg32::seed_from_u64(self.seed ^ u64::from(mv.code()) << 40).next_u32();
        (draw % self.range as u32) as Score - self.range / 2
    }
}
