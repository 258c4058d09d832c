//! Xiangqi as text: FEN, the notations, and the picture.

mod config;
mod diagram;
pub mod fen;
pub mod notation;
mod picture;

use self::fen::FenError;
use self::notation::{Mismatch, NotationError, Written};
use super::rules::game::Xiangqi;
use super::rules::square::Move;
use crate::model::svg::Svg;
use crate::model::{ErrorCode, Game, GameText, Look, Notation};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    Notation(#[from] NotationError),
    Fen(#[from] FenError),
}

impl TextError {
    /// The legal moves that an ambiguous text could mean.
    pub fn candidates(&self) -> impl Iterator<Item = Move> {
        let moves = match self {
            Self::Notation(NotationError::Mismatch(_, Mismatch::Ambiguous(moves))) => &moves[..],
            _ => &[],
        };
        moves.iter().map(|&(mv, _)| mv)
    }

    pub fn code(&self) -> ErrorCode {
        use NotationError::{Illegal, Mismatch, Missing, NotAMove, NotAPoint, OffBoard};
        match self {
            Self::Notation(Missing | NotAMove(_) | NotAPoint(_)) => ErrorCode::Syntax,
            Self::Notation(OffBoard(_)) => ErrorCode::OffBoard,
            Self::Notation(Illegal(_) | Mismatch(..)) => ErrorCode::IllegalMove,
            Self::Fen(_) => ErrorCode::BadPosition,
        }
    }
}

impl GameText for Xiangqi {
    type Written = Written;
    type Error = TextError;

    fn parse_moves(words: &[impl AsRef<str>], moves: &mut Vec<Written>) -> Result<(), TextError> {
        if words.is_empty() {
            return Err(NotationError::Missing.into());
        }
        for word in words {
            moves.push(notation::read_move(word.as_ref())?);
        }
        Ok(())
    }

    fn resolve(&self, written: &Written) -> Result<Move, TextError> {
        Ok(notation::resolve(self.position(), written)?)
    }

    fn write_move(&self, mv: Move, notation: Notation) -> Option<String> {
        notation::write_move(self.position(), mv, notation)
    }

    fn legal_at(&self, word: &str) -> Option<Result<Vec<Move>, TextError>> {
        let from = |square| self.legal_moves().into_iter().filter(move |mv| mv.from() == square);
        Some(notation::read_square(word).map(|square| from(square).collect()).map_err(Into::into))
    }

    fn fen(&self) -> String {
        fen::write(self.setup())
    }

    fn set_up(&self, text: &str) -> Result<Self, TextError> {
        Ok(self.with_setup(fen::read(text, self.position().rule())?))
    }

    fn picture(&self, look: &Look) -> Vec<String> {
        picture::draw(self.position(), self.last().map(|played| played.mv), look)
    }

    fn diagram(&self, look: &Look) -> Svg {
        diagram::draw(self.position(), self.last().map(|played| played.mv), look)
    }
}
