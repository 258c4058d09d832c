//! Why a command failed, and what it warns of.

use strum::VariantNames;

use super::external::ExternalError;
use super::names::{CommandName, OptionName};
use crate::games::GameError;
use crate::library::{FileError, FileWarning};
use crate::model::syntax::{Argument, Fault};
use crate::model::words::MAX_LINE_BYTES;
use crate::model::{ErrorCode, GameKind, Quoted, SettingError, alternatives};
use crate::records::{EditError, RecordError, RecordWarning};
use crate::search::Method;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Line(#[from] LineError),
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error("{}", unknown_command(.0, *.1))]
    UnknownCommand(Quoted, UnknownCommand),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Record(#[from] Box<RecordError>),
    #[error(transparent)]
    File(Box<FileError>),
    #[error(transparent)]
    Scores(#[from] ScoreError),
    #[error(transparent)]
    External(Box<ExternalError>),
    #[error("no other engine was given: start boardline with --engine GAME=PATH")]
    NoExternalEngine,
    #[error(
        "no game is under way: start one with \"newgame\" and {}",
        alternatives(GameKind::VARIANTS)
    )]
    NoGame,
    #[error("this client cannot reach files: use \"export\" and \"import\"")]
    Confined,
    #[error("one process holds at most {most} games: use the name of an earlier one")]
    TooManyGames { most: usize },
    #[error("{game} has no {1}", game = .0.name())]
    Lacks(GameKind, Feature),
    #[error("{} has no option \"{}\"", .0.name(), .1.name())]
    NoSuchOption(GameKind, OptionName),
    #[error("nothing to {0}")]
    NoHistory(UndoOrRedo),
    #[error("cannot {step} {asked} plies: at most {most}")]
    ShortHistory { step: UndoOrRedo, asked: usize, most: usize },
    #[error(
        "the opening rule is tied to the centre, which would move on a board with an even side"
    )]
    OffCentre,
    #[error("this game has no moves to review")]
    NothingToReview,
    #[error("it was stopped before it had an answer")]
    Stopped,
    #[error("expected {expected}, but the nearest line is {nearest}")]
    Unexpected { expected: Quoted, nearest: Quoted },
}

impl Problem {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Line(LineError::TooLong) => ErrorCode::TooLong,
            Self::Line(LineError::Message) => ErrorCode::Syntax,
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
            Self::External(_) => ErrorCode::Engine,
            Self::NoExternalEngine => ErrorCode::BadOption,
            Self::Unexpected { .. } => ErrorCode::Unexpected,
            Self::Stopped => ErrorCode::Stopped,
            Self::NoGame => ErrorCode::NoGame,
            Self::Confined | Self::OffCentre | Self::Lacks(..) => ErrorCode::Unsupported,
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

    /// Which move of a list was refused, from 1.
    pub fn move_number(&self) -> Option<usize> {
        match self {
            Self::Edit(EditError::InList { number, .. } | EditError::LateMove { number, .. }) => {
                Some(*number)
            }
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
    #[error("the line is over {} MiB, and was skipped", MAX_LINE_BYTES >> 20)]
    TooLong,
    #[error("the line is in no known encoding: send UTF-8")]
    Encoding,
    #[error("post a string, a file's bytes, or {{ bytes, settings }} with a string of settings")]
    Message,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SyntaxError {
    #[error("{1} is missing: {form}", form = form(*.0))]
    Missing(CommandName, Argument),
    /// With no command in a line of moves.
    #[error("{}", unexpected(*.0, .1))]
    Unexpected(Option<CommandName>, Quoted),
    #[error("{0}: a quote must close at the end of the word; write \"\" for a quote inside")]
    Quote(Quoted),
    #[error("no reply ever has {0}, so this check would prove nothing")]
    NeverReplied(Quoted),
    #[error("{0} is a move outside any operation: put \"moves\" or \"bm\" before it")]
    StrayMove(Quoted),
    #[error("{0} is not a JSON string: put the text in double quotes, with \\n between lines")]
    Json(Quoted),
    /// A word that is none of those that the command takes there.
    #[error(transparent)]
    Choice(SettingError),
    #[error("place takes one point, as in place 7 8; \"move\" takes several")]
    NotOnePoint,
    #[error("guess one move at a time")]
    NotOneMove,
    /// A message to the web server holds several lines.
    #[error("send one command a message")]
    SeveralLines,
    #[error("an upload starts with a line of settings")]
    Upload,
    #[error("the page can hold {most_mib} MiB in {most_files} files at most")]
    LargeUpload { most_mib: usize, most_files: usize },
    #[error("this piece of the upload is not the next one: start again from file 1")]
    StrayPiece,
}

fn form(command: CommandName) -> String {
    let usage = command.usage();
    if usage == command.name() {
        return format!("{usage} takes no arguments");
    }
    format!("the form is {usage}, as in {}", command.example())
}

fn unexpected(command: Option<CommandName>, found: &Quoted) -> String {
    match command {
        Some(command) => format!("unexpected {found}: {}", form(command)),
        None => format!("unexpected {found}"),
    }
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

fn unknown_command(word: &Quoted, guess: UnknownCommand) -> String {
    match guess {
        UnknownCommand::Misspelt(name) => format!("{word}: did you mean \"{name}\"?"),
        UnknownCommand::Game(game) => {
            format!("{word} is a game: start it with \"newgame {}\"", game.name())
        }
        UnknownCommand::Handshake => format!(
            "{word} opens another protocol only on standard input, before any game has begun: start boardline again for it"
        ),
        UnknownCommand::Other => {
            format!("{word} is neither a command nor a move: \"help\" lists the commands")
        }
    }
}

/// What a game may lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Feature {
    #[error("stones to place: use \"move\"")]
    Stones,
    #[error("squares to pick: say just \"legal\"")]
    Squares,
    #[error("evaluation")]
    Evaluation,
    #[error("theory to turn, merge or look through")]
    Theory,
    #[error("quarter turn: say \"transform mirror\"")]
    Rotation,
    #[error("opening book")]
    Book,
    #[error("solver")]
    Solver,
    #[error("engine under rule=free, where nothing is judged")]
    Engine,
    /// The kind of proof that was asked for.
    #[error("{}", lacking_method(*.0))]
    Method(Method),
}

fn lacking_method(method: Method) -> String {
    if method == Method::Any {
        return Feature::Solver.to_string();
    }
    let method: &str = method.into();
    format!("\"{method}\" search: Xiangqi has checks, and Gomoku vcf and vct")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum UndoOrRedo {
    Undo,
    Redo,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScoreError {
    /// With the system's own words.
    #[error("high scores: {path}: {message}")]
    Io { path: Quoted, message: String },
    #[error("high scores: another program holds the lock {0}, so this score is not kept")]
    Locked(Quoted),
    #[error("high scores: {0} was written by a later boardline, and is left as it is")]
    Newer(Quoted),
    #[error("high scores: there is no data folder; set BOARDLINE_HOME to one")]
    NoFolder,
    #[error("high scores: the browser's storage is full or turned off, so this score is not kept")]
    Storage,
}

/// Something to know about a command that succeeded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error(transparent)]
    Record(RecordWarning),
    #[error(transparent)]
    File(FileWarning),
    #[error(transparent)]
    Scores(ScoreError),
    #[error("the high scores were damaged, and are set aside as {0}")]
    DamagedScores(Quoted),
    #[error("the system has no memory for {asked} threads: the search runs on {granted}")]
    FewerThreads { asked: usize, granted: usize },
    #[error("the system refused {asked_mib} MiB for the hash table, which has {granted_mib} MiB")]
    SmallerHash { asked_mib: usize, granted_mib: usize },
    #[error("no step could have saved this game: it was lost from the start")]
    NoRescue,
    /// The search for the last step that could save a Snake game met its limit.
    #[error("the search was cut short: a later step may still have saved the game")]
    LaterRescue,
}
