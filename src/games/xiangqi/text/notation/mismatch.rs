//! Why a move that names a piece, and not its point, is no legal move.

use arrayvec::ArrayVec;

use crate::games::xiangqi::rules::illegal::IllegalMove;
use crate::games::xiangqi::rules::piece::Piece;
use crate::games::xiangqi::rules::square::Move;

/// The moves that a text fits: one for each piece of its kind, of which a side has five at most.
pub type Candidates = ArrayVec<Move, 5>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    /// No such piece stands where the move says.
    Absent {
        piece: Piece,
        file: Option<usize>,
        place: Option<Place>,
    },
    NoSuchMove(Piece),
    NotYourTurn(Piece),
    Illegal(#[from] IllegalMove),
    /// The legal moves that fit, each with its full text in the notation that was used.
    Ambiguous(Vec<(Move, Option<String>)>),
}

/// Which of the like pieces that share a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Front,
    Middle,
    Rear,
    /// From 1 at the front. With no file named, the count runs on through every shared file,
    /// from the right.
    Nth(usize),
}
