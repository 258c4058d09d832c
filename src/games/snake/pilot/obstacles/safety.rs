//! Searches of the snake's real moves for a position with the tail in reach.
//!
//! They find what no tour can: routes on which the tail is out of reach for a while.

use crate::games::snake::pilot::depth_first::{self, Goal, Judgement, Search};
use crate::games::snake::pilot::flood_fill::{FloodFill, free_neighbours};
use crate::games::snake::rules::grid::Cell;
use crate::games::snake::rules::position::Position;
use crate::search::NodeCounter;

/// The longest route, in steps for each cell of the board.
const LONGEST_ROUTE: usize = 3;
/// A node costs a flood fill, so a search has this many nodes over the cells of the board.
const WORK: usize = 1 << 23;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Safety {
    AfterMeal,
    Anyhow,
}

impl Safety {
    /// The cells to enter, but none after the apple: the next one may call for another route.
    pub fn search(self, position: &Position, counter: &mut NodeCounter<'_>) -> Option<Vec<Cell>> {
        let max_nodes = WORK / position.grid.area();
        let mut nodes = 0;
        let must_stop = || {
            nodes += 1;
            counter.look();
            nodes > max_nodes || counter.tick()
        };
        let Search::Found(mut steps) = depth_first::search(position, &self, must_stop) else {
            return None;
        };
        if let Some(meal) = steps.iter().position(|&cell| Some(cell) == position.food) {
            steps.truncate(meal + 1);
        }
        Some(steps)
    }
}

impl Goal for Safety {
    fn judge(&self, position: &Position, depth: usize) -> Judgement {
        let room = FloodFill::to_tail(position, None);
        let reaches_tail = room.steps_to(position.tail()).is_some();
        let has_eaten_enough = *self == Self::Anyhow || position.food.is_none();
        if position.free().len() == 0 || reaches_tail && has_eaten_enough {
            Judgement::Reached
        } else if depth >= LONGEST_ROUTE * position.grid.area()
            || !reaches_tail && depth_first::steps_until_trapped(position, &room).is_some()
        {
            Judgement::Hopeless
        } else {
            Judgement::Open
        }
    }

    fn order(&self, position: &Position, cell: Cell) -> usize {
        match position.food {
            Some(apple) if *self == Self::AfterMeal => position.grid.distance(cell, apple),
            // Warnsdorff's rule wastes the least room while the tail moves away.
            _ => free_neighbours(position, cell),
        }
    }
}
