//! How a game of a match ends, on the board or off it.

use std::time::Duration;

use super::MatchError;
use crate::game::{Error, ErrorCode, Quoted, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub winner: Option<Side>,
    /// The referee's reason, a fault's, or an adjudication's.
    pub reason: String,
    /// What the loser did, if it forfeited.
    pub forfeit: Option<String>,
}

impl Ending {
    pub fn new(winner: Option<Side>, reason: &str) -> Self {
        Self { winner, reason: reason.into(), forfeit: None }
    }

    pub fn forfeit(loser: Side, fault: &Fault) -> Self {
        Self { forfeit: Some(fault.to_string()), ..Self::new(Some(!loser), fault.reason()) }
    }

    /// As PGN writes it.
    pub fn result(&self) -> &'static str {
        self.winner.map_or("1/2-1/2", |side| ["1-0", "0-1"][side.index()])
    }
}

/// What forfeits a game.
#[derive(Debug, thiserror::Error)]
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
    Illegal(Error),
    #[error("it answered {0:.200}")]
    Refusal(String),
}

impl Fault {
    fn reason(&self) -> &'static str {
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

/// Why an engine's turn did not end in a move.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error(transparent)]
    Forfeit(#[from] Fault),
    #[error("the engine resigned")]
    Resignation,
    #[error("the match was stopped")]
    Stopped,
    /// No game could be played as it was asked for.
    #[error(transparent)]
    Fatal(#[from] MatchError),
}
