//! Stones, passes, and the decisions of an opening rule.

use std::fmt;

use super::point::Point;

/// A stone, a pass, or a decision of an opening rule. It displays as `7,8`, `pass`, `swap`,
/// `declare:3`, `offer:7,8` and so on.
///
/// ```
/// use boardline::Game;
/// use boardline::gomoku::{Gomoku, Move, Point};
///
/// Gomoku::default().play(Move::Stone(Point::at(7, 8).unwrap()))?;
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// A stone of the side to move.
    Stone(Point),
    /// No stone, in Renju.
    Pass,
    /// The players exchange colours.
    Swap,
    /// The players keep their colours.
    Stay,
    /// Swap2's two more stones, or Taraguchi's ten offers.
    Extend,
    /// How many fifth moves Black is to offer.
    Declare(u8),
    /// One candidate for the fifth stone.
    Offer(Point),
    /// The candidate that becomes the fifth stone.
    Pick(Point),
    /// A stone on a forbidden point, which loses. Only a record holds one.
    Foul(Point),
}

impl Move {
    /// Where it puts a stone.
    pub fn point(self) -> Option<Point> {
        match self {
            Self::Stone(point) | Self::Pick(point) | Self::Foul(point) => Some(point),
            _ => None,
        }
    }

    /// Whether the next stone is of the other colour after it.
    pub(crate) fn ends_turn(self) -> bool {
        matches!(self, Self::Stone(_) | Self::Pick(_) | Self::Foul(_) | Self::Pass)
    }

    /// The point that it speaks of, which an offer leaves empty.
    pub(crate) fn target(self) -> Option<Point> {
        if let Self::Offer(point) = self { Some(point) } else { self.point() }
    }

    /// What stands before that point when the move is written.
    pub(crate) fn prefix(self) -> &'static str {
        match self {
            Self::Offer(_) => "offer:",
            Self::Pick(_) => "pick:",
            _ => "",
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stone(point) | Self::Foul(point) => point.fmt(f),
            Self::Pass => f.write_str("pass"),
            Self::Swap => f.write_str("swap"),
            Self::Stay => f.write_str("stay"),
            Self::Extend => f.write_str("extend"),
            Self::Declare(count) => write!(f, "declare:{count}"),
            Self::Offer(point) | Self::Pick(point) => write!(f, "{}{point}", self.prefix()),
        }
    }
}
