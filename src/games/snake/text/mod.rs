//! Snake as text: FEN, moves, and the picture.

mod config;
mod diagram;
pub mod fen;
mod notation;
mod picture;

use super::rules::game::Snake;
use super::rules::grid::Direction;
use crate::model::svg::Svg;
use crate::model::{DisplayOptions, ErrorCode, Game, GameText, Label, Quoted};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error(
        "{0} is not a move: expected u, d, l, r, up, down, left, right or a run such as \"uurrd\""
    )]
    NotAMove(Quoted),
    #[error(transparent)]
    Fen(#[from] fen::FenError),
}

impl TextError {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::NotAMove(_) => ErrorCode::Syntax,
            Self::Fen(_) => ErrorCode::BadPosition,
        }
    }
}

impl GameText for Snake {
    /// `None` keeps the heading.
    type Written = Option<Direction>;
    type Error = TextError;

    fn parse_moves(
        words: &[impl AsRef<str>],
        moves: &mut Vec<Option<Direction>>,
    ) -> Result<(), TextError> {
        if words.is_empty() {
            moves.push(None);
        }
        for word in words.iter().map(AsRef::as_ref) {
            notation::read_word(word, moves)
                .ok_or_else(|| TextError::NotAMove(Quoted::new(word)))?;
        }
        Ok(())
    }

    fn resolve(&self, written: &Option<Direction>) -> Result<Direction, TextError> {
        Ok(written.unwrap_or(self.position().heading))
    }

    fn fen(&self) -> String {
        fen::write(self.state())
    }

    fn set_up(&self, text: &str) -> Result<Self, TextError> {
        Ok(self.with_state(fen::read(&self.config(), text)?))
    }

    fn picture(&self, look: &DisplayOptions, _: &[Label]) -> Vec<String> {
        picture::draw(self.position(), self.state().crash.is_some(), look)
    }

    fn diagram(&self, _look: &DisplayOptions, _: &[Label]) -> Svg {
        diagram::draw(self.position(), self.state().crash.is_some())
    }
}
