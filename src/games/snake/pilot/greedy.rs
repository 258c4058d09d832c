//! `greedy`: the safe step nearest the apple.

use crate::games::snake::rules::grid::Direction;
use crate::games::snake::rules::position::Position;

/// Ties keep the heading, or else go up, down, left, right. A trapped snake goes straight on.
pub fn choose(position: &Position) -> Direction {
    let distance = |cell| position.food.map(|food| position.grid.distance(cell, food));
    position
        .safe_steps()
        .min_by_key(|&(way, cell)| (distance(cell), way != position.heading))
        .map_or(position.heading, |(way, _)| way)
}
