//! Points of the board, on a grid with a margin so that a walk along a line needs no edge test.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::model::{Cell, Side, zobrist};

pub const LONGEST_SIDE: usize = 26;
/// Neighbouring rows share the six columns between them as their margin.
pub const STRIDE: usize = 32;
const MARGIN_ROWS: usize = 6;
/// A power of two, so that a mask stands in for the bounds check.
const GRID_POINTS: usize = 2048;

/// The steps along a row, a column and the two diagonals. Each runs in reading order.
pub const DIRECTIONS: [i32; 4] = [1, STRIDE as i32, STRIDE as i32 + 1, STRIDE as i32 - 1];

/// A point of a board. Points compare in reading order, and display as `row,col`.
///
/// ```
/// use boardline::gomoku::Point;
///
/// assert_eq!(Point::at(7, 8).unwrap().to_string(), "7,8");
/// assert_eq!(Point::at(0, 26), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

impl Point {
    /// A point of the margin, which stands for no move.
    pub(crate) const NONE: Self = Self(0);

    /// The point, if the largest board has it.
    pub const fn at(row: usize, col: usize) -> Option<Self> {
        if row < LONGEST_SIDE && col < LONGEST_SIDE { Some(Self::new(row, col)) } else { None }
    }

    pub(crate) const fn new(row: usize, col: usize) -> Self {
        Self(((row + MARGIN_ROWS) * STRIDE + col) as u16)
    }

    pub(crate) const fn from_code(code: u16) -> Self {
        Self(code)
    }

    pub(crate) const fn code(self) -> u16 {
        self.0
    }

    /// From 0 at the top.
    pub const fn row(self) -> usize {
        self.0 as usize / STRIDE - MARGIN_ROWS
    }

    /// From 0 at the left.
    pub const fn col(self) -> usize {
        self.0 as usize % STRIDE
    }

    /// The point `step` further on the grid; up to five points past the edge is margin.
    pub(crate) const fn offset(self, step: i32) -> Self {
        Self((self.0 as i32 + step) as u16)
    }

    /// The number of king's moves between two points of the board.
    pub(crate) fn distance(self, other: Self) -> usize {
        self.row().abs_diff(other.row()).max(self.col().abs_diff(other.col()))
    }

    pub(crate) const fn cell(self) -> Cell {
        Cell::new(self.row(), self.col())
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell().fmt(f)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE { f.write_str("none") } else { fmt::Display::fmt(self, f) }
    }
}

/// A value for each point.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid<T>([T; GRID_POINTS]);

impl<T: Copy> Grid<T> {
    pub const fn filled(value: T) -> Self {
        Self([value; GRID_POINTS])
    }

    /// The values of a point and of those to its right, as many as a row has with its margin.
    #[inline]
    pub fn run_from(&self, point: Point) -> &[T; STRIDE] {
        self.0[usize::from(point.0)..].first_chunk().expect("the grid ends in rows of margin")
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, point: Point) -> &T {
        &self.0[usize::from(point.0) % GRID_POINTS]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[usize::from(point.0) % GRID_POINTS]
    }
}

/// The hash of a stone.
#[inline]
pub fn stone_key(point: Point, side: Side) -> u64 {
    zobrist::key(u64::from(point.0) * 2 + side.index() as u64)
}

/// The hash of whose turn it is: stone counts do not tell, in a position that was set up.
#[inline]
pub fn turn_key(side: Side) -> u64 {
    stone_key(Point::NONE, side)
}
