//! Black's forbidden points in Renju.

use super::cell::Cell;
use super::point::{DIRECTIONS, Grid, Point, STRIDE};

/// A five through a point, with the cell past each of its ends, lies this near to the point.
const REACH: i32 = 5;

/// Why Renju forbids a point to Black. See [`Gomoku::foul_at`](crate::gomoku::Gomoku::foul_at).
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantNames
)]
#[strum(serialize_all = "kebab-case")]
pub enum Foul {
    /// The stone would make two open threes.
    DoubleThree,
    /// The stone would make two fours.
    DoubleFour,
    /// The stone would make six or more in a row.
    Overline,
}

/// Why Black may not play on an empty point.
pub fn foul(cells: &Grid<Cell>, point: Point) -> Option<Foul> {
    if !has_company(cells, point) {
        return None;
    }
    match judge(cells, &Trial { point, earlier: None }) {
        Verdict::Foul(foul) => Some(foul),
        Verdict::Five | Verdict::Fair => None,
    }
}

/// A foul takes two black stones on each of two lines through the point, or four on one.
fn has_company(cells: &Grid<Cell>, point: Point) -> bool {
    let mut pairs = 0;
    for step in DIRECTIONS {
        let near = (1 - REACH..REACH).map(|offset| cells[point.offset(offset * step)]);
        pairs += near.filter(|&cell| cell == Cell::Black).count() / 2;
    }
    pairs >= 2
}

/// `has_company` for each point of a row, in about the time that it takes for one.
pub fn company_in_row(cells: &Grid<Cell>, row: usize) -> [bool; STRIDE] {
    let mut pairs = [0_u8; STRIDE];
    for step in DIRECTIONS {
        let mut stones = [0_u8; STRIDE];
        for offset in 1 - REACH..REACH {
            let near = cells.run_from(Point::new(row, 0).offset(offset * step));
            for (count, &cell) in stones.iter_mut().zip(near) {
                *count += u8::from(cell == Cell::Black);
            }
        }
        for (sum, count) in pairs.iter_mut().zip(stones) {
            *sum += count / 2;
        }
    }
    pairs.map(|sum| sum >= 2)
}

#[derive(PartialEq, Eq)]
enum Verdict {
    Five,
    Foul(Foul),
    Fair,
}

/// Black stones that are only imagined, the latest first.
struct Trial<'a> {
    point: Point,
    earlier: Option<&'a Trial<'a>>,
}

impl Trial<'_> {
    fn holds(&self, point: Point) -> bool {
        self.point == point || self.earlier.is_some_and(|earlier| earlier.holds(point))
    }
}

fn judge(cells: &Grid<Cell>, trial: &Trial) -> Verdict {
    let spans = DIRECTIONS.map(|step| Span::around(cells, trial, step));
    if spans.iter().any(|span| span.run() == 5) {
        return Verdict::Five;
    }
    if spans.iter().any(|span| span.run() > 5) {
        return Verdict::Foul(Foul::Overline);
    }
    if spans.iter().map(|span| span.fours()).sum::<usize>() >= 2 {
        return Verdict::Foul(Foul::DoubleFour);
    }
    // A three is real only if Black may go on to make it a straight four, which may in turn hang
    // on other threes. A move that makes a five there is a win, and not a straight four.
    let is_real_three = |&(span, step): &(&Span, i32)| {
        span.straight_four_points().any(|offset| {
            let next = Trial { point: trial.point.offset(offset * step), earlier: Some(trial) };
            judge(cells, &next) == Verdict::Fair
        })
    };
    let shapes = spans.iter().filter(|span| span.straight_four_points().next().is_some());
    let real_threes = spans.iter().zip(DIRECTIONS).filter(is_real_three);
    if shapes.count() >= 2 && real_threes.take(2).count() == 2 {
        return Verdict::Foul(Foul::DoubleThree);
    }
    Verdict::Fair
}

/// One line's cells around a black stone, a bit each, with that stone at bit `REACH`.
#[derive(Clone, Copy)]
struct Span {
    black: u16,
    empty: u16,
}

impl Span {
    fn around(cells: &Grid<Cell>, trial: &Trial, step: i32) -> Self {
        let mut span = Self { black: 0, empty: 0 };
        for offset in -REACH..=REACH {
            let point = trial.point.offset(offset * step);
            let cell = if trial.holds(point) { Cell::Black } else { cells[point] };
            span.black |= u16::from(cell == Cell::Black) << (REACH + offset);
            span.empty |= u16::from(cell == Cell::Empty) << (REACH + offset);
        }
        span
    }

    /// The length of the unbroken line through the middle stone.
    fn run(self) -> u32 {
        (self.black >> REACH).trailing_ones() + (self.black << (16 - REACH)).leading_ones()
    }

    /// The empty cells at the two ends of that line, each with the span after Black takes it.
    fn extensions(self) -> impl Iterator<Item = (i32, Self)> {
        let after = (self.black >> REACH).trailing_ones() as i32;
        let before = (self.black << (16 - REACH)).leading_ones() as i32;
        [-before - 1, after].into_iter().filter_map(move |offset| {
            let bit = if offset.abs() < REACH { 1 << (REACH + offset) } else { 0 };
            let span = Self { black: self.black | bit, empty: self.empty & !bit };
            if self.empty & bit != 0 { Some((offset, span)) } else { None }
        })
    }

    fn five_points(self) -> usize {
        self.extensions().filter(|(_, span)| span.run() == 5).count()
    }

    /// A straight four is one four, but `x.xxx.x` is two.
    fn fours(self) -> usize {
        if self.run() == 4 { self.five_points().min(1) } else { self.five_points() }
    }

    fn straight_four_points(self) -> impl Iterator<Item = i32> {
        let is_straight_four = |span: Self| span.run() == 4 && span.five_points() == 2;
        self.extensions().filter(move |&(_, span)| is_straight_four(span)).map(|(offset, _)| offset)
    }
}
