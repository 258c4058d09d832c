//! Snake, with apples and obstacles that a seed decides.

use super::game::Game;
pub use crate::games::snake::{Config, Difficulty, Direction, Pilot, Snake, Tail};
use crate::model::Cell;
use crate::protocol::Error;

impl Game for Snake {
    type Move = Direction;
    type Config = Config;
}

impl Config {
    /// The game at its start, or why no game can have this config.
    ///
    /// ```
    /// # use boardline::{ErrorCode, snake::Config};
    /// let error = Config { length: 99, ..Config::default() }.start().unwrap_err();
    /// assert_eq!(error.code(), ErrorCode::BadOption);
    /// ```
    pub fn start(self) -> Result<Snake, Error> {
        Snake::new(self)
    }
}

impl Snake {
    /// The snake's cells, head first. There is at least one.
    pub fn body(&self) -> impl Iterator<Item = Cell> {
        let position = self.position();
        position.body().iter().map(|&cell| position.grid.locate(cell))
    }

    /// `None` once the snake fills the board.
    pub fn apple(&self) -> Option<Cell> {
        Some(self.position().grid.locate(self.position().food?))
    }

    /// The blocked cells, in reading order.
    pub fn obstacles(&self) -> impl Iterator<Item = Cell> {
        let position = self.position();
        let blocked = position.grid.cells().filter(|&cell| position.obstacles().contains(cell));
        blocked.map(|cell| position.grid.locate(cell))
    }

    /// The way of the last step; right, at the start.
    pub fn heading(&self) -> Direction {
        self.position().heading
    }

    /// The steps taken.
    pub fn steps(&self) -> u64 {
        self.state().steps
    }

    /// Whether a step that way would run into nothing.
    ///
    /// ```
    /// # use boardline::snake::{Config, Direction};
    /// let game = Config { length: 3, ..Config::default() }.start()?;
    /// assert!(game.is_safe(Direction::Right) && !game.is_safe(Direction::Left));
    /// # Ok::<(), boardline::Error>(())
    /// ```
    pub fn is_safe(&self, way: Direction) -> bool {
        self.position().target(way).is_ok()
    }
}
