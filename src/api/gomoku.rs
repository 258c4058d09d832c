//! Gomoku and Renju, on any board and with any win length.

use std::fmt;

use super::game::{Game, refusal};
pub use crate::games::gomoku::{Config, Foul, Gomoku, Move, Opening, Point, Rule};
use crate::model::Side;
use crate::protocol::Error;

/// The side of the first stone.
pub const BLACK: Side = Side::First;
/// The side of the second stone.
pub const WHITE: Side = Side::Second;

impl Game for Gomoku {
    type Move = Move;
    type Config = Config;
}

impl Config {
    /// The game at its start, or why no game can have this config.
    ///
    /// ```
    /// # use boardline::gomoku::{Config, Rule};
    /// let error = Config { win: 6, ..Config::of_rule(Rule::Renju) }.start().unwrap_err();
    /// assert_eq!(error.to_string(), r#"win "6": expected 5 with rule=renju"#);
    /// ```
    pub fn start(self) -> Result<Gomoku, Error> {
        Game::new(self)
    }
}

impl Gomoku {
    /// A game with the same config and no history, with these stones.
    ///
    /// ```
    /// # use boardline::gomoku::{BLACK, Gomoku, Point, WHITE};
    /// let point = Point::at(7, 7).unwrap();
    /// let game = Gomoku::default().with_stones([(point, BLACK)], WHITE)?;
    /// assert_eq!(game.stone_at(point), Some(BLACK));
    /// # Ok::<(), boardline::Error>(())
    /// ```
    pub fn with_stones(
        &self,
        stones: impl IntoIterator<Item = (Point, Side)>,
        turn: Side,
    ) -> Result<Self, Error> {
        self.set_up_stones(stones, turn).map_err(refusal)
    }

    /// Whose stone is on a point; `None` if it is empty or off the board.
    pub fn stone_at(&self, point: Point) -> Option<Side> {
        self.board.at(point).owner()
    }

    /// Every stone, in reading order.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Side)> {
        self.board.stones()
    }

    /// Why Black may not play on an empty point, whoever is to move. Only Renju has fouls.
    ///
    /// ```
    /// # use boardline::gomoku::{BLACK, Config, Foul, Point, Rule};
    /// let at = |row, col| Point::at(row, col).unwrap();
    /// let stones = [at(7, 5), at(7, 6), at(5, 7), at(6, 7)].map(|point| (point, BLACK));
    /// let game = Config::of_rule(Rule::Renju).start()?.with_stones(stones, BLACK)?;
    /// assert_eq!(game.foul_at(at(7, 7)), Some(Foul::DoubleThree));
    /// # Ok::<(), boardline::Error>(())
    /// ```
    pub fn foul_at(&self, point: Point) -> Option<Foul> {
        if self.board.is_empty(point) { self.board.foul(point, BLACK) } else { None }
    }

    /// The line that has won; empty if none has.
    pub fn winning_stones(&self) -> Vec<Point> {
        self.line.iter().flat_map(|line| line.points()).collect()
    }
}

impl fmt::Debug for Gomoku {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Gomoku").field("config", &self.config()).field("fen", &self.fen()).finish()
    }
}
