//! What follows `ERROR`.

use super::point::Point;
use crate::model::{Quoted, SettingError};
use crate::session::{LineError, Problem};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GomocupError {
    #[error("there is no board: send START first")]
    NotStarted,
    #[error("{found}: expected {expected}")]
    Malformed { found: Quoted, expected: &'static str },
    #[error("the list is longer than any board")]
    LongList,
    #[error("{found} stones are given, but this step of the opening follows {expected}")]
    StoneCount { found: usize, expected: &'static str },
    #[error("no point is left to play")]
    NoPoint,
    /// `END`, or the end of input, came in the midst of a command. Nothing more is said.
    #[error("the conversation has ended")]
    Ended,
    #[error("{0} is off the board")]
    OffBoard(Point),
    #[error("{0} is occupied")]
    Occupied(Point),
    #[error("{0} is empty")]
    Empty(Point),
    #[error(
        "rule {0} is not played here: 0 is freestyle, 1 exactly five, 4 Renju, and 8 and 9 Caro"
    )]
    Rule(i128),
    #[error("{key} {found}: expected {expected}")]
    Value { key: String, found: Quoted, expected: &'static str },
    #[error(transparent)]
    Line(#[from] LineError),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Engine(#[from] Problem),
}
