//! A Xiangqi start as XQF, CBR and DhtmlXQ give it: pieces on points, and no FEN.

use super::pgn::usual_fen;
use super::preorder::Step;
use crate::games::Xiangqi;
use crate::games::xiangqi::rules::placement::arrange;
use crate::games::xiangqi::rules::position::Rule;
use crate::games::xiangqi::{Move, Piece, Square};
use crate::model::{GameText, NodeId, SettingValue, Side, Size};
use crate::records::error::Unfit;
use crate::records::transcript::Transcript;

const SIZE: Size = Size { width: 9, height: 10 };
/// The order in which XQF and DhtmlXQ list the pieces.
const ROSTER: &str = "RNBAKABNRCCPPPPPrnbakabnrccppppp";

/// The point of each piece of the piece list, if it is on the board.
pub type PieceList = [Option<Square>; ROSTER.len()];

pub struct Array(Vec<(Square, Piece)>);

impl Array {
    pub fn of_pieces(pieces: impl Iterator<Item = (Square, Piece)>) -> Self {
        Self(pieces.collect())
    }

    pub fn of_roster(piece_list: PieceList) -> Self {
        let pieces = piece_list.into_iter().zip(ROSTER.chars());
        Self::of_pieces(
            pieces.filter_map(|(square, letter)| square.zip(Piece::from_letter(letter))),
        )
    }

    pub fn usual() -> Self {
        Self::of_pieces(Xiangqi::default().position().placed())
    }

    fn at(&self, square: Square) -> Option<Piece> {
        self.0.iter().find(|(at, _)| *at == square).map(|&(_, piece)| piece)
    }

    /// Makes this the start of a game whose moves have been read. The first move tells who starts;
    /// only without one does the side that the file has `stated`, unless the other is in check.
    pub fn start<'a>(self, game: &mut Transcript<'a, Xiangqi>, at: &'a str, stated: Side) {
        let first = game.tree.first_child(NodeId::ROOT).and_then(|id| game.written(id).known);
        let can_arise = |turn| arrange(self.0.iter().copied(), turn, game.config.rule).is_ok();
        let turn = match first {
            Some(mv) => self.at(mv.from()).map_or(stated, |piece| piece.side),
            // Whoever draws a check or a mate seldom says whose turn it is.
            None if !can_arise(stated) && can_arise(!stated) => !stated,
            None => stated,
        };
        let usual = Self::usual().0;
        let is_usual = usual.len() == self.0.len() && usual.iter().all(|it| self.0.contains(it));
        if !is_usual || turn != Side::First {
            let set_up = move |game: &Xiangqi| game.set_up_pieces(self.0.iter().copied(), turn);
            game.start = Some((at, Box::new(set_up)));
        }
    }
}

/// The square of a column and a row, which count from Black's right-hand corner.
pub fn from_top(column: u8, row: u8) -> Option<Square> {
    Square::at(column.into(), SIZE.height as i32 - 1 - i32::from(row))
}

pub fn step(from: Option<Square>, to: Option<Square>) -> Step<Move> {
    from.zip(to).map_or(Step::OffBoard, |(from, to)| Step::Move(Move::new(from, to)))
}

/// The start's pieces, in the piece list's order.
pub fn piece_list(start: &Xiangqi) -> Result<PieceList, Unfit> {
    let position = start.position();
    if position.rule() == Rule::Capture {
        return Err(Unfit::Setting("rule", SettingValue::Choice(position.rule().into())));
    }
    // Each side's pieces are listed from its own right.
    let mut placed: Vec<_> = position.placed().collect();
    placed.sort_by_key(|(square, piece)| match piece.side {
        Side::First => SIZE.width - square.file(),
        Side::Second => square.file(),
    });
    let mut piece_list = PieceList::default();
    for (square, piece) in placed {
        let mut slots = piece_list.iter_mut().zip(ROSTER.chars());
        let free = slots.find(|(slot, letter)| slot.is_none() && *letter == piece.letter());
        *free.ok_or(Unfit::ExtraPieces)?.0 = Some(square);
    }
    Ok(piece_list)
}

pub fn is_unusual(start: &Xiangqi) -> bool {
    start.fen() != usual_fen(Side::First)
}

/// Whether the start has move counts that an array cannot hold.
pub fn has_counts(start: &Xiangqi) -> bool {
    !start.fen().ends_with(" 0 1")
}
