//! What a game of Snake is started with.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::chance;
use super::grid::{Cell, Direction, Grid};
use super::position::{Position, Tail};
use crate::model::{self, Size};

/// The most that a JavaScript client can count exactly.
pub const MAX_STEPS: u64 = (1 << 53) - 1;

/// Who chooses the engine's steps.
///
/// ```
/// use boardline::snake::{Config, Pilot};
///
/// let game = Config { pilot: Pilot::Path, ..Config::default() }.start()?;
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Pilot {
    /// Heads for the apple, and looks one step ahead.
    Greedy,
    /// Takes a short way to the apple that keeps its tail within reach.
    Path,
    /// Plans to fill the board.
    Perfect,
}

/// The pace of a game in real time. It changes no rule.
///
/// ```
/// use boardline::snake::Difficulty;
///
/// assert_eq!(Difficulty::Normal.tick(0), 150);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Difficulty {
    /// 220 ms a step at first.
    Easy,
    /// 150 ms.
    Normal,
    /// 90 ms.
    Hard,
}

impl Difficulty {
    /// The score at which half of the speed-up has happened.
    const HALFWAY_SCORE: u64 = 30;

    /// Milliseconds a step. It falls towards two fifths of where it starts.
    pub fn tick(self, score: u32) -> u64 {
        let start = match self {
            Self::Easy => 220,
            Self::Normal => 150,
            Self::Hard => 90,
        };
        let score = u64::from(score);
        start - start * 3 / 5 * score / (score + Self::HALFWAY_SCORE)
    }
}

/// The board, the rules and the seed of a game. The default is a snake of one cell in the middle
/// of 8x8, between walls.
///
/// ```
/// use boardline::snake::Config;
///
/// let config = Config { size: 10.into(), length: 3, seed: 7, ..Config::default() };
/// assert_eq!(config.start()?.apple(), config.start()?.apple());
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// Sides of 2 to 256 cells.
    pub size: Size,
    /// The snake's cells at the start. They must fit in a row, from the head to the left.
    pub length: usize,
    /// Where the head starts; `None` for the middle. A game's own config always names the cell.
    pub head: Option<model::Cell>,
    /// The game stops after this many steps; 0 for never.
    pub limit: u64,
    /// Whether the edges join, in place of walls.
    pub wrap: bool,
    /// How many cells are blocked. The others stay connected.
    pub obstacles: usize,
    /// Whether the head may follow the tail closely.
    pub tail: Tail,
    /// The pace of a game in real time.
    pub difficulty: Difficulty,
    /// Who chooses the engine's steps.
    pub pilot: Pilot,
    /// Decides the apples and the obstacles.
    pub seed: u64,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            size: Size::square(8),
            length: 1,
            head: None,
            limit: 0,
            wrap: false,
            obstacles: 0,
            tail: Tail::Free,
            difficulty: Difficulty::Normal,
            pilot: Pilot::Perfect,
            seed: 0,
        }
    }
}

impl Config {
    /// The protocol's `preset=arcade`: a snake of three cells on 20x12, 500 steps, and the greedy
    /// pilot.
    pub fn arcade() -> Self {
        Self {
            size: Size { width: 20, height: 12 },
            length: 3,
            head: Some(model::Cell::new(5, 4)),
            limit: 500,
            pilot: Pilot::Greedy,
            ..Self::default()
        }
    }

    pub(crate) fn grid(&self) -> Grid {
        Grid { width: self.size.width, height: self.size.height, wrap: self.wrap }
    }

    pub(crate) fn head_cell(&self) -> model::Cell {
        self.head.unwrap_or(model::Cell::new(self.size.height / 2, self.size.width / 2))
    }

    /// The cells that a body may start on, from the head to the left.
    pub(crate) fn room_for_body(&self) -> impl Iterator<Item = Cell> {
        let grid = self.grid();
        let head = grid.cell(self.head_cell().row.into(), self.head_cell().col.into());
        std::iter::successors(Some(head), move |&cell| grid.step(cell, Direction::Left))
            .take(grid.width)
    }

    /// Head first.
    fn body(&self) -> Vec<Cell> {
        self.room_for_body().take(self.length).collect()
    }

    pub(crate) fn max_obstacles(&self) -> usize {
        let grid = self.grid();
        grid.area() - self.length - chance::doorways(grid, &self.body()).len()
    }

    pub(crate) fn start_position(&self) -> Position {
        let body = self.body();
        let obstacles = chance::obstacles(self.seed, self.grid(), &body, self.obstacles);
        let mut position = Position::new(self.grid(), self.tail, body, obstacles);
        position.food = chance::apple(self.seed, 0, position.free());
        position
    }
}
