//! What is to be proved of a position, and how far that has come.

use crate::model::Side;

/// No proof is longer than this, which also bounds the stack.
pub const MAX_PLIES: u8 = 250;
/// As a number of plies: there is no such win.
pub const NEVER: u8 = u8::MAX;

/// How freely the attacker may move. The narrower searches are far cheaper, and find most wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Breadth {
    Checks,
    /// Checks, and moves that threaten a mate by checks.
    Threats,
    AllMoves,
}

impl Breadth {
    pub const COUNT: usize = 3;
}

/// A win for `attacker` within `plies`.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub attacker: Side,
    pub plies: u8,
    pub breadth: Breadth,
    /// Whether the defender's perpetual check or chase counts as a win. Who wins by repetition
    /// depends on the way to a position, so such a search shares nothing between two ways.
    pub seeks_rulings: bool,
}

impl Goal {
    pub fn after_move(self) -> Self {
        Self { plies: self.plies - 1, ..self }
    }
}

/// Estimates of the work that it would take to prove a goal and to disprove it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

impl Numbers {
    /// As thresholds, these are never reached.
    pub const UNBOUNDED: Self = Self { proof: u32::MAX, disproof: u32::MAX };

    pub fn swapped(self) -> Self {
        Self { proof: self.disproof, disproof: self.proof }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The attacker wins within this many plies.
    Proved(u8),
    /// A win takes at least this many plies, which is more than the goal allows.
    Disproved(u8),
    Open(Numbers),
}
