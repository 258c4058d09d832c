//! The 26 named openings of Renju, which the first three stones make about the centre.

use std::fmt;

use super::rules::game::{Gomoku, Move};
use super::rules::point::Point;
use super::rules::variant::FIVE;
use crate::model::{Cell, Side, Size, Symmetry};

/// The square about the centre that holds the three stones.
const REACH: usize = 2;
const SIDE: usize = 2 * REACH + 1;
type Numbers = [[u8; SIDE]; SIDE];

/// Where the second stone is, and the opening's number for each place of the third. The other
/// places are the mirror images of these.
const DIRECT: (Cell, Numbers) = (
    Cell::new(1, 2),
    [[0, 0, 1, 2, 3], [0, 0, 0, 4, 5], [0, 0, 0, 6, 7], [0, 0, 8, 9, 10], [0, 0, 11, 12, 13]],
);
const INDIRECT: (Cell, Numbers) = (
    Cell::new(1, 3),
    [[0, 0, 0, 0, 1], [0, 0, 0, 0, 2], [0, 0, 0, 6, 3], [0, 11, 9, 7, 4], [13, 12, 10, 8, 5]],
);

/// It displays as its code, from `D1` to `I13`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RenjuOpening {
    /// Whether the second stone is beside the first, and not diagonal to it.
    pub is_direct: bool,
    /// From 1 to 13.
    pub number: u8,
}

impl RenjuOpening {
    /// `None` before the third stone, and where the stones or the board make no named opening.
    pub fn of_line(start: &Gomoku, moves: impl Iterator<Item = Move>) -> Option<Self> {
        let rules = start.board.rules();
        if rules.win != FIVE || rules.width.is_multiple_of(2) || rules.height.is_multiple_of(2) {
            return None;
        }
        let centre = Point::new(rules.height / 2, rules.width / 2);
        let mut stones = set_up_stones(start, centre)?
            .into_iter()
            .map(Some)
            .chain(moves.filter(|mv| mv.ends_turn()).map(Move::point));
        if stones.next()?? != centre {
            return None;
        }
        let second = about(centre, stones.next()??)?;
        let third = about(centre, stones.next()??)?;
        for (is_direct, (usual_second, numbers)) in [(true, DIRECT), (false, INDIRECT)] {
            for symmetry in Symmetry::ALL {
                let Cell { row, col } = symmetry.cell(third, Size::square(SIDE));
                let number = numbers[usize::from(row)][usize::from(col)];
                if number != 0 && symmetry.cell(second, Size::square(SIDE)) == usual_second {
                    return Some(Self { is_direct, number });
                }
            }
        }
        None
    }
}

impl fmt::Display for RenjuOpening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_direct { 'D' } else { 'I' }, self.number)
    }
}

/// The stones that a game starts with, in the order in which they would have been played; `None`
/// if they are no part of an opening. Match books and Swap2 start so.
fn set_up_stones(start: &Gomoku, centre: Point) -> Option<Vec<Point>> {
    let count = start.board.stone_count();
    if count > 3 || start.turn != Side::BOTH[count % 2] {
        return None;
    }
    if count == 0 {
        return Some(Vec::new());
    }
    let mut stones: Vec<_> = start.board.stones().collect();
    stones.sort_by_key(|&(point, side)| (point != centre, side == Side::First));
    let do_colours_alternate =
        stones.iter().enumerate().all(|(index, &(_, side))| side == Side::BOTH[index % 2]);
    do_colours_alternate.then(|| stones.into_iter().map(|(point, _)| point).collect())
}

/// The point's place in the central square, if it is there.
fn about(centre: Point, point: Point) -> Option<Cell> {
    if point.distance(centre) > REACH {
        return None;
    }
    Some(Cell::new(point.row() + REACH - centre.row(), point.col() + REACH - centre.col()))
}
