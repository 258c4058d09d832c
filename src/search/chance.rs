//! Expected points.

use super::score::Score;

/// From 0 to 1. At a score of `scale`, the odds of the points are e to 1.
pub fn expected_points(score: Score, scale: f64) -> f64 {
    1.0 / (1.0 + (-f64::from(score) / scale).exp())
}

/// The points that a player can expect from a game, from none to all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chance(u32);

impl Chance {
    const WHOLE: u32 = 1_000_000_000;

    /// A share outside 0 to 1 counts as the nearer of the two.
    pub fn new(share: f64) -> Self {
        Self((share.clamp(0.0, 1.0) * f64::from(Self::WHOLE)).round() as u32)
    }

    pub fn of_score(score: Score, scale: f64) -> Self {
        Self::new(expected_points(score, scale))
    }

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        f64::from(self.0) / f64::from(Self::WHOLE)
    }

    pub fn percent(self) -> u8 {
        (100.0 * self.share()).round() as u8
    }

    pub fn of_opponent(self) -> Self {
        Self(Self::WHOLE - self.0)
    }
}
