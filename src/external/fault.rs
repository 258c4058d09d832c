//! Why an engine's turn does not end in a move.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::games::GameError;
use crate::model::{ErrorCode, Quoted};
use crate::search::{Decline, Failure, NoAnswer};

#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error(transparent)]
    Forfeit(#[from] Fault),
    #[error("the engine resigned")]
    Resignation,
    #[error("the match was stopped")]
    Stopped,
    #[error(transparent)]
    Fatal(#[from] EngineError),
}

impl Halt {
    /// An analyst that turns a game down has not failed, since our own engine can take it.
    pub fn in_analysis(self) -> NoAnswer {
        match self {
            Self::Fatal(EngineError::Conditions { .. }) => Decline::Rule.into(),
            halt => Failure::from(halt).into(),
        }
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        use EngineError as E;
        match halt {
            Halt::Forfeit(Fault::Time(time) | Fault::Hang(_, time)) => Self::Hang(time),
            Halt::Forfeit(Fault::Crash(status)) => Self::Crash(status),
            Halt::Forfeit(Fault::Flood(_)) => Self::Flood,
            Halt::Forfeit(Fault::NoMove(word)) => Self::Illegal(word),
            Halt::Fatal(E::Start(_, cause) | E::StartIn { cause, .. }) => {
                Self::Start(cause.to_string())
            }
            Halt::Forfeit(Fault::Refusal(answer))
            | Halt::Fatal(E::Refusal(_, answer) | E::Conditions { answer, .. }) => {
                Self::Refusal(Quoted::line(&answer))
            }
            // Only a match comes to the others.
            other => Self::Refusal(Quoted::line(&other.to_string())),
        }
    }
}

/// What forfeits a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("no move within {} ms, the margin included", .0.as_millis())]
    Time(Duration),
    #[error("no {} within {} s", .0, .1.as_secs_f64())]
    Hang(&'static str, Duration),
    #[error("the process ended ({0})")]
    Crash(String),
    #[error("a flood of output in place of {0}")]
    Flood(&'static str),
    #[error("{0} is not a move")]
    NoMove(Quoted),
    #[error("{0}")]
    Illegal(GameError),
    #[error("it answered {0:.200}")]
    Refusal(String),
}

impl Fault {
    /// The names of those that show a broken engine, or one that is driven by the wrong protocol.
    pub const OF_PROTOCOL: [&str; 5] = ["hang", "crash", "flood", "illegal-move", "error"];

    pub fn illegal(error: impl Into<GameError>) -> Self {
        Self::Illegal(error.into())
    }

    /// The word that summaries count it under.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Time(_) => "time",
            Self::Hang(..) => "hang",
            Self::Crash(_) => "crash",
            Self::Flood(_) => "flood",
            Self::Illegal(error) if error.code() == ErrorCode::Forbidden => "forbidden",
            Self::NoMove(_) | Self::Illegal(_) => "illegal-move",
            Self::Refusal(_) => "error",
        }
    }
}

/// Why an engine can play no game as it was asked for.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("cannot start {0}: {1}")]
    Start(PathBuf, io::Error),
    #[error("cannot start {program} in {directory}: {cause}")]
    StartIn { program: PathBuf, directory: PathBuf, cause: io::Error },
    #[error("{engine} has no option {name}; init=LINE sends any line. It lists: {offered}")]
    NoOption { engine: String, name: Quoted, offered: String },
    #[error("{0} refused its options: {1:.200}")]
    Refusal(String, String),
    #[error("{engine} refused {what}: {answer:.200}")]
    Conditions { engine: String, what: String, answer: String },
}
