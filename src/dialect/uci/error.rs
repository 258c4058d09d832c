//! What a GUI is told in an `info string`.

use crate::games::xiangqi::text::notation::Point;
use crate::model::{ErrorCode, Quoted, SettingError};
use crate::session::{LineError, Problem};

#[derive(Clone, Debug, thiserror::Error)]
pub enum UciError {
    #[error("unknown command {0}")]
    UnknownCommand(Quoted),
    #[error("go: {0} is not a limit with its number, and is left out")]
    Limit(Quoted),
    #[error("banmoves: {0} is not a legal move")]
    Ban(Quoted),
    #[error("searchmoves: {0} is not a legal move, and is left out")]
    SearchMove(Quoted),
    #[error("move {number}: {}{}{}{} is not legal, with ranks counted from 1", from.file, from.rank, to.file, to.rank)]
    MoveFromOne { number: usize, from: Point, to: Point },
    #[error(transparent)]
    Engine(#[from] Problem),
}

impl UciError {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::UnknownCommand(_) => ErrorCode::UnknownCommand,
            Self::Limit(_) => ErrorCode::Syntax,
            Self::Ban(_) | Self::SearchMove(_) | Self::MoveFromOne { .. } => ErrorCode::IllegalMove,
            Self::Engine(problem) => problem.code(),
        }
    }
}

impl From<SettingError> for UciError {
    fn from(error: SettingError) -> Self {
        Self::Engine(error.into())
    }
}

impl From<LineError> for UciError {
    fn from(error: LineError) -> Self {
        Self::Engine(error.into())
    }
}
