//! The stones, and the lines that they make.

use std::cmp::Ordering;

pub use super::cell::Cell;
use super::point::{DIRECTIONS, Grid, Point, STRIDE, stone_key, turn_key};
use super::renju::{self, Foul};
use super::variant::{Rule, Rules};
use crate::model::{Cells, Side, zobrist};

/// Renju allows no pass before this many stones are down.
const STONES_BEFORE_PASS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PassError {
    #[error("only Renju allows a pass")]
    NotRenju,
    #[error("a pass is allowed only after the third stone")]
    TooEarly,
}

/// An unbroken line of one side's stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WinningLine {
    pub side: Side,
    first: Point,
    step: i32,
    length: usize,
}

impl WinningLine {
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.length as i32).map(move |index| self.first.offset(index * self.step))
    }

    /// The points just before and just after it, which may be margin.
    pub fn ends(self) -> [Point; 2] {
        [self.first.offset(-self.step), self.first.offset(self.length as i32 * self.step)]
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    rules: Rules,
    cells: Grid<Cell>,
    stones: usize,
}

impl Board {
    pub fn new(rules: Rules) -> Self {
        let mut cells = Grid::filled(Cell::Margin);
        for point in rules.points() {
            cells[point] = Cell::Empty;
        }
        Self { rules, cells, stones: 0 }
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    #[inline]
    pub fn at(&self, point: Point) -> Cell {
        self.cells[point]
    }

    /// With the margin after it.
    #[inline]
    pub fn row(&self, row: usize) -> &[Cell; STRIDE] {
        self.cells.run_from(Point::new(row, 0))
    }

    #[inline]
    pub fn is_empty(&self, point: Point) -> bool {
        self.cells[point] == Cell::Empty
    }

    #[inline]
    pub fn put(&mut self, point: Point, side: Side) {
        self.cells[point] = Cell::stone(side);
        self.stones += 1;
    }

    #[inline]
    pub fn lift(&mut self, point: Point) {
        self.cells[point] = Cell::Empty;
        self.stones -= 1;
    }

    #[inline]
    pub fn stone_count(&self) -> usize {
        self.stones
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.stones == self.rules.area()
    }

    pub fn cells(&self) -> Cells<Cell> {
        Cells::from_fn(self.rules.size(), |row, col| self.at(Point::new(row, col)))
    }

    pub fn stones(&self) -> impl Iterator<Item = (Point, Side)> {
        self.rules.points().filter_map(|point| Some((point, self.at(point).owner()?)))
    }

    /// A hash of the stones, the turn, the size and the win length. Many records name no rule, so
    /// that is left out.
    pub fn key(&self, turn: Side) -> u64 {
        let Rules { width, height, win, .. } = self.rules;
        let shape = u32::from_be_bytes([win as u8, width as u8, height as u8, 0]);
        let stones = self.stones().map(|(point, side)| stone_key(point, side));
        stones.fold(zobrist::key(shape.into()) ^ turn_key(turn), |key, stone| key ^ stone)
    }

    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.rules.points().filter(|&point| self.is_empty(point))
    }

    pub fn legal_points(&self, side: Side) -> impl Iterator<Item = Point> {
        let is_restricted = self.rules.rule.restricts(side);
        (0..self.rules.height).flat_map(move |row| {
            let may_foul =
                if is_restricted { renju::company_in_row(&self.cells, row) } else { [false; _] };
            (0..self.rules.width).map(move |col| Point::new(row, col)).filter(move |&point| {
                self.is_empty(point) && !(may_foul[point.col()] && self.foul(point, side).is_some())
            })
        })
    }

    /// Why `side` may not play on an empty point.
    pub fn foul(&self, point: Point, side: Side) -> Option<Foul> {
        if self.rules.rule.restricts(side) { renju::foul(&self.cells, point) } else { None }
    }

    pub fn check_pass(&self) -> Result<(), PassError> {
        if self.rules.rule != Rule::Renju {
            Err(PassError::NotRenju)
        } else if self.stones < STONES_BEFORE_PASS {
            Err(PassError::TooEarly)
        } else {
            Ok(())
        }
    }

    /// The winning line that a stone of `side` on `point` makes, or would make.
    pub fn winning_line(&self, point: Point, side: Side) -> Option<WinningLine> {
        DIRECTIONS.into_iter().find_map(|step| {
            let before = self.run(point, -step, side);
            let after = self.run(point, step, side);
            let first = point.offset(-step * before as i32);
            let line = WinningLine { side, first, step, length: before + 1 + after };
            if self.is_win(line) { Some(line) } else { None }
        })
    }

    fn is_win(&self, line: WinningLine) -> bool {
        let rule = self.rules.rule;
        let is_blocked = |end| self.at(end) == Cell::stone(!line.side);
        match line.length.cmp(&self.rules.win) {
            Ordering::Less => false,
            Ordering::Equal => !(rule.is_caro() && line.ends().into_iter().all(is_blocked)),
            Ordering::Greater => rule.overline_wins(line.side),
        }
    }

    /// How many stones of `side` follow `point` without a gap.
    fn run(&self, point: Point, step: i32, side: Side) -> usize {
        let mut length = 0;
        while self.at(point.offset(step * (length + 1))) == Cell::stone(side) {
            length += 1;
        }
        length as usize
    }
}
