//! Steps that a pilot has planned, kept only while the position is one that they pass through.

use crate::games::snake::rules::grid::{Cell, Direction};
use crate::games::snake::rules::position::Position;

pub struct Route {
    /// The latest cell first: the steps, then the body that they start from. The body at any point
    /// of the route is a slice of this.
    cells: Vec<Cell>,
    length: usize,
    food: Option<Cell>,
    /// Where in `cells` the head was last seen.
    at: usize,
}

impl Route {
    /// `steps` are the cells that the head enters, of which only the last may be the apple.
    pub fn new(position: &Position, steps: &[Cell]) -> Self {
        let cells = steps.iter().rev().chain(position.body()).copied().collect();
        Self { cells, length: position.length(), food: position.food, at: steps.len() }
    }

    /// The next step, if the position is on the route and not at its end.
    pub fn next(&mut self, position: &Position) -> Option<Direction> {
        if position.length() != self.length || position.food != self.food {
            return None;
        }
        let (front, back) = position.body().as_slices();
        let holds_body = |&at: &usize| {
            self.cells[at] == position.head()
                && self.cells[at..].starts_with(front)
                && self.cells[at + front.len()..].starts_with(back)
        };
        let one_on = self.at.saturating_sub(1);
        let anywhere = 0..=self.cells.len() - self.length;
        self.at = std::iter::once(one_on).chain(anywhere).find(holds_body)?;
        let next = self.cells[..self.at].last()?;
        position.grid.direction(position.head(), *next)
    }
}
