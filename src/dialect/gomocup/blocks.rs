//! The moves that Yixin-Board's user has ruled out.

use std::collections::HashSet;

use super::command::Block;
use super::point::Point;

/// They outlast `START`, which Yixin-Board sends before each move.
#[derive(Debug, Default)]
pub struct Blocks {
    points: HashSet<Point>,
    /// Games from the empty board, whose last move is ruled out.
    paths: HashSet<Vec<Point>>,
}

impl Blocks {
    pub fn change(&mut self, block: Block, points: Vec<Point>) {
        match block {
            Block::AddPoints => self.points.extend(points),
            Block::RemovePoints => self.points.retain(|point| !points.contains(point)),
            Block::ClearPoints => self.points.clear(),
            Block::AddPath => drop(self.paths.insert(points)),
            Block::RemovePath => drop(self.paths.remove(&points)),
            Block::ClearPaths => self.paths.clear(),
        }
    }

    /// What may not be played after the stones of `played`.
    pub fn after(&self, played: &[Point]) -> HashSet<Point> {
        let paths = self.paths.iter().filter_map(|path| path.split_last());
        let ends = paths.filter(|&(_, before)| before == played).map(|(last, _)| last);
        self.points.iter().chain(ends).copied().collect()
    }
}
