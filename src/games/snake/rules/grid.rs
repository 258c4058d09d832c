//! Cells, directions, and how they join.

use std::fmt;

use crate::model::{self, Size};

/// A cell's number in reading order. The largest board has exactly 65,536.
pub type Cell = u16;

/// A step. It displays as `u`, `d`, `l` or `r`.
///
/// ```
/// use boardline::snake::Direction;
///
/// assert_eq!(Direction::Up.opposite().to_string(), "d");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// Up, down, left and right.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(crate) fn name(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    pub(crate) fn letter(self) -> &'static str {
        &self.name()[..1]
    }

    /// The `letter` as a character.
    pub(crate) fn initial(self) -> char {
        ['u', 'd', 'l', 'r'][self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.initial() == letter.to_ascii_lowercase())
    }

    /// The way back.
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.letter())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub width: usize,
    pub height: usize,
    pub wrap: bool,
}

impl Grid {
    pub fn area(self) -> usize {
        self.width * self.height
    }

    pub fn size(self) -> Size {
        Size { width: self.width, height: self.height }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.area()).map(|index| index as Cell)
    }

    pub fn cell(self, row: usize, col: usize) -> Cell {
        (row * self.width + col) as Cell
    }

    /// The cell at a row and column that someone typed, if it is on the board.
    pub fn find(self, (row, col): (i128, i128)) -> Option<Cell> {
        let below = |number, end| usize::try_from(number).ok().filter(|&number| number < end);
        Some(self.cell(below(row, self.height)?, below(col, self.width)?))
    }

    pub fn row_col(self, cell: Cell) -> (usize, usize) {
        // A narrow division is the faster one.
        let width = self.width as Cell;
        ((cell / width).into(), (cell % width).into())
    }

    pub fn locate(self, cell: Cell) -> model::Cell {
        let (row, col) = self.row_col(cell);
        model::Cell::new(row, col)
    }

    /// The next cell that way; `None` at a wall.
    #[inline(always)]
    pub fn step(self, cell: Cell, way: Direction) -> Option<Cell> {
        let (next, is_past_wall) = self.step_round(cell, way);
        if is_past_wall { None } else { Some(next) }
    }

    /// The next cell that way if the edges join, and whether a wall stands before it. It has no
    /// jump, as no processor can foresee a learner's steps.
    #[inline(always)]
    pub fn step_round(self, cell: Cell, way: Direction) -> (Cell, bool) {
        let (row, col) = self.row_col(cell);
        let (width, area, way) = (self.width as isize, self.area() as isize, way as usize);
        let is_at_edge = [row == 0, row + 1 == self.height, col == 0, col + 1 == self.width][way];
        let round = [area, -area, width, -width][way] * isize::from(is_at_edge);
        let next = cell as isize + [-width, width, -1, 1][way] + round;
        (next as Cell, is_at_edge & !self.wrap)
    }

    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::ALL.into_iter().filter_map(move |way| self.step(cell, way))
    }

    /// The step between two neighbours. Where a side of 2 wraps there are two: this is the one
    /// that does not cross the edge.
    pub fn direction(self, from: Cell, to: Cell) -> Option<Direction> {
        let on = |grid: Self| Direction::ALL.into_iter().find(|&d| grid.step(from, d) == Some(to));
        on(Self { wrap: false, ..self }).or_else(|| on(self))
    }

    /// The Manhattan distance, across the edges if they wrap.
    pub fn distance(self, from: Cell, to: Cell) -> usize {
        let (from, to) = (self.row_col(from), self.row_col(to));
        let along = |gap: usize, side: usize| if self.wrap { gap.min(side - gap) } else { gap };
        along(from.0.abs_diff(to.0), self.height) + along(from.1.abs_diff(to.1), self.width)
    }
}
