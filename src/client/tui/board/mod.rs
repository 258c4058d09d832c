//! Drawing the board of a game for two.

mod gomoku;
mod hand;
mod lattice;
mod marks;
pub mod points;
mod xiangqi;

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::canvas::Canvas;
use crate::games::View;
use crate::games::xiangqi::Piece;
use crate::model::GameKind;
pub use hand::Hand;
pub use lattice::Lattice;
pub use marks::{Appearance, Marks, Sign};

/// The ways to lay a board out, roomiest first.
fn lattices(view: &View) -> impl Iterator<Item = Lattice> + use<> {
    let pitches = match view {
        View::Xiangqi(_) => xiangqi::PITCHES,
        _ => gomoku::PITCHES,
    };
    let size = view.size();
    let points = Size::new(size.width as u16, size.height as u16);
    pitches.iter().map(move |&pitch| Lattice { points, pitch, ..Lattice::default() })
}

/// The sizes that a board can be drawn at, roomiest first.
pub fn sizes(view: &View) -> impl Iterator<Item = Size> + use<> {
    lattices(view).map(|lattice| lattice.area().as_size())
}

/// Draws a board in an area of one of its sizes, and says where its points are.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    view: &View,
    marks: &Marks,
    look: Appearance,
) -> Lattice {
    let Some(lattice) = lattices(view).find(|lattice| lattice.area().as_size() == area.as_size())
    else {
        return Lattice::default();
    };
    let lattice = Lattice { corner: area.as_position(), is_flipped: look.is_flipped, ..lattice };
    match view {
        View::Gomoku(view) => gomoku::draw(canvas, &lattice, view, marks, look),
        View::Xiangqi(view) => xiangqi::draw(canvas, &lattice, view, marks, look),
        View::Snake(_) => {}
    }
    lattice
}

/// A piece off the board. In Gomoku it is a stone of the piece's side.
pub fn token(game: GameKind, piece: Piece, look: Appearance, has_colour: bool) -> (String, Style) {
    match game {
        GameKind::Xiangqi => xiangqi::token(piece, look, has_colour),
        _ => gomoku::token(piece.side, has_colour),
    }
}
