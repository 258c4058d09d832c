//! What a player sees, and the rules of one step. There is no seed here, so pilots cannot peek.

use std::collections::VecDeque;

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::cell_set::CellSet;
use super::grid::{Cell, Direction, Grid};
use crate::model::Cells;

/// Whether the head may enter the cell that the tail is leaving.
///
/// ```
/// use boardline::snake::{Config, Tail};
///
/// let game = Config { tail: Tail::Solid, ..Config::default() }.start()?;
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Tail {
    /// It may.
    Free,
    /// That is a crash.
    Solid,
}

/// What a fatal step runs into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    Wall,
    Body,
    Obstacle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[repr(u8)]
pub enum Content {
    Free = b'.',
    Head = b'H',
    Body = b'S',
    Apple = b'A',
    Obstacle = b'X',
}

impl Content {
    /// The character in `cells`.
    pub fn letter(self) -> char {
        char::from(self as u8)
    }
}

/// What it takes to undo a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Moved { vacated: Cell },
    Ate,
    Crashed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub grid: Grid,
    pub tail_rule: Tail,
    pub heading: Direction,
    pub food: Option<Cell>,
    /// Head first; never empty.
    body: VecDeque<Cell>,
    obstacles: CellSet,
    /// Neither body nor obstacle. The apple's cell is free.
    free: CellSet,
}

impl Position {
    /// A position that heads right and has no apple yet.
    pub fn new(grid: Grid, tail_rule: Tail, body: Vec<Cell>, obstacles: CellSet) -> Self {
        let mut free = CellSet::new(grid.area());
        for cell in grid.cells().filter(|&cell| !obstacles.contains(cell)) {
            free.insert(cell);
        }
        for &cell in &body {
            free.remove(cell);
        }
        let heading = Direction::Right;
        Self { grid, tail_rule, heading, food: None, body: body.into(), obstacles, free }
    }

    /// Becomes as `new` would make it with another body, in the memory that it has.
    pub fn replace_body(&mut self, body: impl Iterator<Item = Cell>) {
        for cell in self.body.drain(..) {
            self.free.insert(cell);
        }
        for cell in body {
            self.body.push_back(cell);
            self.free.remove(cell);
        }
        self.heading = Direction::Right;
        self.food = None;
    }

    pub fn body(&self) -> &VecDeque<Cell> {
        &self.body
    }

    pub fn length(&self) -> usize {
        self.body.len()
    }

    pub fn head(&self) -> Cell {
        self.body[0]
    }

    pub fn tail(&self) -> Cell {
        self.body[self.body.len() - 1]
    }

    pub fn obstacles(&self) -> &CellSet {
        &self.obstacles
    }

    pub fn free(&self) -> &CellSet {
        &self.free
    }

    pub fn content(&self, cell: Cell) -> Content {
        if self.food == Some(cell) {
            Content::Apple
        } else if self.free.contains(cell) {
            Content::Free
        } else if self.obstacles.contains(cell) {
            Content::Obstacle
        } else if cell == self.head() {
            Content::Head
        } else {
            Content::Body
        }
    }

    /// The `content` of every cell.
    pub fn cells(&self) -> Cells<Content> {
        let mut cells = Cells::filled(self.grid.size(), Content::Free);
        self.visit_taken(|cell, content| cells.set(cell.into(), content));
        cells
    }

    /// Visits the cells that are not `Free`, which are few. The head comes as body first.
    #[inline]
    pub fn visit_taken(&self, mut visit: impl FnMut(Cell, Content)) {
        if self.obstacles.len() > 0 {
            for cell in self.obstacles.members() {
                visit(cell, Content::Obstacle);
            }
        }
        for &cell in &self.body {
            visit(cell, Content::Body);
        }
        visit(self.head(), Content::Head);
        if let Some(food) = self.food {
            visit(food, Content::Apple);
        }
    }

    /// The cell that a step takes the head to, or what it runs into.
    #[inline(always)]
    pub fn target(&self, way: Direction) -> Result<Cell, Crash> {
        let cell = self.grid.step(self.head(), way).ok_or(Crash::Wall)?;
        if self.is_open(cell) {
            Ok(cell)
        } else if self.obstacles.contains(cell) {
            Err(Crash::Obstacle)
        } else {
            Err(Crash::Body)
        }
    }

    /// Whether the head may enter a cell.
    #[inline(always)]
    fn is_open(&self, cell: Cell) -> bool {
        self.free.contains(cell) | (self.tail_rule == Tail::Free) & (cell == self.tail())
    }

    /// Whether a step has a `target`.
    #[inline(always)]
    pub fn is_safe(&self, way: Direction) -> bool {
        let (cell, is_past_wall) = self.grid.step_round(self.head(), way);
        !is_past_wall & self.is_open(cell)
    }

    /// The steps that survive, and where they lead.
    pub fn safe_steps(&self) -> impl Iterator<Item = (Direction, Cell)> {
        // Unrolled, the four steps share one division and need no jump on the direction.
        Direction::ALL
            .map(
                #[inline(always)]
                |way| Some((way, self.target(way).ok()?)),
            )
            .into_iter()
            .flatten()
    }

    /// Takes a step. An apple that is eaten is not replaced.
    pub fn advance(&mut self, way: Direction) -> Effect {
        self.heading = way;
        let Ok(cell) = self.target(way) else { return Effect::Crashed };
        let effect = if self.food.take_if(|food| *food == cell).is_some() {
            Effect::Ate
        } else {
            let vacated = self.tail();
            self.body.pop_back();
            self.free.insert(vacated);
            Effect::Moved { vacated }
        };
        self.body.push_front(cell);
        self.free.remove(cell);
        effect
    }

    /// Takes back the step that had this effect, and restores the `heading` from before it.
    pub fn retreat(&mut self, effect: Effect, heading: Direction) {
        self.heading = heading;
        if effect == Effect::Crashed {
            return;
        }
        let head = self.head();
        self.body.pop_front();
        self.free.insert(head);
        if let Effect::Moved { vacated } = effect {
            self.body.push_back(vacated);
            self.free.remove(vacated);
        } else {
            self.food = Some(head);
        }
    }
}
