//! The board rank by rank and file by file, to find the pieces along a line without a branch.

use crate::games::xiangqi::rules::piece::{Kind, Piece};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{FILES, RANKS, Square};
use crate::model::Side;

/// Each point of a line has this many bits of a word.
const POINT_BITS: u32 = 4;
const LAST_POINT: u32 = u64::BITS - POINT_BITS;

/// What stands on a point: 0 for nothing, and from 2 up for a piece, whose side is the lowest bit.
fn code(piece: Piece) -> u64 {
    (2 + 2 * piece.kind.index() + piece.side.index()) as u64
}

/// What one side sees on a point: a piece of its own, one of the other side's, or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Occupant(u8);

impl Occupant {
    pub const COUNT: usize = 1 + 2 * Kind::COUNT;
    pub const NONE: Self = Self(1);

    #[inline(always)]
    fn seen(code: u64, viewer: Side) -> Self {
        Self((code as u8 ^ viewer.index() as u8).max(Self::NONE.0))
    }

    #[cfg(any(test, feature = "train"))]
    pub fn of(piece: Option<Piece>, viewer: Side) -> Self {
        Self::seen(piece.map_or(0, code), viewer)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) - usize::from(Self::NONE.0)
    }
}

#[derive(Clone, Copy, Debug, strum::VariantArray)]
pub enum Axis {
    Rank,
    File,
}

#[derive(Clone, Copy, Default)]
pub struct Lines {
    ranks: [u64; RANKS],
    files: [u64; FILES],
}

impl Lines {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let mut lines = Self::default();
        for (square, piece) in position.placed() {
            lines.toggle(piece, square);
        }
        lines
    }

    /// Puts a piece on a point, or takes it off.
    #[inline(always)]
    pub fn toggle(&mut self, piece: Piece, square: Square) {
        let (file, rank) = (square.file(), square.rank());
        self.ranks[rank] ^= code(piece) << (file as u32 * POINT_BITS);
        self.files[file] ^= code(piece) << (rank as u32 * POINT_BITS);
    }

    /// The first two pieces from a point towards file `a` or rank 0, and those the other way.
    #[inline(always)]
    pub fn both_ways(&self, from: Square, axis: Axis, viewer: Side) -> [[Occupant; 2]; 2] {
        let (file, rank) = (from.file(), from.rank());
        let (line, place) = match axis {
            Axis::Rank => (self.ranks[rank], file as u32),
            Axis::File => (self.files[file], rank as u32),
        };
        let seen = |[first, second]: [u64; 2]| {
            [Occupant::seen(first, viewer), Occupant::seen(second, viewer)]
        };
        [seen(two_below(line, place)), seen(two_above(line, place))]
    }
}

#[inline(always)]
fn two_above(line: u64, place: u32) -> [u64; 2] {
    // The mask rounds down to whole points, and turns the 64 of an empty word into 0.
    let next = |rest: u64| rest >> (rest.trailing_zeros() & LAST_POINT);
    let first = next(line >> POINT_BITS >> (place * POINT_BITS));
    let second = next(first >> POINT_BITS);
    [first % (1 << POINT_BITS), second % (1 << POINT_BITS)]
}

#[inline(always)]
fn two_below(line: u64, place: u32) -> [u64; 2] {
    let next = |rest: u64| rest << (rest.leading_zeros() & LAST_POINT);
    let first = next(line << POINT_BITS << (LAST_POINT - place * POINT_BITS));
    let second = next(first << POINT_BITS);
    [first >> LAST_POINT, second >> LAST_POINT]
}

#[cfg(test)]
mod tests {
    use std::iter::successors;

    use super::*;
    use crate::games::xiangqi::rules::position::Rule;
    use crate::games::xiangqi::tests::wander;

    #[test]
    fn rays_meet_the_pieces_that_a_walk_along_the_line_meets() {
        wander(Rule::Standard, 2, |game| {
            let position = game.position();
            let lines = Lines::of(position);
            for (from, Piece { side, .. }) in position.placed() {
                let walked = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(files, ranks)| {
                    let mut pieces = successors(Some(from), |point| point.offset(files, ranks))
                        .skip(1)
                        .filter_map(|point| position.piece_at(point));
                    [pieces.next(), pieces.next()].map(|piece| Occupant::of(piece, side))
                });
                let found = [Axis::Rank, Axis::File].map(|axis| lines.both_ways(from, axis, side));
                assert_eq!(found.as_flattened(), walked);
            }
        });
    }
}
