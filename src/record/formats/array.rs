//! A Xiangqi start as XQF, CBR and DhtmlXQ give it: pieces on points, and no FEN.

use super::pgn::usual_fen;
use super::preorder::Step;
use crate::games::Xiangqi;
use crate::games::xiangqi::rules::position::Rule;
use crate::games::xiangqi::{Move, Piece, Square};
use crate::model::{Cells, GameText, NodeId, SettingValue, Side, Size};
use crate::record::error::Unfit;
use crate::record::transcript::Transcript;

const SIZE: Size = Size { width: 9, height: 10 };
/// The order in which XQF and DhtmlXQ list the pieces.
const ROSTER: &str = "RNBAKABNRCCPPPPPrnbakabnrccppppp";

/// The point of each piece of the roster, if it is on the board.
pub type Roster = [Option<Square>; ROSTER.len()];

pub struct Array(Vec<(Square, Piece)>);

impl Array {
    pub fn of_pieces(pieces: impl Iterator<Item = (Square, Piece)>) -> Self {
        Self(pieces.collect())
    }

    pub fn of_roster(roster: Roster) -> Self {
        let pieces = roster.into_iter().zip(ROSTER.chars());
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
    /// only without one does the side that the file has `stated`.
    pub fn start<'a>(&self, game: &mut Transcript<'a>, at: &'a str, stated: Side) {
        let first = game.tree.first_child(NodeId::ROOT).map(|id| game.written(id));
        let mover = self.0.iter().find(|(square, _)| {
            first.is_some_and(|written| written.starts_with(&square.to_string()))
        });
        let turn =
            if mover.map_or(stated, |(_, piece)| piece.side) == Side::First { 'w' } else { 'b' };
        let cells =
            Cells::from_fn(SIZE, |row, col| self.at(Square::new(col, SIZE.height - 1 - row)));
        let fen = format!("{} {turn} - - 0 1", cells.run_lengths(Piece::letter_or_dot));
        if fen != usual_fen(Side::First) {
            game.start = Some((at, fen));
        }
    }
}

/// The square of a column and a row, which count from Black's right-hand corner.
pub fn from_top(column: u8, row: u8) -> Option<Square> {
    Square::at(column.into(), SIZE.height as i32 - 1 - i32::from(row))
}

pub fn step(from: Option<Square>, to: Option<Square>) -> Step {
    from.zip(to).map_or(Step::OffBoard, |(from, to)| Step::Move(Move::new(from, to).to_string()))
}

/// The start's pieces, in the roster's order.
pub fn roster(start: &Xiangqi) -> Result<Roster, Unfit> {
    let position = start.position();
    if position.rule() != Rule::Standard {
        return Err(Unfit::Setting("rule", SettingValue::Choice(position.rule().into())));
    }
    // Each side's pieces are listed from its own right.
    let mut placed: Vec<_> = position.placed().collect();
    placed.sort_by_key(|(square, piece)| match piece.side {
        Side::First => SIZE.width - square.file(),
        Side::Second => square.file(),
    });
    let mut roster = Roster::default();
    for (square, piece) in placed {
        let mut slots = roster.iter_mut().zip(ROSTER.chars());
        let free = slots.find(|(slot, letter)| slot.is_none() && *letter == piece.letter());
        *free.ok_or(Unfit::SetUp)?.0 = Some(square);
    }
    Ok(roster)
}

pub fn is_unusual(start: &Xiangqi) -> bool {
    start.fen() != usual_fen(Side::First)
}

/// Whether the start has move counts that an array cannot hold.
pub fn has_counts(start: &Xiangqi) -> bool {
    !start.fen().ends_with(" 0 1")
}
