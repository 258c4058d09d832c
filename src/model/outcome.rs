//! How a game ends.

use strum::{EnumIter, IntoStaticStr};

use super::kind::GameKind;
use super::side::{Colour, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    pub result: GameResult,
    pub reason: Reason,
}

impl Outcome {
    pub const fn win(winner: Side, reason: Reason) -> Self {
        Self { result: GameResult::Win(winner), reason }
    }

    pub fn loss(loser: Side, reason: Reason) -> Self {
        Self::win(!loser, reason)
    }

    pub const fn draw(reason: Reason) -> Self {
        Self { result: GameResult::Draw, reason }
    }
}

/// The last three belong to a game of one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    Win(Side),
    Draw,
    Won,
    Lost,
    Stopped,
}

impl GameResult {
    /// The word after `result`.
    pub fn name(self, game: GameKind) -> &'static str {
        match self {
            Self::Win(winner) => match game.colour(winner) {
                Some(Colour::Red) => "red-wins",
                Some(Colour::Black) => "black-wins",
                Some(Colour::White) => "white-wins",
                None => "won",
            },
            Self::Draw => "draw",
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Stopped => "stopped",
        }
    }
}

/// It converts to the word after `reason=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Reason {
    Resignation,
    Agreement,
    Time,
    /// No cell is free, in Snake or Gomoku.
    Full,

    Wall,
    #[strum(serialize = "self")]
    Body,
    Obstacle,
    StepLimit,

    Line,
    NoMoves,
    Passes,
    /// Black has played on a point that Renju forbids.
    Forbidden,

    Checkmate,
    Stalemate,
    GeneralCaptured,
    Repetition,
    PerpetualCheck,
    PerpetualChase,
    MoveLimit,
    Material,
}

impl Reason {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// An end that the players or their clocks make, and that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    Resignation(Side),
    Agreement,
    /// This side's flag fell.
    Forfeit(Side),
}
