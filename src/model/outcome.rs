//! How a game ends.

use strum::{EnumIter, IntoStaticStr};

use super::kind::GameKind;
use super::side::{Colour, Side};

/// How a game has ended.
///
/// ```
/// use boardline::snake::{Direction, Snake};
/// use boardline::{Game, GameResult, Outcome, Reason};
///
/// let mut game = Snake::default();
/// while game.play(Direction::Up).is_ok() {}
/// assert_eq!(game.outcome(), Some(Outcome { result: GameResult::Lost, reason: Reason::Wall }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// Who has won.
    pub result: GameResult,
    /// Why.
    pub reason: Reason,
}

impl Outcome {
    pub(crate) const fn win(winner: Side, reason: Reason) -> Self {
        Self { result: GameResult::Win(winner), reason }
    }

    pub(crate) fn loss(loser: Side, reason: Reason) -> Self {
        Self::win(!loser, reason)
    }

    pub(crate) const fn draw(reason: Reason) -> Self {
        Self { result: GameResult::Draw, reason }
    }

    /// Such as `Red wins by checkmate`.
    pub(crate) fn sentence(self, game: GameKind) -> String {
        self.result.title(game) + self.reason.clause()
    }
}

/// Who has won. See [`Outcome`] for an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// This side has won a game of two.
    Win(Side),
    /// Neither side has.
    Draw,
    /// The snake fills the board.
    Won,
    /// The snake has crashed, or its player has given up.
    Lost,
    /// The snake has reached its limit of steps.
    Stopped,
}

impl GameResult {
    /// Such as `Red wins`.
    pub(crate) fn title(self, game: GameKind) -> String {
        match self {
            Self::Win(winner) => {
                format!("{} wins", game.colour(winner).map(Colour::title).unwrap_or_default())
            }
            Self::Draw => "Draw".into(),
            Self::Won => "Won".into(),
            Self::Lost => "Lost".into(),
            Self::Stopped => "Stopped".into(),
        }
    }

    /// The word after `result`.
    pub(crate) fn name(self, game: GameKind) -> &'static str {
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

/// Why a game has ended.
///
/// ```
/// assert_eq!(boardline::Reason::PerpetualCheck.name(), "perpetual-check");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// A player gave up.
    Resignation,
    /// The players agreed to a draw.
    Agreement,
    /// A flag fell.
    Time,
    /// No cell is free, in Snake or Gomoku.
    Full,

    /// The snake ran into a wall.
    Wall,
    /// The snake ran into itself.
    #[strum(serialize = "self")]
    Body,
    /// The snake ran into an obstacle.
    Obstacle,
    /// The snake took its last allowed step.
    StepLimit,

    /// Enough stones stand in a row.
    Line,
    /// Every empty point is forbidden to Black.
    NoMoves,
    /// Both sides passed, one after the other.
    Passes,
    /// Black has played on a point that Renju forbids.
    Forbidden,

    /// The side to move is in check, and has no move.
    Checkmate,
    /// The side to move is not in check, and has no move. It loses.
    Stalemate,
    /// A general was taken, under the casual rule.
    GeneralCaptured,
    /// A position stands for the third time, and neither side is to blame.
    Repetition,
    /// A position stands for the third time, by the loser's checks.
    PerpetualCheck,
    /// A position stands for the third time, by the loser's chase.
    PerpetualChase,
    /// There was no capture in 120 plies.
    MoveLimit,
    /// No piece is left that can cross the river.
    Material,
}

impl Reason {
    /// The word that the protocol has after `reason=`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What follows the result in a sentence.
    pub(crate) fn clause(self) -> &'static str {
        match self {
            Self::Resignation => " by resignation",
            Self::Agreement => " by agreement",
            Self::Time => " on time",
            Self::Full => ": the board is full",
            Self::Wall => ": the snake hit the wall",
            Self::Body => ": the snake bit itself",
            Self::Obstacle => ": the snake hit an obstacle",
            Self::StepLimit => " at the step limit",
            Self::Line => " with a full line",
            Self::NoMoves => ": no move is left",
            Self::Passes => ": both players passed",
            Self::Forbidden => ": Black played on a forbidden point",
            Self::Checkmate => " by checkmate",
            Self::Stalemate => " by stalemate",
            Self::GeneralCaptured => " by capturing the general",
            Self::Repetition => " by repetition",
            Self::PerpetualCheck => ": the other side gave perpetual check",
            Self::PerpetualChase => ": the other side kept up a perpetual chase",
            Self::MoveLimit => ": too long without a capture",
            Self::Material => ": neither side can attack",
        }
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
