//! What WXF and Chinese notation share: a move as its player sees it. Files count from 1 at the
//! player's right, and forward is towards the other side.

use super::mismatch::{Candidates, Mismatch, Place};
use crate::games::xiangqi::rules::piece::{Kind, Piece};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{FILES, Move, Square};
use crate::model::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Advance,
    Retreat,
    Traverse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relative {
    pub kind: Kind,
    /// The player, where the spelling leaves no doubt.
    pub side: Option<Side>,
    pub file: Option<usize>,
    pub place: Option<Place>,
    pub action: Action,
    /// The steps along a file, or else the file reached.
    pub number: usize,
}

/// Where a piece stands among those like it.
pub struct FilePlace {
    pub file: usize,
    /// From 1 at the front of its file.
    pub nth: usize,
    /// How many are on its file.
    pub stack: usize,
    /// From 1, among all that share a file with another.
    pub nth_of_stacked: usize,
    /// Whether another file, too, has more than one.
    pub has_other_stack: bool,
}

impl FilePlace {
    pub fn of(position: &Position, square: Square, piece: Piece) -> Self {
        let like = position.pieces(piece.side, piece.kind);
        let rank = |square: Square| square.seen_by(piece.side).rank();
        let file = file_number(square, piece.side);
        let on = |file| like.into_iter().filter(move |&at| file_number(at, piece.side) == file);
        let stacked = |file| Some(on(file).count()).filter(|&count| count > 1);
        let nth = on(file).filter(|&other| rank(other) >= rank(square)).count();
        Self {
            file,
            nth,
            stack: on(file).count(),
            nth_of_stacked: (1..file).filter_map(stacked).sum::<usize>() + nth,
            has_other_stack: (1..=FILES).any(|other| other != file && stacked(other).is_some()),
        }
    }

    fn is_at(&self, place: Place, is_file_named: bool) -> bool {
        self.stack > 1
            && match place {
                Place::Front => self.nth == 1,
                Place::Middle => self.nth > 1 && self.nth < self.stack,
                Place::Rear => self.nth == self.stack,
                Place::Nth(nth) if is_file_named => self.nth == nth,
                Place::Nth(nth) => self.nth_of_stacked == nth,
            }
    }
}

/// From 1 at the player's right.
pub fn file_number(square: Square, side: Side) -> usize {
    FILES - square.seen_by(side).file()
}

/// Whether the file alone names the piece: two advisors or elephants on a file never have a
/// direction in common.
pub fn is_named_by_file(kind: Kind, file_place: &FilePlace) -> bool {
    file_place.stack == 1 || matches!(kind, Kind::Advisor | Kind::Elephant)
}

/// The action and the number that end a move's text.
pub fn motion(mv: Move, side: Side) -> (Action, usize) {
    let (from, to) = (mv.from().seen_by(side), mv.to().seen_by(side));
    let action = match to.rank().cmp(&from.rank()) {
        std::cmp::Ordering::Greater => Action::Advance,
        std::cmp::Ordering::Less => Action::Retreat,
        std::cmp::Ordering::Equal => Action::Traverse,
    };
    let steps = from.rank().abs_diff(to.rank());
    (action, if from.file() == to.file() { steps } else { file_number(mv.to(), side) })
}

impl Relative {
    /// Gives `moves` the one or more that the words fit, legal or not.
    pub fn candidates(&self, position: &Position, moves: &mut Candidates) -> Result<(), Mismatch> {
        let piece = Piece { side: self.side.unwrap_or(position.turn()), kind: self.kind };
        if piece.side != position.turn() {
            return Err(Mismatch::NotYourTurn(piece));
        }
        let is_meant = |&from: &Square| {
            let is_at =
                |place| FilePlace::of(position, from, piece).is_at(place, self.file.is_some());
            self.file.is_none_or(|file| file == file_number(from, piece.side))
                && self.place.is_none_or(is_at)
        };
        let mut is_absent = true;
        for from in position.pieces(piece.side, piece.kind).into_iter().filter(is_meant) {
            is_absent = false;
            moves.extend(self.destination(from, piece.side).map(|to| Move::new(from, to)));
        }
        if is_absent {
            return Err(Mismatch::Absent { piece, file: self.file, place: self.place });
        }
        if moves.is_empty() { Err(Mismatch::NoSuchMove(piece)) } else { Ok(()) }
    }

    fn destination(&self, from: Square, side: Side) -> Option<Square> {
        let across = file_number(from, side) as i32 - self.number as i32;
        let (files, ranks) = match (self.kind, self.action, across.abs()) {
            (Kind::Horse | Kind::Elephant | Kind::Advisor, Action::Traverse, _) => return None,
            (_, Action::Traverse, _) => (across, 0),
            (Kind::Horse, _, 1) | (Kind::Elephant, _, 2) => (across, 2),
            (Kind::Horse, _, 2) | (Kind::Advisor, _, 1) => (across, 1),
            (Kind::Horse | Kind::Elephant | Kind::Advisor, ..) => return None,
            _ => (0, self.number as i32),
        };
        let ranks = if self.action == Action::Retreat { -ranks } else { ranks };
        Some(from.seen_by(side).offset(files, ranks)?.seen_by(side))
    }
}
