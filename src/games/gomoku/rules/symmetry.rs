//! Which moves are the same but for a reflection of the stones.

use super::board::Board;
use super::point::Point;

/// Rows down and columns right.
type Offset = (i32, i32);

/// The four mirrors and the half turn.
const MAPS: [fn(Offset) -> Offset; 5] = [
    |(down, right)| (-down, right),
    |(down, right)| (down, -right),
    |(down, right)| (right, down),
    |(down, right)| (-right, -down),
    |(down, right)| (-down, -right),
];

/// The maps that leave the stones as they are. They act about the stones' centroid and not the
/// board's centre: the edges do not count.
pub struct Symmetries {
    stones: i32,
    sum: Offset,
    maps: Vec<fn(Offset) -> Offset>,
}

impl Symmetries {
    pub fn of(board: &Board) -> Self {
        let stones: Vec<_> = board.stones().collect();
        let add = |(rows, cols): Offset, point: Point| {
            (rows + point.row() as i32, cols + point.col() as i32)
        };
        let sum = stones.iter().map(|&(point, _)| point).fold((0, 0), add);
        let mut this = Self { stones: stones.len() as i32, sum, maps: Vec::new() };
        let offsets: Vec<_> = stones.iter().map(|&(at, side)| (this.offset(at), side)).collect();
        let keeps_stones = |map: &fn(Offset) -> Offset| {
            !offsets.is_empty()
                && offsets.iter().all(|&(at, side)| offsets.contains(&(map(at), side)))
        };
        this.maps = MAPS.into_iter().filter(keeps_stones).collect();
        this
    }

    /// From the centroid, times the number of stones so that it is whole.
    fn offset(&self, point: Point) -> Offset {
        let (rows, cols) = self.sum;
        (self.stones * point.row() as i32 - rows, self.stones * point.col() as i32 - cols)
    }

    /// The first of `others` that is `point`, or its image.
    pub fn twin(&self, point: Point, others: &[Point]) -> Option<Point> {
        let is_image =
            |other| self.maps.iter().any(|map| map(self.offset(point)) == self.offset(other));
        others.iter().copied().find(|&other| other == point || is_image(other))
    }

    /// Those of `points` that are no image of an earlier one.
    pub fn distinct(&self, points: impl IntoIterator<Item = Point>) -> Vec<Point> {
        let mut kept = Vec::new();
        for point in points {
            if self.twin(point, &kept).is_none() {
                kept.push(point);
            }
        }
        kept
    }
}
