//! Lists what the network reads of a position: the empty points near stones, and the live windows.

use super::codes::{Codes, LineCodes};
use super::windows::{self, Classes, DEAD, PADDED_CODES};
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::point_set::PointSet;
use crate::games::gomoku::rules::variant::{FIVE, Rules};
use crate::model::Side;

/// Powers of two above any board's area and width, so that masks stand in for bounds checks.
const AREA: usize = 1024;
const WIDTH: usize = 32;
/// No cell's number is as high, as the compiler can see.
pub const CELLS: usize = AREA + FIVE * WIDTH;

#[derive(Clone, Copy, Default)]
struct Window {
    centre: u16,
    class: u16,
}

/// A position's stones, and its windows when they were last listed.
#[derive(Clone)]
pub struct Inputs {
    pub rules: Rules,
    board: PointSet,
    codes: Codes,
    stones: Vec<(Point, Side)>,
    /// By direction; only the first `window_counts` are in use.
    windows: Box<[[Window; AREA]; 4]>,
    window_counts: [usize; 4],
}

impl Inputs {
    /// Of an empty board.
    pub fn new(rules: Rules) -> Self {
        let mut board = PointSet::default();
        // A `for` over these nested ranges is several times as slow.
        rules.points().for_each(|point| board.insert(point));
        Self {
            rules,
            board,
            codes: Codes::blank(rules),
            stones: Vec::new(),
            windows: Box::new([[Window::default(); AREA]; 4]),
            window_counts: [0; 4],
        }
    }

    #[inline(always)]
    pub fn stone_count(&self) -> usize {
        self.stones.len()
    }

    #[inline(always)]
    pub fn put(&mut self, point: Point, side: Side) {
        self.stones.push((point, side));
        self.codes.put(point, side);
    }

    /// Takes back the last stone.
    #[inline(always)]
    pub fn lift(&mut self) {
        if let Some((point, side)) = self.stones.pop() {
            self.codes.lift(point, side);
        }
    }

    #[inline(always)]
    pub fn cell(&self, point: Point) -> usize {
        cell(point, self.rules.width)
    }

    /// Lists the windows for `turn` to move. It shows `visit` the cell of each empty point near a
    /// stone, in reading order, and the codes of its lines as the mover sees them. It returns
    /// those points.
    #[inline(always)]
    pub fn list(&mut self, turn: Side, mut visit: impl FnMut(usize, LineCodes)) -> PointSet {
        let [around_empty, around_own, around_other] = windows::classes_by_centre();
        let width = self.rules.width;
        let codes = self.codes.seen_by(turn);
        let mut list = WindowList { windows: &mut self.windows, counts: [0; 4] };
        let mut stones = PointSet::default();
        for &(point, side) in &self.stones {
            stones.insert(point);
            let classes = if side == turn { around_own } else { around_other };
            list.add(cell(point, width), codes(point), classes);
        }
        let near = stones.surroundings().and(&self.board).without(&stones);
        near.for_each(
            #[inline(always)]
            |point| {
                let codes = codes(point);
                list.add(cell(point, width), codes, around_empty);
                visit(cell(point, width), codes);
            },
        );
        self.window_counts = list.counts;
        near
    }

    /// Shows `visit` each listed window's class and cells.
    #[inline(always)]
    pub fn for_each_window(&self, mut visit: impl FnMut(usize, [usize; FIVE])) {
        let width = self.rules.width;
        for (direction, step) in [1, width, width + 1, width - 1].into_iter().enumerate() {
            let step = step % WIDTH;
            for window in &self.windows[direction][..self.window_counts[direction]] {
                let first = (usize::from(window.centre) - FIVE / 2 * step) % AREA;
                visit(window.class.into(), std::array::from_fn(|place| first + place * step));
            }
        }
    }
}

/// A point's number in reading order. With no margin between them, the rows of features that it
/// indexes fit the processor's nearest cache.
#[inline(always)]
fn cell(point: Point, width: usize) -> usize {
    (point.row() * width + point.col()) % AREA
}

struct WindowList<'a> {
    windows: &'a mut [[Window; AREA]; 4],
    counts: [usize; 4],
}

impl WindowList<'_> {
    /// A dead window is written too, and then written over: a branch could not be predicted.
    #[inline(always)]
    fn add(&mut self, centre: usize, codes: LineCodes, classes: &Classes) {
        for (direction, code) in codes.into_iter().enumerate() {
            let class = classes[code % PADDED_CODES];
            let count = self.counts[direction];
            self.windows[direction][count % AREA] = Window { centre: centre as u16, class };
            self.counts[direction] = count + usize::from(class != DEAD);
        }
    }
}
