//! Values of whichever game is being played, for those who do not care which.

use std::fmt;

use super::{gomoku, snake, xiangqi};
use crate::model::{
    Cell, ConfigText, ErrorCode, GameKind, Notation, Pairs, Setting, SettingError, SettingValue,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnyConfig {
    Snake(snake::Config),
    Gomoku(gomoku::Config),
    Xiangqi(xiangqi::Config),
}

impl From<snake::Config> for AnyConfig {
    fn from(config: snake::Config) -> Self {
        Self::Snake(config)
    }
}

impl From<gomoku::Config> for AnyConfig {
    fn from(config: gomoku::Config) -> Self {
        Self::Gomoku(config)
    }
}

impl From<xiangqi::Config> for AnyConfig {
    fn from(config: xiangqi::Config) -> Self {
        Self::Xiangqi(config)
    }
}

impl AnyConfig {
    pub fn usual(kind: GameKind) -> Self {
        match kind {
            GameKind::Snake => Self::Snake(Default::default()),
            GameKind::Gomoku => Self::Gomoku(Default::default()),
            GameKind::Xiangqi => Self::Xiangqi(Default::default()),
        }
    }

    pub fn kind(self) -> GameKind {
        match self {
            Self::Snake(_) => GameKind::Snake,
            Self::Gomoku(_) => GameKind::Gomoku,
            Self::Xiangqi(_) => GameKind::Xiangqi,
        }
    }

    pub fn is_judged(self) -> bool {
        match self {
            Self::Snake(config) => config.is_judged(),
            Self::Gomoku(config) => config.is_judged(),
            Self::Xiangqi(config) => config.is_judged(),
        }
    }

    /// That of the game's chance; 0 if it has none.
    pub fn seed(self) -> u64 {
        if let Self::Snake(config) = self { config.seed } else { 0 }
    }

    pub fn keys(kind: GameKind) -> &'static [Setting] {
        match kind {
            GameKind::Snake => snake::Config::KEYS,
            GameKind::Gomoku => gomoku::Config::KEYS,
            GameKind::Xiangqi => xiangqi::Config::KEYS,
        }
    }

    pub fn read(kind: GameKind, pairs: &Pairs) -> Result<Self, SettingError> {
        Ok(match kind {
            GameKind::Snake => Self::Snake(ConfigText::read(pairs, None)?),
            GameKind::Gomoku => Self::Gomoku(ConfigText::read(pairs, None)?),
            GameKind::Xiangqi => Self::Xiangqi(ConfigText::read(pairs, None)?),
        })
    }

    pub fn list(self) -> Vec<(&'static str, SettingValue)> {
        match self {
            Self::Snake(config) => config.list(),
            Self::Gomoku(config) => config.list(),
            Self::Xiangqi(config) => config.list(),
        }
    }
}

/// It displays in the one form that replies use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnyMove {
    Snake(snake::Direction),
    Gomoku(gomoku::Move),
    Xiangqi(xiangqi::Move),
}

impl fmt::Display for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Snake(mv) => mv.fmt(f),
            Self::Gomoku(mv) => mv.fmt(f),
            Self::Xiangqi(mv) => mv.fmt(f),
        }
    }
}

/// All that it takes to draw a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum View {
    Snake(snake::View),
    Gomoku(gomoku::View),
    Xiangqi(xiangqi::View),
}

impl View {
    pub fn kind(&self) -> GameKind {
        match self {
            Self::Snake(_) => GameKind::Snake,
            Self::Gomoku(_) => GameKind::Gomoku,
            Self::Xiangqi(_) => GameKind::Xiangqi,
        }
    }
}

impl View {
    pub fn size(&self) -> crate::model::Size {
        match self {
            Self::Snake(view) => view.cells.size,
            Self::Gomoku(view) => view.cells.size,
            Self::Xiangqi(view) => view.cells.size,
        }
    }

    /// The side of the next piece to move or be placed.
    pub fn turn(&self) -> crate::model::Side {
        match self {
            Self::Snake(_) => crate::model::Side::First,
            Self::Gomoku(view) => view.turn,
            Self::Xiangqi(view) => view.turn,
        }
    }
}

/// What a move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// It left the board as it was.
    None,
    Step {
        head: Cell,
        food: Option<Cell>,
        score: u32,
        length: usize,
    },
    /// How many stones the board now has.
    Stone {
        number: usize,
    },
    Piece {
        captured: Option<xiangqi::Piece>,
        is_check: bool,
    },
}

/// Why a text is no move or position, or a move is not legal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GameError {
    #[error(transparent)]
    Snake(#[from] snake::TextError),
    #[error(transparent)]
    Gomoku(#[from] gomoku::TextError),
    #[error(transparent)]
    Xiangqi(#[from] xiangqi::TextError),
}

impl GameError {
    /// The message, with points named as a board that is labelled for `notation` has them.
    pub fn in_notation(&self, notation: Notation) -> String {
        match self {
            Self::Snake(error) => error.to_string(),
            Self::Gomoku(error) => error.in_notation(notation),
            Self::Xiangqi(error) => error.in_notation(notation),
        }
    }

    /// The legal moves that an ambiguous text could mean.
    pub fn candidates(&self) -> Vec<AnyMove> {
        match self {
            Self::Xiangqi(error) => error.candidates().map(AnyMove::Xiangqi).collect(),
            Self::Snake(_) | Self::Gomoku(_) => Vec::new(),
        }
    }

    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Snake(error) => error.code(),
            Self::Gomoku(error) => error.code(),
            Self::Xiangqi(error) => error.code(),
        }
    }
}
