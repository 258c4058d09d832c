//! What can go wrong with a file, and what is to be said of one.

use std::io;
use std::path::Path;

use crate::model::{ErrorCode, Notation, Quoted, SettingError, alternatives};
use crate::records::{
    Content, FormatName, MAX_FILE_BYTES, MergeError, RecordError, RecordWarning, Skipped,
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("cannot read {0}: {1}")]
    Read(Quoted, IoError),
    #[error("cannot write {0}: {1}")]
    Write(Quoted, IoError),
    #[error("cannot keep a copy of {0}, so it was left as it is: {1}")]
    BackUp(Quoted, IoError),
    #[error("{0} is a device or a pipe, which may never end: expected a file")]
    Endless(Quoted),
    #[error("{0} is over {gib} GiB, the most that a record may be", gib = MAX_FILE_BYTES >> 30)]
    TooLarge(Quoted),
    #[error(
        "{path} holds {games} games: append=on adds this one to them, and replace=on puts it in their place"
    )]
    Exists { path: Quoted, games: usize },
    #[error(
        "this game has been changed or removed in {path} since it was read: append=on adds it to the {games} games there, and replace=on puts it in their place"
    )]
    Changed { path: Quoted, games: usize },
    #[error("{0} holds one game: a pgn, wxf, ubb, sgf or native file holds many")]
    OneGameOnly(FormatName),
    #[error("cannot append to {path}: it is not a collection that a {format} game can join")]
    CannotAppend { path: Quoted, format: FormatName },
    #[error("{0} is not text, so it cannot go to standard output: name a file or a folder")]
    BinaryStream(FormatName),
    #[error(
        "a {format} game cannot follow {earlier} ones: --format native or jsonl holds any game"
    )]
    MixedFormats { format: FormatName, earlier: FormatName },
    #[error("the game cannot be merged: {0}")]
    Merge(#[from] MergeError),
    #[error("the games were not all read before the stop")]
    Stopped,
}

impl FileError {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Record(error) => error.code(),
            Self::Read(..) | Self::Write(..) | Self::BackUp(..) => ErrorCode::Io,
            Self::Endless(_) | Self::TooLarge(_) => ErrorCode::BadRecord,
            Self::Exists { .. } | Self::Changed { .. } => ErrorCode::Exists,
            Self::OneGameOnly(_)
            | Self::CannotAppend { .. }
            | Self::BinaryStream(_)
            | Self::Merge(_)
            | Self::MixedFormats { .. } => ErrorCode::Unsupported,
            Self::Stopped => ErrorCode::Stopped,
        }
    }

    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Read(Quoted::path(path), cause.into())
    }

    pub(super) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Write(Quoted::path(path), cause.into())
    }
}

impl From<SettingError> for FileError {
    fn from(error: SettingError) -> Self {
        Self::Record(error.into())
    }
}

/// An [`io::Error`] that can be cloned and compared.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct IoError {
    pub kind: io::ErrorKind,
    pub message: String,
}

impl From<io::Error> for IoError {
    fn from(error: io::Error) -> Self {
        let mut message = error.to_string();
        // The system's number tells a reader nothing that its sentence does not.
        if let Some(end) = message.find(" (os error ") {
            message.truncate(end);
        }
        Self { kind: error.kind(), message }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileWarning {
    #[error(transparent)]
    Record(RecordWarning),
    /// A book lacks `count` games that cannot be read, of which this is the first.
    #[error("{}", self.in_notation(Notation::default()))]
    GamesLeftOut { count: usize, file: Quoted, game: usize, error: Box<FileError> },
    /// `merge` has left out `count` games, of which this is the first.
    #[error("games that were left out: {count}; the first is game {game} of {file}: {error}")]
    NotMerged { count: usize, file: Quoted, game: usize, error: Box<FileError> },
    #[error("lines that break off at a move which the tree's rules do not allow: {0}")]
    LinesCut(usize),
    #[error("{reason}, so it was kept as {backup}")]
    BackedUp { backup: Quoted, reason: BackupReason },
    /// A converted game lacks what its reader passed over.
    #[error("written without {}", alternatives(.0))]
    Skipped(Vec<Skipped>),
    #[error("{0} has titles or other text outside its games, which was left out")]
    TextOutsideGames(Quoted),
}

impl FileWarning {
    /// The message, with points named as a board that is labelled for `notation` has them.
    pub fn in_notation(&self, notation: Notation) -> String {
        match self {
            Self::Record(warning) => warning.in_notation(notation),
            Self::GamesLeftOut { count, file, game, error } => {
                let why = match &**error {
                    FileError::Record(error) => error.in_notation(notation),
                    error => error.to_string(),
                };
                format!(
                    "games that cannot be read were left out of the book: {count}; the first is game {game} of {file}: {why}"
                )
            }
            _ => self.to_string(),
        }
    }
}

/// Why the old file is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BackupReason {
    #[error("the old file had another game")]
    OtherGame,
    #[error("this save lacks the {0} that the old file had")]
    Had(Content),
    /// It is not what boardline writes, so it may hold more than was read.
    #[error("the old file was not as boardline writes it")]
    Foreign,
    #[error("the old file's encoding was only guessed to be {0}")]
    Guessed(&'static str),
    #[error("the file is now UTF-8: the old one, in {0}, could not hold this game")]
    Reencoded(&'static str),
    /// A conversion has written other content.
    #[error("a file of that name had other content")]
    Converted,
}
