//! How a game of a match ends, on the board or off it.

use crate::external::Fault;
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

    /// In Snake, the higher score won.
    Score,
    /// The scores were equal, and the fewer steps won.
    Steps,
    Tie,
    /// By what each engine did.
    DoubleForfeit(Box<[Fault; 2]>),
    /// One engine's run went on too long without an apple.
    Stalled,
}

impl Decision {
    pub fn win(winner: Side, termination: Termination) -> Self {
        Self { winner: Some(winner), termination }
    }

    pub fn draw(termination: Termination) -> Self {
        Self { winner: None, termination }
    }

    /// The sides that forfeited, and how.
    pub fn forfeits(&self) -> Vec<(Side, &Fault)> {
        match (&self.termination, self.winner) {
            (Termination::Forfeit(fault), Some(winner)) => vec![(!winner, fault)],
            (Termination::DoubleForfeit(faults), _) => {
                Side::BOTH.into_iter().zip(&**faults).collect()
            }
            _ => Vec::new(),
        }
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
            Self::Score => "score",
            Self::Steps => "steps",
            Self::Tie => "tie",
            Self::DoubleForfeit(_) => "double-forfeit",
            Self::Stalled => "stalled",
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
