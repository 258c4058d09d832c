//! Xiangqi as text: FEN, the notations, and the picture.

mod config;
mod diagram;
pub mod fen;
pub mod notation;
mod picture;

use self::fen::FenError;
use self::notation::{Mismatch, NotationError, Written, file_label, file_number};
use super::rules::game::{Setup, Xiangqi};
use super::rules::piece::Piece;
use super::rules::placement::{self, PlacementError};
use super::rules::square::{Move, Square};
use crate::model::svg::Svg;
use crate::model::{Cell, DisplayOptions, ErrorCode, Game, GameText, Label, Notation, Side};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Fen(#[from] FenError),
}

impl TextError {
    /// The message, with points named as a board that is labelled for `notation` has them.
    pub fn in_notation(&self, notation: Notation) -> String {
        match self {
            _ if notation != Notation::Chinese => self.to_string(),
            // Such a board has no letters to find the move by, so only the reason is given.
            Self::Notation(NotationError::Illegal(illegal)) => {
                illegal.why(|square| chinese_point(square, illegal.side))
            }
            Self::Notation(NotationError::Mismatch(text, Mismatch::Illegal(illegal))) => {
                format!("{text}: {}", illegal.why(|square| chinese_point(square, illegal.side)))
            }
            Self::Fen(FenError::Placement(PlacementError::Unreachable(piece, square))) => {
                format!("{piece} can never reach {}", chinese_point(*square, piece.side))
            }
            _ => self.to_string(),
        }
    }

    /// The legal moves that an ambiguous text could mean.
    pub fn candidates(&self) -> impl Iterator<Item = Move> {
        let moves = match self {
            Self::Notation(NotationError::Mismatch(_, Mismatch::Ambiguous(moves))) => &moves[..],
            _ => &[],
        };
        moves.iter().map(|&(mv, _)| mv)
    }

    /// Whether it refuses a position that the free rule would hold.
    pub fn is_unreachable_position(&self) -> bool {
        matches!(self, Self::Fen(FenError::Placement(error)) if !matches!(error, PlacementError::Shared(_)))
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

/// A point as a board that is labelled for Chinese notation has it for `side`.
pub fn chinese_point(square: Square, side: Side) -> String {
    format!("file {}, rank {}", file_label(file_number(square, side), side), square.rank())
}

impl Xiangqi {
    /// As `set_up`, for a position that is given as its pieces.
    pub(crate) fn set_up_pieces(
        &self,
        pieces: impl IntoIterator<Item = (Square, Piece)>,
        turn: Side,
    ) -> Result<Self, TextError> {
        let position =
            placement::arrange(pieces, turn, self.config().rule).map_err(FenError::from)?;
        Ok(self.with_setup(Setup::new(position)))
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

    /// Also `row,col`, as `state` gives the points of labels.
    fn read_cell(&self, word: &str) -> Option<Result<Cell, TextError>> {
        let mut cells = (0..Square::COUNT).map(|index| Square::from_index(index).cell());
        if let Some(cell) = cells.find(|cell| word.contains(',') && cell.to_string() == word) {
            return Some(Ok(cell));
        }
        Some(notation::read_square(word).map(Square::cell).map_err(Into::into))
    }

    fn write_cell(cell: Cell) -> String {
        Square::of_cell(cell).to_string()
    }

    fn fen(&self) -> String {
        fen::write(self.setup())
    }

    fn set_up(&self, text: &str) -> Result<Self, TextError> {
        Ok(self.with_setup(fen::read(text, self.position().rule())?))
    }

    fn picture(&self, look: &DisplayOptions, labels: &[Label]) -> Vec<String> {
        picture::draw(self.position(), self.last().map(|played| played.mv), look, labels)
    }

    fn diagram(&self, look: &DisplayOptions, labels: &[Label]) -> Svg {
        diagram::draw(self.position(), self.last().map(|played| played.mv), look, labels)
    }
}
