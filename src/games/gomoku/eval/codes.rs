//! What the network sees: for each empty point, the eight points around it on each of its lines.

use crate::games::gomoku::rules::board::{Board, Cell};
use crate::games::gomoku::rules::point::{DIRECTIONS, Grid, Point};
use crate::model::Side;

/// How many points each way a code covers.
pub const REACH: usize = 4;
/// The half of a code on one side of its point is a number in base 3, the nearest point lowest:
/// 0 for empty, 1 for a stone of the viewer and 2 for one of the other side. Halves that the edge
/// cuts short come first; these are the first halves with 0 to 4 points.
pub const FIRST_HALVES: [usize; REACH + 1] = [0, 1, 4, 13, 40];
pub const HALVES: usize = 121;
pub const CODES: usize = HALVES * HALVES;
/// The codes that differ by more than a reflection.
pub const PATTERNS: usize = HALVES * (HALVES + 1) / 2;

pub fn pattern(code: usize) -> usize {
    let before = code / HALVES;
    let after = code % HALVES;
    let high = before.max(after);
    let low = before.min(after);
    high * (high + 1) / 2 + low
}

/// How far a point is from a stone, and what a digit there counts for in that point's code.
const NEIGHBOURS: [(i32, u32); 2 * REACH] = {
    const BEFORE: u32 = HALVES as u32;
    [
        (-4, 27),
        (-3, 9),
        (-2, 3),
        (-1, 1),
        (1, BEFORE),
        (2, 3 * BEFORE),
        (3, 9 * BEFORE),
        (4, 27 * BEFORE),
    ]
};

/// The code of one line through a point, as Black sees it and as White does.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Views(u32);

impl Views {
    fn same(code: usize) -> Self {
        Self(code as u32 | (code as u32) << 16)
    }

    #[inline(always)]
    pub fn of(self, viewer: usize) -> usize {
        (self.0 >> (16 * viewer) & 0xffff) as usize
    }

    /// A stone is a 1 to its own side and a 2 to the other.
    #[inline(always)]
    fn digits(side: Side) -> u32 {
        [1 | 2 << 16, 2 | 1 << 16][side.index()]
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Codes(Box<Grid<[Views; 4]>>);

impl Codes {
    /// The codes of the board with no stones on it.
    pub fn blank(board: &Board) -> Self {
        let mut codes = Box::new(Grid::filled([Views::default(); 4]));
        for point in board.rules().points() {
            let half = |step: i32| {
                let is_inside = |&far: &i32| board.at(point.offset(step * far)) != Cell::Margin;
                FIRST_HALVES[(1..=REACH as i32).take_while(is_inside).count()]
            };
            codes[point] = DIRECTIONS.map(|step| Views::same(half(-step) * HALVES + half(step)));
        }
        Self(codes)
    }

    #[inline(always)]
    pub fn at(&self, point: Point) -> &[Views; 4] {
        &self.0[point]
    }

    /// Adds a stone. `changed` gets each point that sees it, the direction, and the old code.
    #[inline(always)]
    pub fn put(&mut self, stone: Point, side: Side, mut changed: impl FnMut(Point, usize, Views)) {
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            for (far, place) in NEIGHBOURS {
                let point = stone.offset(far * step);
                let views = &mut self.0[point][direction];
                changed(point, direction, *views);
                views.0 += place * Views::digits(side);
            }
        }
    }

    #[inline]
    pub fn lift(&mut self, stone: Point, side: Side) {
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            for (far, place) in NEIGHBOURS {
                self.0[stone.offset(far * step)][direction].0 -= place * Views::digits(side);
            }
        }
    }
}
