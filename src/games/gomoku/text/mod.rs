//! Gomoku as text: FEN, moves, and the picture.

mod diagram;
pub mod fen;
pub mod notation;
mod picture;

use self::fen::FenError;
use self::notation::{NotationError, Written, WrittenPoint};
use super::rules::game::{Gomoku, Move, PassError};
use super::rules::point::Point;
use super::rules::renju::Foul;
use crate::model::svg::Svg;
use crate::model::{ErrorCode, Game, GameText, Look, Notation, Quoted, Side};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    Notation(#[from] NotationError),
    Occupied { text: Quoted, point: Point, owner: Side },
    Forbidden { text: Quoted, point: Point, foul: Foul },
    Pass(#[from] PassError),
    Fen(#[from] FenError),
}

impl TextError {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Notation(NotationError::Missing | NotationError::Malformed(_)) => {
                ErrorCode::Syntax
            }
            Self::Notation(_) => ErrorCode::OffBoard,
            Self::Occupied { .. } => ErrorCode::Occupied,
            Self::Forbidden { .. } => ErrorCode::Forbidden,
            Self::Pass(_) => ErrorCode::IllegalMove,
            Self::Fen(_) => ErrorCode::BadPosition,
        }
    }
}

impl Gomoku {
    fn resolve_point(&self, written: &WrittenPoint) -> Result<Point, TextError> {
        let point = written.locate(self.board.rules())?;
        if let Some(owner) = self.board.at(point).owner() {
            return Err(TextError::Occupied { text: written.quoted(), point, owner });
        }
        match self.board.foul(point, self.turn) {
            Some(foul) => Err(TextError::Forbidden { text: written.quoted(), point, foul }),
            None => Ok(point),
        }
    }
}

impl GameText for Gomoku {
    type Written = Written;
    type Error = TextError;

    fn parse_moves(words: &[impl AsRef<str>], moves: &mut Vec<Written>) -> Result<(), TextError> {
        Ok(notation::parse_moves(words, moves)?)
    }

    fn resolve(&self, written: &Written) -> Result<Move, TextError> {
        if matches!(written, Written::Pass) {
            self.check_pass()?;
        }
        self.resolve_recorded(written)
    }

    fn resolve_recorded(&self, written: &Written) -> Result<Move, TextError> {
        match written {
            Written::Stone(point) => self.resolve_point(point).map(Move::Stone),
            Written::Pass => Ok(Move::Pass),
        }
    }

    fn write_move(&self, mv: Move, notation: Notation) -> Option<String> {
        (notation == Notation::Algebraic).then(|| match mv {
            Move::Stone(point) => notation::algebraic(point, self.board.rules()),
            Move::Pass => mv.to_string(),
        })
    }

    /// The point itself, if it may be played.
    fn legal_at(&self, word: &str) -> Option<Result<Vec<Move>, TextError>> {
        let point = notation::read_point(word).and_then(|point| point.locate(self.board.rules()));
        let only =
            |point| self.legal_moves().into_iter().filter(move |&mv| mv == Move::Stone(point));
        Some(point.map(|point| only(point).collect()).map_err(TextError::from))
    }

    fn fen(&self) -> String {
        fen::write(&self.board, self.turn)
    }

    fn set_up(&self, text: &str) -> Result<Self, TextError> {
        let (board, turn, line) = fen::read(text, *self.board.rules())?;
        Ok(Self { board, turn, moves: Vec::new(), line })
    }

    fn picture(&self, look: &Look) -> Vec<String> {
        picture::draw(self, look)
    }

    fn diagram(&self, look: &Look) -> Svg {
        diagram::draw(self, look)
    }
}
