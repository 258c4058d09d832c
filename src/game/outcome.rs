//! Who plays, and how a game ends.

use std::ops::Not;

use super::Facts;

/// Red in Xiangqi and Black in Gomoku are `First`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// The `result` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `red-wins`, `draw`, `lost` and so on.
    pub name: &'static str,
    pub reason: &'static str,
    /// The keys after `reason`, such as `score` or `line`.
    pub facts: Facts,
}

impl Outcome {
    pub fn new(name: &'static str, reason: &'static str) -> Self {
        Self { name, reason, facts: Facts::default() }
    }
}
