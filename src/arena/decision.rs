//! How a game of a match ends, on the board or off it.

use super::engine::Fault;
use crate::model::{GameResult, Outcome, Reason, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub winner: Option<Side>,
    pub termination: Termination,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Termination {
    Rules(Reason),
    /// Both engines' scores agreed.
    Adjudication,
    MaxPlies,
    /// By what the loser did.
    Forfeit(Fault),
}

impl Decision {
    pub fn win(winner: Side, termination: Termination) -> Self {
        Self { winner: Some(winner), termination }
    }

    pub fn draw(termination: Termination) -> Self {
        Self { winner: None, termination }
    }

    /// As PGN writes it.
    pub fn result(&self) -> &'static str {
        match self.winner {
            Some(Side::First) => "1-0",
            Some(Side::Second) => "0-1",
            None => "1/2-1/2",
        }
    }
}

impl From<Outcome> for Decision {
    fn from(Outcome { result, reason }: Outcome) -> Self {
        match result {
            GameResult::Win(winner) => Self::win(winner, Termination::Rules(reason)),
            _ => Self::draw(Termination::Rules(reason)),
        }
    }
}

impl Termination {
    /// The word that summaries count it under.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Rules(reason) => reason.name(),
            Self::Adjudication => "adjudication",
            Self::MaxPlies => "max-plies",
            Self::Forfeit(fault) => fault.name(),
        }
    }

    /// The value of a record's `Termination` tag.
    pub fn tag(&self) -> String {
        match self {
            Self::Forfeit(fault) => format!("{}: {fault}", fault.name()),
            _ => self.name().into(),
        }
    }
}
