//! What the obstacles make of each cell.

use crate::games::snake::pilot::flood_fill::FloodFill;
use crate::games::snake::rules::grid::Cell;
use crate::games::snake::rules::position::Position;

/// What a cell in the open adds to a tour's merit.
pub const OPEN_WEIGHT: u32 = 4;
/// A cell beside a wall or an obstacle.
const EDGE_WEIGHT: u32 = 5;
/// A cell with two ways out. A long snake can hardly bring it into a tour that has left it out,
/// since both of its neighbours would have to be free at once.
const PASSAGE_WEIGHT: u32 = 24;

pub struct Terrain {
    /// How many neighbours each cell has that are neither obstacles nor in dead ends.
    exits: Vec<u8>,
}

impl Terrain {
    pub fn new(position: &Position) -> Self {
        let grid = position.grid;
        let is_open = |&cell: &Cell| !position.obstacles().contains(cell);
        let mut exits: Vec<u8> =
            grid.cells().map(|cell| grid.neighbours(cell).filter(is_open).count() as u8).collect();
        let mut dead_ends: Vec<Cell> =
            grid.cells().filter(is_open).filter(|&cell| exits[usize::from(cell)] < 2).collect();
        while let Some(dead_end) = dead_ends.pop() {
            for next in grid.neighbours(dead_end).filter(is_open) {
                exits[usize::from(next)] -= 1;
                if exits[usize::from(next)] == 1 {
                    dead_ends.push(next);
                }
            }
        }
        Self { exits }
    }

    pub fn is_dead_end(&self, cell: Cell) -> bool {
        self.exits[usize::from(cell)] < 2
    }

    pub fn weight(&self, cell: Cell) -> u32 {
        match self.exits[usize::from(cell)] {
            ..=2 => PASSAGE_WEIGHT,
            3 => EDGE_WEIGHT,
            _ => OPEN_WEIGHT,
        }
    }
}

/// Whether obstacles shut the cell off from the snake, as only those of a FEN can.
pub fn is_sealed_off(position: &Position, cell: Cell) -> bool {
    let is_open = |next, _| !position.obstacles().contains(next);
    FloodFill::new(position, Some(cell), is_open).steps_to(cell).is_none()
}

/// The neighbour of the head that is nearest to an obstacle, whatever lies on it.
pub fn towards_obstacle(position: &Position) -> Option<Cell> {
    let grid = position.grid;
    let obstacles = grid.cells().filter(|&cell| position.obstacles().contains(cell));
    let nearest = obstacles.min_by_key(|&cell| grid.distance(position.head(), cell))?;
    grid.neighbours(position.head()).min_by_key(|&cell| grid.distance(cell, nearest))
}
