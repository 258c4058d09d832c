//! Line patterns: for each point, the eight points around it on each of its lines.

use crate::games::gomoku::rules::point::{DIRECTIONS, Grid, Point};
use crate::games::gomoku::rules::variant::Rules;
use crate::model::Side;

/// How many points each way a code covers.
pub const REACH: usize = 4;
/// The half of a code on one side of its point is a number in base 3, the nearest point lowest:
/// 0 for empty, 1 for a stone of the viewer and 2 for one of the other side. Halves that the edge
/// cuts short come first; these are the first halves with 0 to 4 points.
const FIRST_HALVES: [usize; REACH + 1] = [0, 1, 4, 13, 40];
pub const HALVES: usize = 121;
pub const CODES: usize = HALVES * HALVES;
/// The codes that differ by more than a reflection.
pub const PATTERNS: usize = HALVES * (HALVES + 1) / 2;

/// What a point holds, as one side sees it. The first three are a code's digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Content {
    Empty,
    Own,
    Other,
    Edge,
}

/// The points on one side of a code's point, the nearest first.
pub type Half = [Content; REACH];

pub fn half(number: usize) -> Half {
    let length = FIRST_HALVES.iter().rposition(|&first| first <= number).unwrap_or(0);
    let digit = |place: usize| (number - FIRST_HALVES[length]) / 3_usize.pow(place as u32) % 3;
    let content = |place| [Content::Empty, Content::Own, Content::Other][digit(place)];
    std::array::from_fn(|place| if place < length { content(place) } else { Content::Edge })
}

/// Numbers the pairs of numbers, whichever comes first.
pub fn unordered(one: usize, other: usize) -> usize {
    let high = one.max(other);
    high * (high + 1) / 2 + one.min(other)
}

pub fn pattern(code: usize) -> usize {
    unordered(code / HALVES, code % HALVES)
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

/// The codes of a point's four lines.
pub type LineCodes = [usize; 4];

/// The code of one line through a point, as Black sees it and as White does. They share a word, so
/// that one addition changes both.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Views(u32);

impl Views {
    #[inline(always)]
    fn new(codes: [u16; 2]) -> Self {
        Self(bytemuck::must_cast(codes))
    }

    #[inline(always)]
    fn of(&self, viewer: Side) -> usize {
        bytemuck::must_cast_ref::<u32, [u16; 2]>(&self.0)[viewer.index()].into()
    }

    /// A stone is a 1 to its own side and a 2 to the other.
    #[inline(always)]
    fn digits(side: Side) -> u32 {
        Self::new([[1, 2], [2, 1]][side.index()]).0
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Codes(Box<Grid<[Views; 4]>>);

impl Codes {
    /// The codes of the board with no stones on it.
    pub fn blank(rules: Rules) -> Self {
        let mut codes = Box::new(Grid::filled([Views::default(); 4]));
        for row in 0..rules.height {
            for col in 0..rules.width {
                let point = Point::new(row, col);
                for (views, room) in codes[point].iter_mut().zip(rules.room_around(point)) {
                    let [before, after] = room.map(|points| FIRST_HALVES[points.min(REACH)]);
                    *views = Views::new([(before * HALVES + after) as u16; 2]);
                }
            }
        }
        Self(codes)
    }

    #[inline(always)]
    pub fn seen_by(&self, viewer: Side) -> impl Fn(Point) -> LineCodes {
        let grid = &*self.0;
        #[inline(always)]
        move |point| std::array::from_fn(|direction| grid[point][direction].of(viewer))
    }

    #[inline(always)]
    pub fn put(&mut self, stone: Point, side: Side) {
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            for (far, place) in NEIGHBOURS {
                self.0[stone.offset(far * step)][direction].0 += place * Views::digits(side);
            }
        }
    }

    #[inline(always)]
    pub fn lift(&mut self, stone: Point, side: Side) {
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            for (far, place) in NEIGHBOURS {
                self.0[stone.offset(far * step)][direction].0 -= place * Views::digits(side);
            }
        }
    }
}
