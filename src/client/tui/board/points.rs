//! From moves to the points that a person sees, and back.

pub use crate::client::spelling::{name, opening_step};
use crate::games::snake::Direction;
use crate::games::xiangqi::rules::square::RANKS;
use crate::games::xiangqi::{self, Kind, Piece, Square};
use crate::games::{AnyMove, View, gomoku};
use crate::model::{Cell, Side};

/// The points of a move; the last is where it lands.
pub fn of(mv: AnyMove) -> Vec<Cell> {
    match mv {
        AnyMove::Gomoku(mv) => mv.target().map(gomoku::Point::cell).into_iter().collect(),
        AnyMove::Xiangqi(mv) => vec![mv.from().cell(), mv.to().cell()],
        AnyMove::Snake(_) => Vec::new(),
    }
}

pub fn piece_move(from: Cell, to: Cell) -> AnyMove {
    let square = |cell: Cell| Square::new(cell.col.into(), RANKS - 1 - usize::from(cell.row));
    AnyMove::Xiangqi(xiangqi::Move::new(square(from), square(to)))
}

/// The point that an arrow leads to, on a board that may be turned round.
pub fn step(Cell { row, col }: Cell, way: Direction, is_flipped: bool, view: &View) -> Cell {
    let last = view.size().last_cell();
    match if is_flipped { way.opposite() } else { way } {
        Direction::Up => Cell { row: row.saturating_sub(1), col },
        Direction::Down => Cell { row: last.row.min(row + 1), col },
        Direction::Left => Cell { row, col: col.saturating_sub(1) },
        Direction::Right => Cell { row, col: last.col.min(col + 1) },
    }
}

/// Where each of a game's turns has landed, for the numbers on the stones.
pub fn landings(moves: &[AnyMove]) -> Vec<Option<Cell>> {
    moves.iter().filter(|mv| mv.takes_turn()).map(|&mv| of(mv).pop()).collect()
}

/// Where a side's cursor starts each turn, in a game whose pieces move.
pub fn home(view: &View, side: Side) -> Option<Cell> {
    let View::Xiangqi(view) = view else { return None };
    let general = Some(Piece { side, kind: Kind::General });
    view.cells.size.cells().find(|&cell| view.cells.at(cell) == general)
}
