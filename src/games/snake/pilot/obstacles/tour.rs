//! A cycle through the body and as many free cells as can be found.
//!
//! The snake can follow it for ever. The stretch ahead of the head is reshaped by Pósa's rotations
//! and extensions, and since that stretch moves with the snake, every part has its turn.

use std::cmp::Reverse;

use rand::RngExt;
use rand_pcg::Pcg32;

use super::terrain::Terrain;
use crate::games::snake::pilot::flood_fill::FloodFill;
use crate::games::snake::rules::grid::{Cell, Direction};
use crate::games::snake::rules::position::{Effect, Position, Tail};

/// The ends of a shorter body would pass for a cycle by themselves.
const LEAST_LENGTH: usize = 3;
/// Rotations, extensions and retractions tried after each cut.
const MOVES_A_CUT: usize = 24;

#[derive(Clone)]
pub struct Tour {
    position: Position,
    /// The free cells from the head to the tail.
    ahead: Vec<Cell>,
}

/// The greater is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    is_safe: bool,
    weight: u32,
    steps_to_apple: Reverse<Option<usize>>,
}

impl Tour {
    /// A short one, if the tail is in reach.
    pub fn new(position: &Position) -> Option<Self> {
        if position.length() < LEAST_LENGTH {
            return None;
        }
        let way_round =
            |avoided| FloodFill::to_tail(position, avoided).way_to(position, position.tail());
        let mut ahead = way_round(position.food).or_else(|| way_round(None))?;
        ahead.pop();
        Some(Self { position: position.clone(), ahead })
    }

    /// The same tour with the position's apple, if the body is where this one left it.
    pub fn resume(self, position: &Position) -> Option<Self> {
        let is_same = self.position.body() == position.body();
        if is_same { Some(Self { position: position.clone(), ahead: self.ahead }) } else { None }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn has_apple(&self) -> bool {
        self.apple_in(&self.ahead).is_some()
    }

    /// Takes the snake one step round, if the tour is safe, and gives the cell that it enters.
    pub fn advance(&mut self) -> Option<Cell> {
        if !self.is_safe(&self.ahead) {
            return None;
        }
        let cell = self.ahead.first().copied().unwrap_or(self.position.tail());
        let way = self.position.grid.direction(self.position.head(), cell)?;
        if let Effect::Moved { vacated } = self.position.advance(way) {
            self.ahead.push(vacated);
        }
        self.ahead.remove(0);
        Some(cell)
    }

    /// Cuts the cycle at a random place ahead, and lets one end wander. Whenever the ends meet in
    /// a cycle that is no worse, that becomes the tour.
    pub fn reshape(&mut self, terrain: &Terrain, apple_weight: u32, rng: &mut Pcg32) {
        let mut best = self.merit(&self.ahead, terrain, apple_weight);
        // The tail and the head stand side by side for the whole body, and are never parted.
        let mut path = [&[self.position.head()], &self.ahead[..], &[self.position.tail()]].concat();
        let cut = rng.random_range(1..path.len());
        path.rotate_left(cut);
        if rng.random() {
            path.reverse();
        }
        for _ in 0..MOVES_A_CUT {
            let way = Direction::ALL[rng.random_range(0..Direction::ALL.len())];
            if self.move_end(&mut path, way)
                && self.position.grid.distance(path[0], path[path.len() - 1]) == 1
            {
                let ahead = self.ahead_in(&path);
                let merit = self.merit(&ahead, terrain, apple_weight);
                if merit >= best {
                    best = merit;
                    self.ahead = ahead;
                }
            }
        }
    }

    /// Extends the path to the neighbour of its last cell, takes it back to there, or rotates it
    /// about there. Says whether it could.
    fn move_end(&self, path: &mut Vec<Cell>, way: Direction) -> bool {
        let is_free = |cell| self.position.free().contains(cell);
        let last = path.len() - 1;
        let Some(next) = self.position.grid.step(path[last], way) else { return false };
        match path.iter().rposition(|&cell| cell == next) {
            None if is_free(next) => path.push(next),
            Some(pivot) if pivot + 1 == last && is_free(path[last]) => path.truncate(last),
            Some(pivot) if is_free(next) || is_free(path[pivot + 1]) => path[pivot + 1..].reverse(),
            _ => return false,
        }
        true
    }

    /// The free cells of a cycle, from the head to the tail.
    fn ahead_in(&self, cycle: &[Cell]) -> Vec<Cell> {
        let before = cycle.iter().take_while(|&&cell| self.position.free().contains(cell)).count();
        let (before, rest) = cycle.split_at(before);
        let (body, after) = rest.split_at(2);
        let mut ahead = [after, before].concat();
        if body[0] == self.position.head() {
            ahead.reverse();
        }
        ahead
    }

    fn apple_in(&self, ahead: &[Cell]) -> Option<usize> {
        ahead.iter().position(|&cell| Some(cell) == self.position.food)
    }

    /// A solid tail needs a gap that is still there after the meal.
    fn is_safe(&self, ahead: &[Cell]) -> bool {
        self.position.tail_rule == Tail::Free
            || ahead.iter().any(|&cell| Some(cell) != self.position.food)
    }

    fn merit(&self, ahead: &[Cell], terrain: &Terrain, apple_weight: u32) -> Merit {
        let apple = self.apple_in(ahead);
        let cells: u32 = ahead.iter().map(|&cell| terrain.weight(cell)).sum();
        Merit {
            is_safe: self.is_safe(ahead),
            weight: cells + if apple.is_some() { apple_weight } else { 0 },
            steps_to_apple: Reverse(apple),
        }
    }
}
