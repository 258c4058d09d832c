//! From moves to the points that a person sees, and back.

use crate::games::xiangqi::rules::square::RANKS;
use crate::games::xiangqi::{self, Kind, Piece, Square};
use crate::games::{AnyMove, View, gomoku};
use crate::model::{Cell, Side};

/// The points of a move; the last is where it lands.
pub fn of(mv: AnyMove) -> Vec<Cell> {
    match mv {
        AnyMove::Gomoku(mv) => mv.point().map(gomoku::Point::cell).into_iter().collect(),
        AnyMove::Xiangqi(mv) => vec![mv.from().cell(), mv.to().cell()],
        AnyMove::Snake(_) => Vec::new(),
    }
}

pub fn stone_on(cell: Cell) -> AnyMove {
    AnyMove::Gomoku(gomoku::Move::Stone(gomoku::Point::new(cell.row.into(), cell.col.into())))
}

pub fn piece_move(from: Cell, to: Cell) -> AnyMove {
    let square = |cell: Cell| Square::new(cell.col.into(), RANKS - 1 - usize::from(cell.row));
    AnyMove::Xiangqi(xiangqi::Move::new(square(from), square(to)))
}

/// Where a side's cursor starts each turn, in a game whose pieces move.
pub fn home(view: &View, side: Side) -> Option<Cell> {
    let View::Xiangqi(view) = view else { return None };
    let general = Some(Piece { side, kind: Kind::General });
    view.cells.size.cells().find(|&cell| view.cells.at(cell) == general)
}
