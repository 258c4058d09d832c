//! `perfect` among obstacles, when it has no tour through every cell.
//!
//! A short snake takes the shortest safe ways. A long one keeps to a tour of as many cells as it
//! can find, and reshapes it to take in each apple. An apple that cannot be eaten safely is eaten
//! all the same, so every game ends.

mod safety;
mod terrain;
#[cfg(test)]
mod tests;
mod tour;

use rand_pcg::Pcg32;

use super::flood_fill::FloodFill;
use super::path::{self, Path};
use crate::games::snake::rules::grid::Cell;
use crate::games::snake::rules::position::Position;
use crate::search::NodeCounter;
use safety::Safety;
use terrain::{OPEN_WEIGHT, Terrain};
use tour::Tour;

/// The snake keeps to a tour once it covers this share of the board. Sooner costs steps, and later
/// leaves too little room to bring the narrow passages into the tour.
const TOUR_FROM_PERCENT: usize = 40;

// Laps, of one step for each cell of the board, since the last meal. `auto all` waits for 10.
/// A short snake turns to a tour too.
const LAPS_TO_TOUR: usize = 1;
/// The tour gives up any number of cells for the apple.
const LAPS_TO_SACRIFICE: usize = 3;
/// The snake takes the apple, safe or not.
const LAPS_TO_LAST_MEAL: usize = 5;
/// The snake runs into an obstacle.
const LAPS_TO_CRASH: usize = 9;

/// What the apple adds to a tour's merit, in each attempt to reach it: first less than the two
/// cells that a tour can lose at a time, then more, then more than all of them.
const APPLE_WEIGHTS: [u32; 8] =
    [SLIGHT, SLIGHT, WORTH_TWO_CELLS, WORTH_TWO_CELLS, SUPREME, SUPREME, SUPREME, SUPREME];
const SLIGHT: u32 = OPEN_WEIGHT;
const WORTH_TWO_CELLS: u32 = 3 * OPEN_WEIGHT;
const SUPREME: u32 = u32::MAX / 2;
const LAPS_AN_ATTEMPT: usize = 2;
const RESHAPES_A_STEP: usize = 4;
/// Before an attempt's first step, for each free cell.
const FIRST_RESHAPES_A_CELL: usize = 2;
/// A plan reshapes its tour at most this many times over the cells of the board.
const WORK: usize = 1 << 24;

pub struct AmongObstacles {
    terrain: Terrain,
    /// Where the last plan ends. From any other position the pilot starts afresh.
    arrival: Option<Position>,
    tour: Option<Tour>,
    /// Steps since the last meal.
    hunger: usize,
    /// Whether the searches for a safe meal have failed.
    is_last_meal: bool,
    rng: Pcg32,
}

impl AmongObstacles {
    pub fn new(position: &Position) -> Self {
        Self {
            terrain: Terrain::new(position),
            arrival: None,
            tour: None,
            hunger: 0,
            is_last_meal: false,
            rng: Pcg32::new(0, 0),
        }
    }

    /// The cells to enter next; none if the snake is trapped.
    pub fn plan(
        &mut self,
        position: &Position,
        path: &mut Path,
        counter: &mut NodeCounter<'_>,
    ) -> Vec<Cell> {
        let Some(apple) = position.food else { return Vec::new() };
        let has_arrived =
            |arrival: Position| arrival.food == position.food && arrival.body() == position.body();
        if !self.arrival.take().is_some_and(has_arrived) {
            self.hunger = 0;
            self.is_last_meal = false;
        }
        let steps =
            if self.laps(position) >= LAPS_TO_CRASH || terrain::is_sealed_off(position, apple) {
                terrain::towards_obstacle(position).into_iter().collect()
            } else if self.is_last_meal || self.terrain.is_dead_end(apple) {
                last_meal(position, path)
            } else if self.has_room(position) {
                path.plan(position)
            } else {
                self.plan_with_care(position, path, counter)
            };
        self.hunger += steps.len();
        self.arrival = Some(path::after(position, &steps));
        steps
    }

    fn laps(&self, position: &Position) -> usize {
        self.hunger / position.grid.area()
    }

    /// Whether the shortest safe ways will do.
    fn has_room(&self, position: &Position) -> bool {
        position.length() * 100 < position.grid.area() * TOUR_FROM_PERCENT
            && self.laps(position) < LAPS_TO_TOUR
            && reaches_tail(position)
    }

    fn plan_with_care(
        &mut self,
        position: &Position,
        path: &mut Path,
        counter: &mut NodeCounter<'_>,
    ) -> Vec<Cell> {
        let has_time = self.laps(position) < LAPS_TO_LAST_MEAL;
        if has_time && let Some(steps) = self.follow_tour(position, counter) {
            return steps;
        }
        if let Some(steps) = Safety::AfterMeal.search(position, counter) {
            return steps;
        }
        if has_time
            && !reaches_tail(position)
            && let Some(steps) = Safety::Anyhow.search(position, counter)
        {
            return steps;
        }
        // A search that was stopped has shown nothing.
        if has_time && counter.is_halted() {
            return path.plan(position);
        }
        self.is_last_meal = true;
        last_meal(position, path)
    }

    /// Plays out laps of the tour, reshaping it on the way, until the apple is eaten. If the work
    /// or the time runs out first, the steps so far are the plan.
    fn follow_tour(
        &mut self,
        position: &Position,
        counter: &mut NodeCounter<'_>,
    ) -> Option<Vec<Cell>> {
        let kept = self.tour.take().and_then(|tour| tour.resume(position));
        let start = kept.or_else(|| Tour::new(position))?;
        let area = position.grid.area();
        let least_weight = if self.laps(position) >= LAPS_TO_SACRIFICE { SUPREME } else { 0 };
        let mut reshapes_left = WORK / area;
        for apple_weight in APPLE_WEIGHTS.map(|weight| weight.max(least_weight)) {
            let mut tour = start.clone();
            let mut steps = Vec::new();
            let mut reshapes =
                (FIRST_RESHAPES_A_CELL * position.free().len()).min(reshapes_left / 2);
            while steps.len() < LAPS_AN_ATTEMPT * area {
                for _ in (0..reshapes).take_while(|_| !counter.tick()) {
                    tour.reshape(&self.terrain, apple_weight, &mut self.rng);
                }
                counter.look();
                reshapes_left = reshapes_left.saturating_sub(reshapes);
                reshapes = RESHAPES_A_STEP;
                if apple_weight == SUPREME
                    && !tour.has_apple()
                    && let Some(shortcut) = path::safe_way_to_apple(tour.position())
                {
                    return Some([steps, shortcut].concat());
                }
                let Some(cell) = tour.advance() else { break };
                steps.push(cell);
                if Some(cell) == position.food || reshapes_left == 0 || counter.is_halted() {
                    self.tour = Some(tour);
                    return Some(steps);
                }
            }
        }
        None
    }
}

fn reaches_tail(position: &Position) -> bool {
    FloodFill::to_tail(position, None).steps_to(position.tail()).is_some()
}

/// Straight to the apple, or else a step of waiting for a way to open.
fn last_meal(position: &Position, path: &mut Path) -> Vec<Cell> {
    path::shortest_way_to_apple(position).unwrap_or_else(|| path.plan(position))
}
