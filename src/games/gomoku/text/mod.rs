//! Gomoku as text: FEN, moves, and the picture.

mod config;
mod diagram;
pub mod fen;
pub mod notation;
pub mod opening;
mod picture;

use self::fen::FenError;
use self::notation::{NotationError, Written, WrittenPoint};
use super::rules::board::{Board, PassError};
use super::rules::game::{Gomoku, Move};
use super::rules::opening::Opening;
use super::rules::point::Point;
use super::rules::renju::Foul;
use super::rules::stage::OpeningViolation;
use super::rules::variant::Rules;
use crate::model::svg::Svg;
use crate::model::{
    Cell, DisplayOptions, ErrorCode, Game, GameText, Label, Notation, Quoted, Side,
};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error("{text} already has a {} stone: pick an empty point", opening::colour(*.owner).to_lowercase())]
    Occupied { text: Quoted, point: Point, owner: Side },
    #[error("{text} is forbidden for Black: {foul}")]
    Forbidden { text: Quoted, point: Point, foul: Foul },
    #[error(transparent)]
    Pass(#[from] PassError),
    /// The rules are there to name points as the board labels them.
    #[error("{}", opening::refusal(*.opening, .violation, .rules, Notation::Plain))]
    Opening { opening: Opening, violation: OpeningViolation, rules: Rules },
    #[error(transparent)]
    Fen(#[from] FenError),
}

impl TextError {
    /// The message, with points named as a board that is labelled for `notation` has them.
    pub fn in_notation(&self, notation: Notation) -> String {
        match self {
            Self::Opening { opening, violation, rules } => {
                opening::refusal(*opening, violation, rules, notation)
            }
            _ => self.to_string(),
        }
    }

    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Notation(
                NotationError::Missing
                | NotationError::Malformed(_)
                | NotationError::MalformedDecision(_),
            ) => ErrorCode::Syntax,
            Self::Notation(_) => ErrorCode::OffBoard,
            Self::Occupied { .. } => ErrorCode::Occupied,
            Self::Forbidden { .. } => ErrorCode::Forbidden,
            Self::Pass(_) | Self::Opening { .. } => ErrorCode::IllegalMove,
            Self::Fen(_) => ErrorCode::BadPosition,
        }
    }
}

/// The point, if it is on the board and empty.
fn empty_point(board: &Board, written: &WrittenPoint) -> Result<Point, TextError> {
    let point = written.locate(board.rules())?;
    match board.at(point).owner() {
        Some(owner) => Err(TextError::Occupied { text: written.quoted(), point, owner }),
        None => Ok(point),
    }
}

impl Gomoku {
    /// As `set_up`, for a position that is given as its stones.
    pub(crate) fn set_up_stones(
        &self,
        stones: impl IntoIterator<Item = (Point, Side)>,
        turn: Side,
    ) -> Result<Self, TextError> {
        let mut board = Board::new(*self.board.rules());
        for (point, side) in stones {
            board.put(empty_point(&board, &point.into())?, side);
        }
        let line = fen::winning_line(&board, turn)?;
        Ok(Self::at(board, turn, line, self.opening))
    }

    fn resolve_point(&self, written: &WrittenPoint) -> Result<Point, TextError> {
        let point = empty_point(&self.board, written)?;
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
        let mv = self.resolve_recorded(written)?;
        if mv == Move::Pass {
            self.board.check_pass()?;
        }
        Ok(mv)
    }

    fn resolve_recorded(&self, written: &Written) -> Result<Move, TextError> {
        let mv = match written {
            Written::At(point, make) => make(self.resolve_point(point)?),
            Written::Plain(mv) => *mv,
        };
        let rules = *self.board.rules();
        let refusal = |violation| TextError::Opening { opening: self.opening, violation, rules };
        self.check_opening(mv).map(|()| mv).map_err(refusal)
    }

    fn resolve_foul(&self, written: &Written) -> Option<Move> {
        match self.resolve_recorded(written) {
            Err(TextError::Forbidden { point, .. }) if self.stage.is_over() => {
                Some(Move::Foul(point))
            }
            _ => None,
        }
    }

    fn write_move(&self, mv: Move, notation: Notation) -> Option<String> {
        if notation != Notation::Algebraic {
            return None;
        }
        Some(match mv.target() {
            Some(point) => mv.prefix().to_owned() + &notation::algebraic(point, self.board.rules()),
            None => mv.to_string(),
        })
    }

    /// The stone, offer or pick on the point, if one may be played.
    fn legal_at(&self, word: &str) -> Option<Result<Vec<Move>, TextError>> {
        let point = notation::read_point(word).and_then(|point| point.locate(self.board.rules()));
        let only =
            |point| self.legal_moves().into_iter().filter(move |mv| mv.target() == Some(point));
        Some(point.map(|point| only(point).collect()).map_err(TextError::from))
    }

    fn read_cell(&self, word: &str) -> Option<Result<Cell, TextError>> {
        let point = notation::read_point(word).and_then(|point| point.locate(self.board.rules()));
        Some(point.map(Point::cell).map_err(TextError::from))
    }

    fn fen(&self) -> String {
        fen::write(&self.board.cells(), self.turn)
    }

    fn set_up(&self, text: &str) -> Result<Self, TextError> {
        let (board, turn, line) = fen::read(text, *self.board.rules())?;
        Ok(Self::at(board, turn, line, self.opening))
    }

    fn picture(&self, look: &DisplayOptions, labels: &[Label]) -> Vec<String> {
        picture::draw(self, look, labels)
    }

    fn diagram(&self, look: &DisplayOptions, labels: &[Label]) -> Svg {
        diagram::draw(self, look, labels)
    }
}
