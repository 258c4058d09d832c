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

    /// The result in words, such as `Red wins by checkmate`.
    pub fn sentence(&self) -> String {
        Self::sentence_of(self.name, self.reason)
    }

    /// The words for the outcome and reason of a `result` line.
    pub fn sentence_of(name: &str, reason: &str) -> String {
        let mut sentence = name.replace('-', " ");
        sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        let why = match reason {
            "line" => " with a full line",
            "full" => ": the board is full",
            "no-moves" => ": no move is left",
            "wall" => ": the snake hit the wall",
            "self" => ": the snake bit itself",
            "obstacle" => ": the snake hit an obstacle",
            "step-limit" => " at the step limit",
            "move-limit" => ": too long without a capture",
            "material" => ": neither side can attack",
            "general-captured" => " by capturing the general",
            "perpetual-check" => ": the other side gave perpetual check",
            "perpetual-chase" => ": the other side kept up a perpetual chase",
            _ => return format!("{sentence} by {reason}"),
        };
        sentence + why
    }
}
