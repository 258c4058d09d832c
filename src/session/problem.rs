//! Why a command failed, and what it warns of. These hold the evidence; `locale` has the words.

use super::names::{CommandName, OptionName};
use crate::games::GameError;
use crate::library::{FileError, FileWarning};
use crate::model::syntax::{Argument, Fault};
use crate::model::{ErrorCode, GameKind, Quoted, SettingError};
use crate::records::{EditError, RecordError, RecordWarning};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    Line(#[from] LineError),
    Syntax(#[from] SyntaxError),
    UnknownCommand(Quoted, UnknownCommand),
    Setting(#[from] SettingError),
    Edit(#[from] EditError),
    Record(#[from] Box<RecordError>),
    File(Box<FileError>),
    Scores(#[from] ScoreError),
    NoGame,
    /// The client may not reach files.
    Confined,
    TooManyGames {
        most: usize,
    },
    Lacks(GameKind, Feature),
    NoSuchOption(GameKind, OptionName),
    NoHistory(UndoOrRedo),
    ShortHistory {
        step: UndoOrRedo,
        asked: usize,
        most: usize,
    },
    NothingToReview,
}

impl Problem {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Line(LineError::TooLong) => ErrorCode::TooLong,
            Self::Line(LineError::Encoding) => ErrorCode::Encoding,
            Self::Syntax(_) => ErrorCode::Syntax,
            Self::UnknownCommand(..) => ErrorCode::UnknownCommand,
            Self::Setting(_) | Self::NoSuchOption(..) | Self::TooManyGames { .. } => {
                ErrorCode::BadOption
            }
            Self::Edit(error) => error.code(),
            Self::Record(error) => error.code(),
            Self::File(error) => error.code(),
            Self::Scores(_) => ErrorCode::Io,
            Self::NoGame => ErrorCode::NoGame,
            Self::Confined | Self::Lacks(..) => ErrorCode::Unsupported,
            Self::NoHistory(_) | Self::ShortHistory { .. } | Self::NothingToReview => {
                ErrorCode::NoHistory
            }
        }
    }

    /// The refusal of a move or a position, if that is what it comes down to.
    pub fn game_error(&self) -> Option<&GameError> {
        match self {
            Self::Edit(error) => error.game_error(),
            Self::Record(error) => error.game_error(),
            _ => None,
        }
    }

    /// `command` is `None` in a line of moves.
    pub fn of_fault(command: Option<CommandName>, fault: Fault) -> Self {
        match fault {
            Fault::Missing(what) => {
                SyntaxError::Missing(command.unwrap_or(CommandName::Move), what).into()
            }
            Fault::Unexpected(word) => SyntaxError::Unexpected(command, word).into(),
            Fault::Quote(text) => SyntaxError::Quote(text).into(),
            Fault::Json(text) => SyntaxError::Json(text).into(),
            Fault::Choice(error) => SyntaxError::Choice(error).into(),
            Fault::Setting(error) => error.into(),
        }
    }

    pub(super) fn game(error: impl Into<GameError>) -> Self {
        EditError::game(error).into()
    }
}

impl From<FileError> for Problem {
    fn from(error: FileError) -> Self {
        match error {
            FileError::Record(error) => error.into(),
            error => Self::File(error.into()),
        }
    }
}

impl From<RecordError> for Problem {
    fn from(error: RecordError) -> Self {
        Self::Record(error.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    TooLong,
    Encoding,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SyntaxError {
    Missing(CommandName, Argument),
    /// With no command in a line of moves.
    Unexpected(Option<CommandName>, Quoted),
    Quote(Quoted),
    Json(Quoted),
    /// A word that is none of those that the command takes there.
    Choice(SettingError),
    NotOnePoint,
    /// A message to the web server holds several lines.
    SeveralLines,
    /// An upload lacks its line of settings.
    Upload,
    LargeUpload {
        most_mib: usize,
        most_files: usize,
    },
    /// A piece of an upload that is not the next one.
    StrayPiece,
}

/// What a word that is no command seems to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnknownCommand {
    Misspelt(&'static str),
    Game(GameKind),
    /// The opening of another protocol.
    Handshake,
    Other,
}

/// What a game may lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Stones,
    Squares,
    Evaluation,
    Book,
    Solver,
    /// The kind of proof that was asked for.
    Method(crate::search::Method),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoOrRedo {
    Undo,
    Redo,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScoreError {
    /// With the system's own words.
    Io {
        path: Quoted,
        message: String,
    },
    Locked(Quoted),
    /// A later release wrote the file.
    Newer(Quoted),
    NoFolder,
}

/// Something to know about a command that succeeded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    Record(RecordWarning),
    File(FileWarning),
    Scores(ScoreError),
    /// With the name that the damaged file now has.
    DamagedScores(Quoted),
    FewerThreads {
        asked: usize,
        granted: usize,
    },
    SmallerHash {
        asked_mib: usize,
        granted_mib: usize,
    },
    /// A Snake game was lost before its first step.
    NoRescue,
    /// The search for the last step that could save a Snake game met its limit.
    LaterRescue,
}
