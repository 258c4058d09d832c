//! Breadth-first searches from the head.

use crate::games::snake::rules::grid::Cell;
use crate::games::snake::rules::position::{Position, Tail};

const UNREACHED: u32 = u32::MAX;

pub struct FloodFill {
    steps: Vec<u32>,
    /// The head, then the cells that were reached, the nearest first.
    cells: Vec<Cell>,
}

impl FloodFill {
    /// Stops at the `goal`. `may_enter` is given a cell and the number of the step.
    pub fn new(
        position: &Position,
        goal: Option<Cell>,
        may_enter: impl Fn(Cell, u32) -> bool,
    ) -> Self {
        let mut steps = vec![UNREACHED; position.grid.area()];
        steps[usize::from(position.head())] = 0;
        let mut cells = vec![position.head()];
        let mut expanded = 0;
        while let Some(&cell) = cells.get(expanded) {
            if Some(cell) == goal {
                break;
            }
            expanded += 1;
            let step = steps[usize::from(cell)] + 1;
            for next in position.grid.neighbours(cell) {
                if steps[usize::from(next)] == UNREACHED && may_enter(next, step) {
                    steps[usize::from(next)] = step;
                    cells.push(next);
                }
            }
        }
        Self { steps, cells }
    }

    /// Over free cells, and those that the tail will have left by the time the head is there.
    pub fn in_time(position: &Position, goal: Option<Cell>) -> Self {
        let mut opens = vec![0; position.grid.area()];
        for (&cell, step) in position.body().iter().rev().zip(tail_opens(position)..) {
            opens[usize::from(cell)] = step;
        }
        Self::new(position, goal, |cell, step| {
            opens[usize::from(cell)] <= step && !position.obstacles().contains(cell)
        })
    }

    /// To the tail over free cells, but not over `avoided`.
    pub fn to_tail(position: &Position, avoided: Option<Cell>) -> Self {
        let tail = position.tail();
        Self::new(position, Some(tail), |cell, step| {
            position.free().contains(cell) && Some(cell) != avoided
                || cell == tail && step >= tail_opens(position)
        })
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn steps_to(&self, cell: Cell) -> Option<u32> {
        Some(self.steps[usize::from(cell)]).filter(|&steps| steps != UNREACHED)
    }

    /// A shortest way. It keeps beside walls and the body, which leaves the free cells together.
    pub fn way_to(&self, position: &Position, goal: Cell) -> Option<Vec<Cell>> {
        let mut way = vec![goal];
        let mut cell = goal;
        for step in (1..self.steps_to(goal)?).rev() {
            let before = position.grid.neighbours(cell).filter(|&c| self.steps_to(c) == Some(step));
            cell = before.min_by_key(|&before| free_neighbours(position, before))?;
            way.push(cell);
        }
        way.reverse();
        Some(way)
    }
}

/// The first step on which the head may enter the cell where the tail is now.
pub fn tail_opens(position: &Position) -> u32 {
    match position.tail_rule {
        Tail::Free => 1,
        Tail::Solid => 2,
    }
}

pub fn free_neighbours(position: &Position, cell: Cell) -> usize {
    position.grid.neighbours(cell).filter(|&next| position.free().contains(next)).count()
}
