//! The points that the network should expect in each position of a game.

use super::samples::Sample;
use crate::model::Side;
use crate::train::fit::share;

/// How a position's target is made of what came after it.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Blend {
    /// The weight of each later position against the one before: TD(lambda)
    #[arg(long, default_value_t = Self::USUAL.lambda, value_parser = share)]
    pub lambda: f32,
    /// The share of the weights being fitted in a later position's worth; the rest is its search's
    #[arg(long, default_value_t = Self::USUAL.fresh, value_parser = share)]
    pub fresh: f32,
    /// The share of the game's result in each target
    #[arg(long, default_value_t = Self::USUAL.result, value_parser = share)]
    pub result: f32,
    /// The same with no major piece left, where a search cannot tell a dead draw from a slow win
    #[arg(long, default_value_t = Self::USUAL.ending_result, value_parser = share)]
    pub ending_result: f32,
}

impl Blend {
    pub const USUAL: Self = Self { lambda: 0.7, fresh: 0.5, result: 0.04, ending_result: 0.25 };
}

/// Works out a game's targets from its end backwards. The positions that follow one see further
/// than its own search, and are far less noisy than the result. Judging them partly by the weights
/// being fitted carries what is learnt late in a game back to its start without more games.
pub struct Targets {
    blend: Blend,
    red_result: f32,
    /// What the positions given so far are worth to Red.
    ahead: f32,
}

impl Targets {
    pub fn new(blend: Blend, red_half_points: u8) -> Self {
        let red_result = f32::from(red_half_points) / 2.0;
        Self { blend, red_result, ahead: red_result }
    }

    /// The target of the sample before the last one given. The weights `expect` so many points there.
    #[inline(always)]
    pub fn previous(&mut self, sample: &Sample, expected: f32) -> f32 {
        let Blend { lambda, fresh, result, ending_result } = self.blend;
        let mix = |base: f32, other: f32, share: f32| base + share * (other - base);
        // Turns the mover's points into Red's, or back.
        let switch = |points: f32| if sample.mover == Side::First { points } else { 1.0 - points };
        let later = switch(self.ahead);
        self.ahead = switch(mix(mix(sample.searched, expected, fresh), later, lambda));
        let result_share = mix(result, ending_result, (1.0 - sample.opening_share()).powi(3));
        mix(mix(sample.searched, later, lambda), switch(self.red_result), result_share)
    }
}
