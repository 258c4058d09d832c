//! Whichever game a Python object holds, and the checks that its methods share.

use pyo3::prelude::*;

use super::error::{Refusal, raise, refusal};
use crate::api::record::{AnyRecord, Record};
use crate::games::{Encoded, Gomoku, Hosted, Snake, Xiangqi};
use crate::model::{ErrorCode, GameKind};
use crate::records::EditError;

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "it lives in a Python object, on the heap")]
pub enum AnyGame {
    Snake(Snake),
    Gomoku(Gomoku),
    Xiangqi(Xiangqi),
}

impl AnyGame {
    pub fn kind(&self) -> GameKind {
        match self {
            Self::Snake(_) => GameKind::Snake,
            Self::Gomoku(_) => GameKind::Gomoku,
            Self::Xiangqi(_) => GameKind::Xiangqi,
        }
    }

    /// A copy for the engine to think on. A pilot needs none of a snake's history, which is long.
    pub fn to_search(&self) -> Self {
        match self {
            Self::Snake(game) => game.with_state(game.state().clone()).into(),
            other => other.clone(),
        }
    }

    /// The game so far.
    pub fn record(&self) -> AnyRecord {
        match self {
            Self::Snake(game) => AnyRecord::Snake(Record::new(game).into()),
            Self::Gomoku(game) => AnyRecord::Gomoku(Record::new(game).into()),
            Self::Xiangqi(game) => AnyRecord::Xiangqi(Record::new(game).into()),
        }
    }
}

impl From<Snake> for AnyGame {
    fn from(game: Snake) -> Self {
        Self::Snake(game)
    }
}

impl From<Gomoku> for AnyGame {
    fn from(game: Gomoku) -> Self {
        Self::Gomoku(game)
    }
}

impl From<Xiangqi> for AnyGame {
    fn from(game: Xiangqi) -> Self {
        Self::Xiangqi(game)
    }
}

#[inline]
pub fn check_playing<G: Hosted>(game: &G) -> PyResult<()> {
    match game.judge() {
        Some(outcome) => Err(raise(EditError::Over(G::KIND, outcome))),
        None => Ok(()),
    }
}

/// Refuses a free set-up, which has no actions and cannot be searched.
#[inline]
pub fn check_judged(game: &impl Hosted) -> PyResult<()> {
    if game.is_judged() {
        return Ok(());
    }
    let message = "a game with rule=free has no actions, and the engine cannot think in it";
    Err(refusal(ErrorCode::Unsupported, message))
}

/// The move that an action stands for, legal or not.
#[inline]
pub fn decode<G: Encoded>(game: &G, action: i64) -> Result<G::Move, Refusal> {
    match usize::try_from(action).ok().and_then(|action| game.decode(action)) {
        Some(mv) => Ok(mv),
        None => Err(no_such_action(game, action)),
    }
}

#[cold]
pub fn no_such_action(game: &impl Encoded, action: impl std::fmt::Display) -> Refusal {
    let last = game.action_count() - 1;
    let message = format!("{action} is no action: expected 0 to {last}");
    Refusal { code: ErrorCode::IllegalMove, message }
}

/// Refuses a move that is not legal, in a game that goes on.
#[inline]
pub fn check_legal<G: Encoded>(game: &G, mv: G::Move) -> Result<(), Refusal> {
    if game.is_legal(mv) {
        return Ok(());
    }
    game.resolve(&mv.into()).map(drop).map_err(|why| Refusal::of(EditError::game(why)))
}
