//! Why a move that names a piece, and not its point, is no legal move.

use arrayvec::ArrayVec;

use crate::games::xiangqi::rules::illegal::IllegalMove;
use crate::games::xiangqi::rules::piece::{Piece, player};
use crate::games::xiangqi::rules::square::{Move, Square};
use crate::model::alternatives;

/// The moves that a text fits: one for each piece of its kind, of which a free set-up may have a
/// boardful.
pub type Candidates = ArrayVec<Move, { Square::COUNT }>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    /// No such piece stands where the move says.
    #[error("{}", absence(*.piece, *.file, *.place))]
    Absent { piece: Piece, file: Option<usize>, place: Option<Place> },
    #[error("{0} has no such move")]
    NoSuchMove(Piece),
    #[error("not your turn: that is {0}")]
    NotYourTurn(Piece),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The legal moves that fit, each with its full text in the notation that was used.
    #[error("ambiguous: it could be {}", alternatives(&spell_out(.0)))]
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

fn absence(Piece { side, kind }: Piece, file: Option<usize>, place: Option<Place>) -> String {
    let which = match place {
        None => String::new(),
        Some(Place::Front) => " in front of another".into(),
        Some(Place::Middle) => " between two others".into(),
        Some(Place::Rear) => " behind another".into(),
        Some(Place::Nth(nth)) => format!(" that is number {nth} of several"),
    };
    let on = match file {
        Some(file) => format!("on file {file}"),
        None if place.is_some() => "on one file".into(),
        None => "left".into(),
    };
    format!("{} has no {kind}{which} {on}", player(side))
}

/// The moves that an ambiguous text could mean, as a message lists them.
pub fn spell_out(moves: &[(Move, Option<String>)]) -> Vec<String> {
    let names = moves.iter().map(|(mv, text)| match text {
        Some(text) => format!("{text} ({mv})"),
        None => mv.to_string(),
    });
    names.collect()
}
