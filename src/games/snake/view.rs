//! A position as a client draws it.

use super::rules::game::Snake;
use super::rules::grid::Direction;
use super::rules::position::Content;
use crate::model::{Cell, Cells, Game};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub cells: Cells<Content>,
    /// Head first.
    pub body: Vec<Cell>,
    pub food: Option<Cell>,
    pub heading: Direction,
    pub score: u32,
    /// The milliseconds that a step should take in real time.
    pub tick: u64,
}

impl View {
    pub fn of(game: &Snake) -> Self {
        let position = game.position();
        let grid = position.grid;
        Self {
            cells: position.cells(),
            body: position.body().iter().map(|&cell| grid.locate(cell)).collect(),
            food: position.food.map(|cell| grid.locate(cell)),
            heading: position.heading,
            score: game.score(),
            tick: game.config().difficulty.tick(game.score()),
        }
    }
}
