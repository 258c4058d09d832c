//! The ways in which a general and his guards can stand, numbered, and the moves between them.

use arrayvec::ArrayVec;

use super::material::Guards;
use crate::games::xiangqi::rules::attacks::{self, Occupancy};
use crate::games::xiangqi::rules::bitboard::Bitboard;
use crate::games::xiangqi::rules::piece::{Kind, Piece};
use crate::games::xiangqi::rules::placement;
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::Square;
use crate::model::Side;

/// A general, two advisors and two elephants.
type Pieces = ArrayVec<(Kind, Square), 5>;

/// A move of a general or a guard. Each can be made backwards too.
pub struct GuardMove {
    /// The number of the formation that it leads to.
    pub formation: usize,
    pub target: Bitboard,
    /// The point that blocks an elephant.
    pub eye: Bitboard,
}

pub struct Formation {
    pub general: Square,
    pub points: Bitboard,
    pub occupancy: Occupancy,
    pub steps: Vec<GuardMove>,
    /// The formations with one more guard, each with the point on which it would be taken.
    pub before_capture: Vec<(Square, usize)>,
}

/// One side's formations.
pub struct Formations {
    /// The colour on whose half of the board they stand.
    home: Side,
    /// Sorted. A formation's number is the place of its code.
    codes: Vec<u64>,
    pub all: Vec<Formation>,
}

/// The same for equal formations, in whatever order their pieces come: the guards' points on
/// their own half, and the general's above them. A point has only one kind of guard.
fn code(pieces: impl IntoIterator<Item = (Kind, Square)>, side: Side) -> u64 {
    let bits = |(kind, square): (Kind, Square)| match square.seen_by(side).index() {
        index if kind == Kind::General => (index as u64) << (Square::COUNT / 2),
        index => 1 << index,
    };
    pieces.into_iter().map(bits).sum()
}

/// Each way of adding a piece to `pieces`.
fn additions(pieces: &Pieces, piece: Piece) -> impl Iterator<Item = Square> {
    attacks::half(piece.side).into_iter().filter(move |&square| {
        placement::can_reach(piece, square) && pieces.iter().all(|&(_, taken)| taken != square)
    })
}

fn placements(side: Side, guards: Guards) -> Vec<Pieces> {
    let kinds = [Kind::General]
        .into_iter()
        .chain(std::iter::repeat_n(Kind::Advisor, guards.advisors))
        .chain(std::iter::repeat_n(Kind::Elephant, guards.elephants));
    let mut placements = vec![Pieces::new()];
    for kind in kinds {
        let mut longer = Vec::new();
        for pieces in &placements {
            // Like pieces are placed in the order of their points, so each set comes once.
            let twin = pieces.last().filter(|&&(last, _)| last == kind).map(|&(_, square)| square);
            for square in additions(pieces, Piece { side, kind }).filter(|&at| Some(at) > twin) {
                longer.push(pieces.iter().copied().chain([(kind, square)]).collect());
            }
        }
        placements = longer;
    }
    placements
}

impl Formations {
    /// Every formation of each of the sets of guards.
    pub fn new(home: Side, guards: impl IntoIterator<Item = Guards>) -> Self {
        let mut placed: Vec<Pieces> =
            guards.into_iter().flat_map(|guards| placements(home, guards)).collect();
        let code_of = |pieces: &Pieces| code(pieces.iter().copied(), home);
        placed.sort_by_cached_key(code_of);
        let codes = placed.iter().map(code_of).collect();
        let mut formations = Self { home, codes, all: Vec::new() };
        formations.all = placed.iter().map(|pieces| formations.describe(pieces)).collect();
        formations
    }

    /// The number of the formation that `side` has in `position`, whichever colour that is.
    pub fn number_in(&self, position: &Position, side: Side) -> Option<usize> {
        let pieces = [Kind::General, Kind::Advisor, Kind::Elephant]
            .into_iter()
            .flat_map(|kind| position.squares(side, kind).iter().map(move |&at| (kind, at)));
        self.codes.binary_search(&code(pieces, side)).ok()
    }

    fn number(&self, pieces: impl IntoIterator<Item = (Kind, Square)>) -> Option<usize> {
        self.codes.binary_search(&code(pieces, self.home)).ok()
    }

    fn describe(&self, pieces: &Pieces) -> Formation {
        let side = self.home;
        let mut points = Bitboard::EMPTY;
        let mut occupancy = Occupancy::default();
        for &(_, square) in pieces {
            points |= Bitboard::of(square);
            occupancy.fill(square);
        }
        let mut steps = Vec::new();
        for &(kind, from) in pieces {
            for to in occupancy.attacks(Piece { side, kind }, from) & !points {
                let others = pieces.iter().copied().filter(|&(_, square)| square != from);
                let formation = self.number(others.chain([(kind, to)]));
                let eye = attacks::diagonal_neighbours(from) & attacks::diagonal_neighbours(to);
                let target = Bitboard::of(to);
                steps.extend(formation.map(|formation| GuardMove { formation, target, eye }));
            }
        }
        let mut before_capture = Vec::new();
        for kind in [Kind::Advisor, Kind::Elephant] {
            for square in additions(pieces, Piece { side, kind }) {
                let larger = self.number(pieces.iter().copied().chain([(kind, square)]));
                before_capture.extend(larger.map(|number| (square, number)));
            }
        }
        Formation { general: pieces[0].1, points, occupancy, steps, before_capture }
    }
}
