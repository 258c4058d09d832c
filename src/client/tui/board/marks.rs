//! What is drawn on a board besides the position, and how.

use crate::model::{Cell, GameKind, Notation};

#[derive(Default)]
pub struct Marks {
    /// `None` while no move can be made.
    pub cursor: Option<Cell>,
    /// The piece that has been picked up, and where it can go.
    pub held: Option<Cell>,
    pub targets: Vec<Cell>,
    /// The points of the move that the engine suggests.
    pub hint: Vec<Cell>,
    /// The letter of each line of analysis, and the points of its first move.
    pub lines: Vec<(&'static str, Vec<Cell>)>,
    /// Where each move so far has landed, for the numbers on the stones.
    pub played: Vec<Option<Cell>>,
    /// The stones that have won.
    pub winners: Vec<Cell>,
}

#[derive(Clone, Copy, Default)]
pub struct Appearance {
    pub is_flipped: bool,
    /// Gomoku's stones without their numbers.
    pub hides_numbers: bool,
    /// Xiangqi's pieces as letters.
    pub shows_letters: bool,
    pub xiangqi_notation: Notation,
}

impl Appearance {
    pub fn notation(self, game: GameKind) -> Notation {
        match game {
            GameKind::Xiangqi => self.xiangqi_notation,
            GameKind::Gomoku => Notation::Algebraic,
            GameKind::Snake => Notation::Plain,
        }
    }

    pub fn change_notation(&mut self) {
        self.xiangqi_notation = match self.xiangqi_notation {
            Notation::Plain => Notation::Wxf,
            Notation::Wxf => Notation::Chinese,
            Notation::Chinese | Notation::Algebraic => Notation::Plain,
        };
    }
}
