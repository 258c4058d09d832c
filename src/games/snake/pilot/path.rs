//! `path`: the shortest way to the apple if the tail is in reach afterwards, or else room.

use rand::Rng;
use rand_pcg::Pcg32;

use super::flood_fill::FloodFill;
use crate::games::snake::rules::grid::Cell;
use crate::games::snake::rules::position::Position;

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
            let room =
                if to_tail.is_some() { 0 } else { FloodFill::in_time(&after, None).cells().len() };
            (to_tail, room, self.noise.next_u32(), cell)
        });
        rated.max().map(|(.., cell)| cell)
    }
}

pub fn shortest_way_to_apple(position: &Position) -> Option<Vec<Cell>> {
    FloodFill::in_time(position, position.food).way_to(position, position.food?)
}

/// The shortest way to the apple, if the tail is in reach afterwards.
pub fn safe_way_to_apple(position: &Position) -> Option<Vec<Cell>> {
    let steps = shortest_way_to_apple(position)?;
    let after = after(position, &steps);
    if after.free().len() == 0 || steps_to_tail(&after).is_some() { Some(steps) } else { None }
}

/// The position once the head has entered these cells.
pub fn after(position: &Position, steps: &[Cell]) -> Position {
    let mut after = position.clone();
    for &cell in steps {
        if let Some(way) = after.grid.direction(after.head(), cell) {
            after.advance(way);
        }
    }
    after
}

/// How far the tail is over free cells.
fn steps_to_tail(position: &Position) -> Option<u32> {
    FloodFill::to_tail(position, None).steps_to(position.tail())
}
