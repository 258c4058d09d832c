//! Drawing the board of a game for two.

mod gomoku;
mod lattice;
mod marks;
pub mod points;
mod xiangqi;

use ratatui::layout::Size;
use ratatui::style::Style;

use super::canvas::Canvas;
use crate::games::View;
use crate::model::{GameKind, Side};
pub use lattice::Lattice;
pub use marks::{Appearance, Marks};

/// The ways to lay a board out, roomiest first.
pub fn lattices(view: &View) -> impl Iterator<Item = Lattice> + use<> {
    let pitches = match view {
        View::Xiangqi(_) => xiangqi::PITCHES,
        _ => gomoku::PITCHES,
    };
    let size = view.size();
    let points = Size::new(size.width as u16, size.height as u16);
    pitches.iter().map(move |&pitch| Lattice { points, pitch, ..Lattice::default() })
}

pub fn draw(canvas: &mut Canvas, lattice: &Lattice, view: &View, marks: &Marks, look: Appearance) {
    match view {
        View::Gomoku(view) => gomoku::draw(canvas, lattice, view, marks, look),
        View::Xiangqi(view) => xiangqi::draw(canvas, lattice, view, marks, look),
        View::Snake(_) => {}
    }
}

/// A stone or a general, to stand for a side.
pub fn token(game: GameKind, side: Side, look: Appearance, has_colour: bool) -> (String, Style) {
    match game {
        GameKind::Xiangqi => xiangqi::token(side, look, has_colour),
        _ => gomoku::token(side, has_colour),
    }
}
