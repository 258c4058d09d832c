//! Why a match has no opening to play.

use std::path::PathBuf;

use crate::arena::files::ReadError;
use crate::games::GameError;
use crate::model::Reason;

#[derive(Debug, thiserror::Error)]
pub enum OpeningError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("cannot start a thread ({0}): lower --concurrency")]
    Thread(#[from] rayon::ThreadPoolBuildError),
    #[error("{0} has no openings")]
    Empty(PathBuf),
    #[error("{0}:{1}: {2}")]
    Line(PathBuf, usize, OpeningLineError),
    #[error("every random opening of {0} plies was already decided: lower --random-plies")]
    Decided(u8),
    #[error("under this opening rule, --random-plies is 0 or {0}")]
    Plies(u8),
    #[error(
        "found only {found} different even openings of {plies} plies: change --random-plies, or raise --even-score"
    )]
    Exhausted { found: u64, plies: u8 },
}

#[derive(Debug, thiserror::Error)]
pub enum OpeningLineError {
    #[error("expected offsets, such as 0,0, -1,2")]
    NotOffsets,
    #[error("the offset {0},{1} is off the board")]
    OffBoard(i128, i128),
    #[error("expected a FEN, moves, or both")]
    NotOpening,
    #[error("the game is already over ({})", .0.name())]
    Over(Reason),
    #[error("it stops within a player's turn: Swap2 goes on from three stones, or from five")]
    WithinTurn,
    #[error(transparent)]
    Refused(#[from] GameError),
}
