//! Xiangqi, or Chinese chess.

use super::game::{Game, refusal};
pub use crate::games::xiangqi::{
    BLACK, Config, Handicap, Kind, Move, Piece, RED, Rule, Square, Xiangqi,
};
use crate::model::Side;
use crate::protocol::Error;

impl Game for Xiangqi {
    type Move = Move;
    type Config = Config;
}

impl Config {
    /// The game at its start.
    pub fn start(self) -> Result<Xiangqi, Error> {
        Xiangqi::new(self)
    }
}

impl Xiangqi {
    /// A standard game from a position. [`Game::with_fen`] is for other rules.
    ///
    /// ```
    /// # use boardline::xiangqi::Xiangqi;
    /// assert!(Xiangqi::from_fen("R3k4/9/9/9/9/9/9/9/9/3K5 b")?.is_in_check());
    /// # Ok::<(), boardline::Error>(())
    /// ```
    pub fn from_fen(fen: &str) -> Result<Self, Error> {
        Self::default().with_fen(fen)
    }

    /// A game with the same config and no history, with these pieces, if a game could reach them.
    ///
    /// ```
    /// # use boardline::xiangqi::{Kind, RED, Xiangqi};
    /// let game = Xiangqi::default();
    /// let no_cannons = game.pieces().filter(|(_, piece)| piece.kind != Kind::Cannon);
    /// assert_eq!(game.with_pieces(no_cannons, RED)?.pieces().count(), 28);
    /// # Ok::<(), boardline::Error>(())
    /// ```
    pub fn with_pieces(
        &self,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
        turn: Side,
    ) -> Result<Self, Error> {
        self.set_up_pieces(pieces, turn).map_err(refusal)
    }

    /// What stands on a point.
    ///
    /// ```
    /// # use boardline::xiangqi::{Square, Xiangqi};
    /// let corner = Square::at(0, 0).unwrap();
    /// assert_eq!(Xiangqi::default().piece_at(corner).unwrap().letter(), 'R');
    /// ```
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.position().piece_at(square)
    }

    /// Every piece, with its point.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.position().placed()
    }

    /// Whether the general of the side to move is attacked.
    pub fn is_in_check(&self) -> bool {
        self.position().is_in_check()
    }
}
