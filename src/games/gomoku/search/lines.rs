//! The board as bit masks along its lines, with the points where each side can make a threat.
//!
//! A stone changes four lines for two sides, and those eight are worked out side by side in one
//! vector.

use arrayvec::ArrayVec;

use super::marks::{LineView, ThreatMasks, spread};
use crate::games::gomoku::rules::board::Board;
use crate::games::gomoku::rules::point::{DIRECTIONS, Grid, LONGEST_SIDE, Point};
use crate::games::gomoku::rules::point_set::{PointSet, bits};
use crate::model::{Side, simd};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct LineBits {
    /// By side.
    marks: [ThreatMasks; 2],
    stones: [u32; 2],
    empty: u32,
}

/// The lines that have `FIVE` and `FOUR` marks, a bit each, by direction and then side.
type Summary = [[u32; 8]; 2];
const FIVE: usize = 0;
const FOUR: usize = 1;

/// What a stone on a point would make: for each kind of mark, a bit for each direction.
#[derive(Clone, Copy)]
pub struct Shape(ThreatMasks);

impl Shape {
    pub fn is_four(self) -> bool {
        self.0.four != 0
    }

    /// Whether it is likely to leave two ways to make five.
    pub fn is_double_four(self) -> bool {
        self.0.four & self.0.open_three != 0 || several(self.0.four)
    }

    /// Whether, beside any four, it makes an open three.
    pub fn has_open_three(self) -> bool {
        self.0.open_three & !self.0.four != 0
    }

    /// Whether, beside any four, it prepares one.
    pub fn has_three(self) -> bool {
        self.0.three & !self.0.four != 0
    }

    pub fn is_double_three(self) -> bool {
        several(self.0.open_three & !self.0.four)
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
    lines: [[LineBits; 32]; 4],
    summary: Summary,
    /// All ones for a side that needs exactly five, laid out as the summary is.
    exact: [u32; 8],
    /// All ones in Caro.
    caro: u32,
    saved: Vec<([LineBits; 4], Summary)>,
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

impl Lines {
    pub fn new(board: &Board) -> Self {
        let rules = *board.rules();
        let exact = |lane: usize| !rules.rule.overline_wins(Side::BOTH[lane % 2]);
        let mut this = Self {
            board: Board::new(rules),
            lines: [[LineBits::default(); 32]; 4],
            summary: Summary::default(),
            exact: std::array::from_fn(|lane| if exact(lane) { u32::MAX } else { 0 }),
            caro: if rules.rule.is_caro() { u32::MAX } else { 0 },
            saved: Vec::new(),
        };
        for point in rules.points() {
            for (lines, (line, bit)) in this.lines.iter_mut().zip(places(point)) {
                lines[line].empty |= 1 << bit;
            }
        }
        for (point, side) in board.stones() {
            this.put(point, side);
        }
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
        let mut other = [0; 8];
        let mut empty = [0; 8];
        let mut flags = [0; 8];
        for (direction, &(index, bit)) in places.iter().enumerate() {
            let line = &mut self.lines[direction][index];
            line.empty ^= 1 << bit;
            for owner in Side::BOTH {
                line.stones[owner.index()] |= u32::from(owner == side) << bit;
            }
            for owner in Side::BOTH {
                let lane = lane(direction, owner);
                own[lane] = line.stones[owner.index()];
                other[lane] = line.stones[(!owner).index()];
                empty[lane] = line.empty;
                flags[lane] = 1 << index;
            }
        }
        let mut found = [ThreatMasks::default(); 8];
        let length = self.board.rules().win;
        let view = |lane: usize| LineView {
            own: own[lane],
            empty: empty[lane],
            spoilers: own[lane] & self.exact[lane],
            blockers: other[lane] & self.caro,
        };
        if length == 5 {
            for (lane, marks) in found.iter_mut().enumerate() {
                *marks = view(lane).marks_for_five();
            }
        } else {
            found = std::array::from_fn(|lane| view(lane).marks(length));
        }
        for lane in 0..8 {
            for (kind, marks) in [(FIVE, found[lane].five), (FOUR, found[lane].four)] {
                let flag = if marks != 0 { flags[lane] } else { 0 };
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
            let marks = &self.lines[direction][line].marks[side.index()];
            for bit in bits(if kind == FIVE { marks.five } else { marks.four }) {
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

    /// The points where one stone stops every five of `side`: the five's own point, or in Caro
    /// also the far end of a line whose other end is blocked. It has a five to make.
    #[inline]
    pub fn blocks(&self, side: Side) -> ArrayVec<Point, 2> {
        if self.caro != 0 {
            return self.caro_blocks(side);
        }
        match self.fives(side) {
            Fives::One(block) => [block].into_iter().collect(),
            Fives::None | Fives::Two(..) => ArrayVec::new(),
        }
    }

    fn caro_blocks(&self, side: Side) -> ArrayVec<Point, 2> {
        let mut common: Option<ArrayVec<Point, 2>> = None;
        self.for_each_four_window(side, |five, [before, after]| {
            let is_blocked = |end| self.board.at(end).owner() == Some(!side);
            let far_end = [(before, after), (after, before)]
                .into_iter()
                .find(|&(near, far)| is_blocked(near) && self.board.is_empty(far));
            let stops = || [five].into_iter().chain(far_end.map(|(_, far)| far));
            let common = common.get_or_insert_with(|| stops().collect());
            common.retain(|&mut block| stops().any(|stop| stop == block));
        });
        common.unwrap_or_default()
    }

    /// The points where a stone of either colour could change which fives `side` has to make, or
    /// how they are blocked.
    pub fn for_each_five_or_end(&self, side: Side, mut visit: impl FnMut(Point)) {
        self.for_each_four_window(side, |five, ends| {
            visit(five);
            let is_open = |&end: &Point| self.caro != 0 && self.board.is_empty(end);
            ends.into_iter().filter(is_open).for_each(&mut visit);
        });
    }

    /// For each window that lacks one stone: its empty point, and the points past its two ends.
    fn for_each_four_window(&self, side: Side, mut visit: impl FnMut(Point, [Point; 2])) {
        let length = self.board.rules().win;
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            for line in bits(self.summary[FIVE][lane(direction, side)]) {
                let view = self.view(&self.lines[direction][line], side);
                for start in bits(view.windows(length)) {
                    let gaps = spread(1 << start, length) & view.empty;
                    if gaps.count_ones() == 1 {
                        let five = point_at(direction, line, gaps.trailing_zeros() as usize);
                        let first = point_at(direction, line, start);
                        visit(five, [first.offset(-step), first.offset(step * length as i32)]);
                    }
                }
            }
        }
    }

    #[inline]
    fn view(&self, line: &LineBits, side: Side) -> LineView {
        let own = line.stones[side.index()];
        LineView {
            own,
            empty: line.empty,
            spoilers: own & self.exact[lane(0, side)],
            blockers: line.stones[(!side).index()] & self.caro,
        }
    }

    /// The weight of the windows that `side` could fill in `moves` moves, if it is below `limit`.
    /// A window weighs a half for every stone that it lacks. Each goes to `visit` as its line's
    /// direction and number, its points as bits, and its weight.
    fn weigh_windows(
        &self,
        side: Side,
        moves: usize,
        limit: f64,
        mut visit: impl FnMut(usize, usize, u32, f64),
    ) -> Option<f64> {
        let length = self.board.rules().win;
        let mut by_lack = [0; LONGEST_SIDE + 1];
        let by_lack = &mut by_lack[..=moves.min(length)];
        let mut sum = 0.0;
        for (index, line) in
            self.lines.as_flattened().iter().enumerate().filter(|(_, line)| line.empty != 0)
        {
            self.view(line, side).sort_windows(length, by_lack);
            for (lack, &windows) in by_lack.iter().enumerate() {
                let weight = 1.0 / f64::from(1 << lack);
                for start in bits(windows) {
                    sum += weight;
                    visit(
                        index / 32,
                        index % 32,
                        ((1 << length) - 1) << start & line.empty,
                        weight,
                    );
                }
            }
            if sum >= limit {
                return None;
            }
        }
        Some(sum)
    }

    /// Whether the other side, with `turn` to move, can block every window that `side` could fill in
    /// `moves` moves. By the theorem of Erdős and Selfridge it can if it is to move and they weigh
    /// less than 1; and a move at most doubles their weight.
    pub fn can_be_shut_out(&self, side: Side, turn: Side, moves: usize) -> bool {
        // The theorem needs a blocker who may play anywhere.
        let is_free = !self.board.rules().rule.restricts(!side);
        let limit = if turn == side { 0.5 } else { 1.0 };
        self.weigh_windows(side, moves, limit, |_, _, _, _| {})
            .is_some_and(|sum| is_free || sum == 0.0)
    }

    /// If the windows of `side` weigh less than `limit`: the weight of those through each point.
    pub fn window_weights(&self, side: Side, limit: f64) -> Option<Box<Grid<f32>>> {
        self.weigh_windows(side, LONGEST_SIDE, limit, |_, _, _, _| {})?;
        let mut weights = Box::new(Grid::filled(0.0));
        self.weigh_windows(side, LONGEST_SIDE, limit, |direction, line, points, weight| {
            for bit in bits(points) {
                weights[point_at(direction, line, bit)] += weight as f32;
            }
        })?;
        Some(weights)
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
        let length = self.board.rules().win;
        let around = (1_u64 << (2 * length - 1)) - 1;
        for (direction, (line, bit)) in places(point).into_iter().enumerate() {
            let reach = (around << bit >> (length - 1)) as u32;
            for bit in bits(self.lines[direction][line].marks[side.index()].four & reach) {
                visit(point_at(direction, line, bit));
            }
        }
    }

    /// The points where `side` makes a three or a four.
    pub fn threes_and_fours(&self, side: Side) -> PointSet {
        let mut points = PointSet::default();
        for direction in 0..4 {
            for line in 0..32 {
                self.add_threes_and_fours(direction, line, side, &mut points);
            }
        }
        points
    }

    /// Adds those that lie on the four lines through `point`.
    pub fn add_threes_and_fours_in_line(&self, point: Point, side: Side, points: &mut PointSet) {
        for (direction, (line, _)) in places(point).into_iter().enumerate() {
            self.add_threes_and_fours(direction, line, side, points);
        }
    }

    #[inline(always)]
    fn add_threes_and_fours(&self, direction: usize, line: usize, side: Side, to: &mut PointSet) {
        let marks = &self.lines[direction][line].marks[side.index()];
        bits(marks.three | marks.four).for_each(|bit| to.insert(point_at(direction, line, bit)));
    }

    #[inline]
    pub fn shape(&self, point: Point, side: Side) -> Shape {
        let mut shape = ThreatMasks::default();
        for (direction, (line, bit)) in places(point).into_iter().enumerate() {
            let marks = &self.lines[direction][line].marks[side.index()];
            shape.five |= (marks.five >> bit & 1) << direction;
            shape.four |= (marks.four >> bit & 1) << direction;
            shape.open_three |= (marks.open_three >> bit & 1) << direction;
            shape.three |= (marks.three >> bit & 1) << direction;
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
        let is_overline = |(lines, (line, bit)): (&[LineBits; 32], (usize, usize))| {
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
