//! What is drawn on a board besides the position, and how.

use ratatui::style::Style;

use crate::client::tui::canvas::{bold_ink, tone};
use crate::model::{Cell, GameKind, Label, Notation};

/// Where the tree or the book goes next, or a label.
#[derive(Clone)]
pub enum Sign {
    Book,
    Tree,
    Label(Label),
}

impl Sign {
    /// What shows on an empty point that has so many columns.
    pub fn face(&self, columns: u16) -> (&str, Style) {
        match self {
            Self::Book => ("▫", bold_ink(tone::CURSOR, tone::WOOD)),
            Self::Tree => ("▪", bold_ink(tone::CURSOR, tone::WOOD)),
            Self::Label(label) => {
                let text = label.inset(columns.into(), &['●', '○', '◆', '◇', '×', '▪', '▫']);
                (text, bold_ink(tone::CURSOR, tone::IVORY))
            }
        }
    }
}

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
    /// A later one covers an earlier one.
    pub signs: Vec<(Cell, Sign)>,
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
