//! What the session asks of another engine. It never learns how that one is run.

use std::sync::Arc;
use std::time::Duration;

use super::analyst::{Analyst, Info};
use super::chance::Chance;
use super::limits::Limits;
use super::score::Score;
use super::signals::Signals;
use crate::model::{Game, Quoted};

/// Another engine. All the games of a process may ask it, at once too.
pub trait ExternalAnalyst<G: Game>: Send + Sync {
    /// As it calls itself, on one line.
    fn name(&self) -> &Arc<str>;

    /// The best line among `query.moves`, in a game that has no outcome. All the moves that it
    /// returns or reports are legal.
    fn analyse(
        &self,
        game: &G,
        query: &mut Query<'_, G::Move>,
    ) -> Result<RatedLine<G::Move>, NoAnswer>;
}

pub struct Query<'a, M> {
    /// The legal moves, or some of them. Never empty.
    pub moves: &'a [M],
    pub limits: Limits,
    pub threads: usize,
    pub hash_mib: usize,
    pub multipv: usize,
    /// Whether a move without a score is no answer.
    pub needs_score: bool,
    /// Only searches with the same number may learn from each other.
    pub lineage: u64,
    pub signals: &'a Signals,
    /// Takes each line as it is found, with its expected points.
    pub report: &'a mut dyn FnMut(Info<'_, M>, Chance),
}

/// What a move is worth to its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    pub score: Score,
    pub chance: Chance,
}

impl Rating {
    /// With the expected points that `A`'s scores come to.
    pub fn by<G: Game, A: Analyst<G>>(score: Score) -> Self {
        Self { score, chance: Chance::new(A::chance(score)) }
    }

    pub fn of_opponent(self) -> Self {
        Self { score: -self.score, chance: self.chance.of_opponent() }
    }

    /// The points decide first, since two engines' scores have no common scale.
    pub fn beats(self, other: Self) -> bool {
        (self.chance.percent(), self.score) > (other.chance.percent(), other.score)
    }
}

/// A move, and the play that is expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatedLine<M> {
    /// Never empty.
    pub moves: Vec<M>,
    pub rating: Option<Rating>,
}

#[derive(Debug)]
pub enum NoAnswer {
    /// It is left to our own engine.
    Declined(Decline),
    Failed(Failure),
}

impl From<Decline> for NoAnswer {
    fn from(why: Decline) -> Self {
        Self::Declined(why)
    }
}

impl From<Failure> for NoAnswer {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// Why our own engine thinks in another's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Decline {
    /// The levels below the top are our own.
    Level,
    /// The game's rule or board.
    Rule,
    Position,
    /// It cannot search as it was asked to.
    Request,
    /// All the processes that it may have are thinking.
    Busy,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// With the system's own words.
    #[error("cannot be started ({0})")]
    Start(String),
    /// With its exit status, and any complaint that it made first.
    #[error("ended unasked ({0})")]
    Crash(String),
    #[error("gave no answer in {} s", .0.as_secs())]
    Hang(Duration),
    #[error("wrote a flood of output in place of an answer")]
    Flood,
    #[error("gave {0}, which is not a legal move")]
    Illegal(Quoted),
    #[error("answered {0}")]
    Refusal(Quoted),
}
