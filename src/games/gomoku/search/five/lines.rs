//! The board as bit masks along its lines, with the points where each side can make a threat.
//!
//! A window is five points in a line in which a side can still make five. A stone changes four
//! lines for two sides, and those eight are worked out side by side in one vector.

use crate::games::gomoku::rules::board::Board;
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::point_set::{PointSet, bits};
use crate::model::Side;
use crate::search::simd;

/// The kinds of mark on an empty point. A stone there would make:
/// five;
const FIVE: usize = 0;
/// four in a window;
const FOUR: usize = 1;
/// an open three, or four in two windows at once;
const OPEN_THREE: usize = 2;
/// three in a window.
const THREE: usize = 3;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Line {
    /// By side, then by kind.
    marks: [[u32; 4]; 2],
    stones: [u32; 2],
    empty: u32,
}

/// The lines that have `FIVE` and `FOUR` marks, a bit each, by direction and then side.
type Summary = [[u32; 8]; 2];

/// What a stone on a point would make: for each kind of mark, a bit for each direction.
#[derive(Clone, Copy)]
pub struct Shape([u32; 4]);

impl Shape {
    pub fn is_four(self) -> bool {
        self.0[FOUR] != 0
    }

    /// Whether it is likely to leave two ways to make five.
    pub fn is_double_four(self) -> bool {
        self.0[FOUR] & self.0[OPEN_THREE] != 0 || several(self.0[FOUR])
    }

    /// Whether, beside any four, it makes an open three.
    pub fn has_open_three(self) -> bool {
        self.0[OPEN_THREE] & !self.0[FOUR] != 0
    }

    /// Whether, beside any four, it prepares one.
    pub fn has_three(self) -> bool {
        self.0[THREE] & !self.0[FOUR] != 0
    }

    pub fn is_double_three(self) -> bool {
        several(self.0[OPEN_THREE] & !self.0[FOUR])
    }
}

fn several(directions: u32) -> bool {
    directions & directions.wrapping_sub(1) != 0
}

/// The points where a side makes five; more than two are as good as two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fives {
    None,
    One(Point),
    Two(Point, Point),
}

impl Fives {
    #[inline]
    pub fn first(self) -> Option<Point> {
        match self {
            Self::None => None,
            Self::One(point) | Self::Two(point, _) => Some(point),
        }
    }
}

#[derive(Clone)]
pub struct Lines {
    board: Board,
    /// By direction. Two diagonals share a word, with the margin between them.
    lines: [[Line; 32]; 4],
    summary: Summary,
    /// All ones for a side that needs exactly five, laid out as the summary is.
    exact: [u32; 8],
    saved: Vec<([Line; 4], Summary)>,
}

/// For each direction, the line through a point and the point's bit in it.
#[inline(always)]
fn places(point: Point) -> [(usize, usize); 4] {
    let y = usize::from(point.code()) / 32 % 32;
    let x = usize::from(point.code()) % 32;
    [(y, x), (x, y), (x.wrapping_sub(y) % 32, y), ((x + y) % 32, y)]
}

/// Where a side's line in a direction lies in a vector.
#[inline(always)]
fn lane(direction: usize, side: Side) -> usize {
    direction * 2 + side.index()
}

#[inline(always)]
fn point_at(direction: usize, line: usize, bit: usize) -> Point {
    let x = [bit, line, line + bit, line.wrapping_sub(bit)][direction] % 32;
    Point::from_code((if direction == 0 { line } else { bit } * 32 + x) as u16)
}

/// One side's marks on one line. A window is named by its lowest bit.
#[inline(always)]
fn marks(own: u32, empty: u32, exact: u32) -> [u32; 4] {
    let free = own | empty;
    let overlong = exact & (own << 1 | own >> 5);
    let windows = free & free >> 1 & free >> 2 & free >> 3 & free >> 4 & !overlong;
    let full_adder = |a: u32, b: u32, c: u32| (a ^ b ^ c, a & b | c & (a ^ b));
    let (partial, first_carry) = full_adder(own, own >> 1, own >> 2);
    let (odd, second_carry) = full_adder(partial, own >> 3, own >> 4);
    let two_or_three = windows & (first_carry ^ second_carry);
    let with_two = two_or_three & !odd;
    let with_three = two_or_three & odd;
    let with_four = windows & first_carry & second_carry;

    let four_long = |starts: u32| starts | starts << 1 | starts << 2 | starts << 3;
    let points = |starts: u32| (four_long(starts) | starts << 4) & empty;
    let open_three = four_long((with_two & with_two >> 1 & empty) << 1);
    // Two windows that start n apart share the first 5 - n points of the later one.
    let mut earlier = 0;
    let mut shared = 0;
    for apart in 1..5 {
        earlier |= with_three << apart;
        shared |= (with_three & earlier) << (4 - apart);
    }
    [points(with_four), points(with_three), (open_three | shared) & empty, points(with_two)]
}

impl Lines {
    pub fn new(board: &Board) -> Self {
        let rules = *board.rules();
        let exact = |lane: usize| !rules.rule.overline_wins(Side::BOTH[lane % 2]);
        let mut this = Self {
            board: Board::new(rules),
            lines: [[Line::default(); 32]; 4],
            summary: Summary::default(),
            exact: std::array::from_fn(|lane| if exact(lane) { u32::MAX } else { 0 }),
            saved: Vec::new(),
        };
        for point in rules.points() {
            for (lines, (line, bit)) in this.lines.iter_mut().zip(places(point)) {
                lines[line].empty |= 1 << bit;
            }
        }
        board.stones().for_each(|(point, side)| this.put(point, side));
        this.saved.clear();
        this
    }

    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn put(&mut self, point: Point, side: Side) {
        simd::fastest(
            #[inline(always)]
            || self.put_and_mark(point, side),
        );
    }

    #[inline(always)]
    fn put_and_mark(&mut self, point: Point, side: Side) {
        self.board.put(point, side);
        let places = places(point);
        let line = |direction: usize| self.lines[direction][places[direction].0];
        self.saved.push(([line(0), line(1), line(2), line(3)], self.summary));
        let mut own = [0; 8];
        let mut empty = [0; 8];
        let mut flags = [0; 8];
        for (direction, &(index, bit)) in places.iter().enumerate() {
            let line = &mut self.lines[direction][index];
            line.empty ^= 1 << bit;
            for owner in Side::BOTH {
                line.stones[owner.index()] |= u32::from(owner == side) << bit;
                let lane = lane(direction, owner);
                own[lane] = line.stones[owner.index()];
                empty[lane] = line.empty;
                flags[lane] = 1 << index;
            }
        }
        let mut found = [[0; 4]; 8];
        for lane in 0..8 {
            found[lane] = marks(own[lane], empty[lane], self.exact[lane]);
            for kind in [FIVE, FOUR] {
                let flag = if found[lane][kind] != 0 { flags[lane] } else { 0 };
                self.summary[kind][lane] = self.summary[kind][lane] & !flags[lane] | flag;
            }
        }
        for (direction, &(index, _)) in places.iter().enumerate() {
            self.lines[direction][index].marks =
                [found[lane(direction, Side::First)], found[lane(direction, Side::Second)]];
        }
    }

    /// Takes back the last `put`, which was on `point`.
    #[inline]
    pub fn lift(&mut self, point: Point) {
        self.board.lift(point);
        if let Some((lines, summary)) = self.saved.last() {
            for (direction, (index, _)) in places(point).into_iter().enumerate() {
                self.lines[direction][index] = lines[direction];
            }
            self.summary = *summary;
            self.saved.truncate(self.saved.len() - 1);
        }
    }

    #[inline(always)]
    fn has(&self, kind: usize, side: Side) -> bool {
        (0..4).fold(0, |any, direction| any | self.summary[kind][lane(direction, side)]) != 0
    }

    /// A point comes up once for each direction in which it is marked.
    #[inline(always)]
    fn for_each_marked(&self, kind: usize, side: Side, mut visit: impl FnMut(Point)) {
        let flags = |direction: usize| self.summary[kind][lane(direction, side)];
        let mut lines = (0..4).fold(0, |all, index| all | u128::from(flags(index)) << (32 * index));
        while lines != 0 {
            let direction = lines.trailing_zeros() as usize / 32 % 4;
            let line = lines.trailing_zeros() as usize % 32;
            for bit in bits(self.lines[direction][line].marks[side.index()][kind]) {
                visit(point_at(direction, line, bit));
            }
            lines &= lines - 1;
        }
    }

    #[inline]
    pub fn fives(&self, side: Side) -> Fives {
        let mut fives = Fives::None;
        if self.has(FIVE, side) {
            self.for_each_marked(FIVE, side, |point| match fives {
                Fives::None => fives = Fives::One(point),
                Fives::One(first) if first != point => fives = Fives::Two(first, point),
                _ => {}
            });
        }
        fives
    }

    #[inline]
    pub fn can_make_four(&self, side: Side) -> bool {
        self.has(FOUR, side)
    }

    #[inline]
    pub fn for_each_four(&self, side: Side, visit: impl FnMut(Point)) {
        self.for_each_marked(FOUR, side, visit);
    }

    /// The fours that may share a window with `point`.
    #[inline]
    pub fn for_each_four_near(&self, point: Point, side: Side, mut visit: impl FnMut(Point)) {
        for (direction, (line, bit)) in places(point).into_iter().enumerate() {
            let reach = (0x1ff_u64 << bit >> 4) as u32;
            for bit in bits(self.lines[direction][line].marks[side.index()][FOUR] & reach) {
                visit(point_at(direction, line, bit));
            }
        }
    }

    #[inline]
    pub fn shape(&self, point: Point, side: Side) -> Shape {
        let mut shape = [0; 4];
        for (direction, (line, bit)) in places(point).into_iter().enumerate() {
            for (kind, marks) in
                shape.iter_mut().zip(self.lines[direction][line].marks[side.index()])
            {
                *kind |= (marks >> bit & 1) << direction;
            }
        }
        Shape(shape)
    }

    /// Whether `side` is barred from an empty point. The marks clear most points at a glance.
    #[inline]
    pub fn is_forbidden(&self, point: Point, side: Side) -> bool {
        self.board.rules().rule.restricts(side)
            && self.may_be_foul(point, side)
            && self.board.foul(point, side).is_some()
    }

    fn may_be_foul(&self, point: Point, side: Side) -> bool {
        let shape = self.shape(point, side);
        let is_overline = |(lines, (line, bit)): (&[Line; 32], (usize, usize))| {
            let own = lines[line].stones[side.index()] | 1 << bit;
            let triples = own & own >> 1 & own >> 2;
            triples & triples >> 3 != 0
        };
        shape.is_double_three()
            || shape.is_double_four()
            || self.lines.iter().zip(places(point)).any(is_overline)
    }

    /// Whether `side` has a legal move, on a board that is not full.
    pub fn can_move(&self, side: Side) -> bool {
        !self.board.rules().rule.restricts(side)
            || self.board.empty_points().any(|point| !self.is_forbidden(point, side))
    }

    #[inline]
    pub fn empty_points(&self) -> PointSet {
        PointSet::from_rows(|row| self.lines[0][row].empty)
    }

    /// The empty points near a stone, and the centre: the moves that are worth a look.
    #[inline]
    pub fn near_points(&self) -> PointSet {
        let stones = |row: usize| self.lines[0][row].stones[0] | self.lines[0][row].stones[1];
        let mut near = PointSet::from_rows(stones).surroundings();
        near.insert(self.board.rules().centre());
        near.and(&self.empty_points())
    }
}
