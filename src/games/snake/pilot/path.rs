//! `path`: the shortest way to the apple if the tail is in reach afterwards, or else room.

use rand::Rng;
use rand_pcg::Pcg32;

use crate::games::snake::rules::grid::Cell;
use crate::games::snake::rules::position::{Position, Tail};

const UNREACHED: u32 = u32::MAX;
/// One time in this many, a waiting snake takes any step that keeps its tail in reach. Without
/// that it would soon run the same loop for ever.
const NOISE_ODDS: u32 = 8;

pub struct Path {
    noise: Pcg32,
}

impl Default for Path {
    fn default() -> Self {
        Self { noise: Pcg32::new(0, 0) }
    }
}

impl Path {
    /// The cells to enter next; none if the snake is trapped.
    pub fn plan(&mut self, position: &Position) -> Vec<Cell> {
        safe_way_to_apple(position)
            .unwrap_or_else(|| self.roomiest_step(position).into_iter().collect())
    }

    /// The step that leaves the longest way to the tail, or failing that the most cells in reach.
    fn roomiest_step(&mut self, position: &Position) -> Option<Cell> {
        let is_random = self.noise.next_u32().is_multiple_of(NOISE_ODDS);
        let rated = position.safe_steps().map(|(_, cell)| {
            let after = after(position, &[cell]);
            let to_tail = steps_to_tail(&after).map(|steps| if is_random { 0 } else { steps });
            let room = if to_tail.is_some() { 0 } else { FloodFill::in_time(&after, None).reached };
            (to_tail, room, self.noise.next_u32(), cell)
        });
        rated.max().map(|(.., cell)| cell)
    }
}

fn safe_way_to_apple(position: &Position) -> Option<Vec<Cell>> {
    let steps = FloodFill::in_time(position, position.food).way_to(position, position.food?)?;
    let after = after(position, &steps);
    (after.free().len() == 0 || steps_to_tail(&after).is_some()).then_some(steps)
}

fn after(position: &Position, steps: &[Cell]) -> Position {
    let mut after = position.clone();
    for &cell in steps {
        if let Some(way) = after.grid.direction(after.head(), cell) {
            after.advance(way);
        }
    }
    after
}

/// How far the tail is over free cells. A solid tail must be followed at a distance.
fn steps_to_tail(position: &Position) -> Option<u32> {
    let tail = position.tail();
    let least = if position.tail_rule == Tail::Solid { 2 } else { 1 };
    let may_enter = |cell, step| position.free().contains(cell) || cell == tail && step >= least;
    let steps = FloodFill::new(position, Some(tail), may_enter).steps[usize::from(tail)];
    (steps != UNREACHED).then_some(steps)
}

/// A breadth-first search from the head.
struct FloodFill {
    steps: Vec<u32>,
    reached: usize,
}

impl FloodFill {
    /// Stops at the `goal`. `may_enter` is given a cell and the number of the step.
    fn new(position: &Position, goal: Option<Cell>, may_enter: impl Fn(Cell, u32) -> bool) -> Self {
        let mut steps = vec![UNREACHED; position.grid.area()];
        steps[usize::from(position.head())] = 0;
        let mut queue = vec![position.head()];
        let mut reached = 0;
        while let Some(&cell) = queue.get(reached) {
            if Some(cell) == goal {
                break;
            }
            reached += 1;
            let step = steps[usize::from(cell)] + 1;
            for next in position.grid.neighbours(cell) {
                if steps[usize::from(next)] == UNREACHED && may_enter(next, step) {
                    steps[usize::from(next)] = step;
                    queue.push(next);
                }
            }
        }
        Self { steps, reached }
    }

    /// Also crosses the cells that the tail will have left by the time the head is there.
    fn in_time(position: &Position, goal: Option<Cell>) -> Self {
        let first = if position.tail_rule == Tail::Solid { 2 } else { 1 };
        let mut opens = vec![0; position.grid.area()];
        for (&cell, step) in position.body().iter().rev().zip(first..) {
            opens[usize::from(cell)] = step;
        }
        Self::new(position, goal, |cell, step| {
            opens[usize::from(cell)] <= step && !position.obstacles().contains(cell)
        })
    }

    /// A shortest way. It keeps beside walls and the body, which leaves the free cells together.
    fn way_to(&self, position: &Position, goal: Cell) -> Option<Vec<Cell>> {
        let grid = position.grid;
        let steps = |cell: Cell| self.steps[usize::from(cell)];
        let openness = |&cell: &Cell| {
            grid.neighbours(cell).filter(|&next| position.free().contains(next)).count()
        };
        let before = |&cell: &Cell| {
            let step = Some(steps(cell) - 1).filter(|&step| step > 0)?;
            grid.neighbours(cell).filter(|&next| steps(next) == step).min_by_key(openness)
        };
        if steps(goal) == UNREACHED {
            return None;
        }
        let mut way: Vec<Cell> = std::iter::successors(Some(goal), before).collect();
        way.reverse();
        Some(way)
    }
}
