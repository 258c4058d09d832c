//! Who plays.

use std::ops::Not;

use strum::{EnumIter, EnumString, IntoStaticStr};

/// Whose pieces. `!side` is the other side.
///
/// ```
/// use boardline::{Game, Side, xiangqi::Xiangqi};
///
/// assert_eq!(!Xiangqi::default().turn(), Side::Second);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Red in Xiangqi, Black in Gomoku, and the one player of Snake.
    First,
    /// Black in Xiangqi, and White in Gomoku.
    Second,
}

impl Side {
    /// The first side, then the second.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// 0 for the first side, and 1 for the second.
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

/// A player, who stays the same when an opening rule swaps the sides.
///
/// ```
/// use boardline::gomoku::{Config, Move, Opening, WHITE};
/// use boardline::{Game, Seat};
///
/// let mut game = Config { opening: Opening::Swap1, ..Config::default() }.start()?;
/// game.play(game.parse_move("7,7")?)?;
/// game.play(Move::Swap)?;
/// assert_eq!(game.side(Seat::First), WHITE);
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Seat {
    /// The player who opens the game.
    First,
    /// The other player.
    Second,
}

impl Seat {
    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Seat {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// What a game calls a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Colour {
    Red,
    Black,
    White,
}

impl Colour {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// As a sentence has it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Red => "Red",
            Self::Black => "Black",
            Self::White => "White",
        }
    }
}
