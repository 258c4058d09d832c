//! Xiangqi's river, palaces, pieces and marks.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::lattice::Lattice;
use super::marks::{Appearance, Marks};
use crate::client::tui::canvas::{BOLD, Canvas, bold_ink, ink, tone};
use crate::games::xiangqi::text::notation::{file_label, file_number};
use crate::games::xiangqi::{Kind, Piece, Square, View};
use crate::model::{Cell, Notation, Side};

pub const PITCHES: &[Size] = &[Size::new(4, 2)];

/// The row above the river.
const BANK: u16 = 4;
/// The top row of each palace, and their left column.
const PALACE_TOPS: [u16; 2] = [0, 7];
const PALACE_LEFT: u16 = 3;
const IN_CHECK: u8 = 210;

/// How a piece stands out: by its ground, or where there is no colour by marks beside it.
struct Highlight {
    ground: u8,
    marks: Option<[&'static str; 2]>,
}

/// Two columns wide.
fn face(piece: Piece, look: Appearance) -> String {
    if look.shows_letters { format!("{} ", piece.letter()) } else { piece.glyph().into() }
}

fn piece_style(side: Side, ground: u8, has_colour: bool) -> Style {
    match (side, has_colour) {
        (Side::First, true) => bold_ink(tone::RED, ground),
        (Side::Second, true) => bold_ink(tone::BLACK, ground),
        (Side::First, false) => BOLD,
        (Side::Second, false) => BOLD.reversed(),
    }
}

pub fn token(piece: Piece, look: Appearance, has_colour: bool) -> (String, Style) {
    (format!(" {} ", face(piece, look)), piece_style(piece.side, tone::IVORY, has_colour))
}

pub fn draw(canvas: &mut Canvas, lattice: &Lattice, view: &View, marks: &Marks, look: Appearance) {
    lattice.draw(canvas);
    lattice.label_ranks(canvas, 0);
    if look.xiangqi_notation == Notation::Plain {
        lattice.label_files(canvas);
    } else {
        number_files(canvas, lattice, look.xiangqi_notation);
    }
    draw_ground(canvas, lattice, look);
    lattice.put_signs(canvas, &marks.signs);
    let origin = view.last.map(|mv| mv.from().cell());
    for cell in view.cells.size.cells() {
        if let Some(piece) = view.cells.at(cell) {
            let (x, y) = lattice.locate(cell);
            draw_piece(canvas, (x, y), piece, &highlight(view, marks, cell), look);
            // A piece hides its point, so the sign goes above its shoulder.
            if let Some((_, sign)) = marks.signs.iter().rfind(|(at, _)| *at == cell) {
                let (face, style) = sign.face(1);
                canvas.put(x + 2, y - 1, face, style);
            }
        } else if marks.targets.contains(&cell) {
            lattice.put(canvas, cell, "●", ink(tone::TARGET, tone::WOOD));
        } else if marks.hint.contains(&cell) {
            lattice.put(canvas, cell, "?", bold_ink(tone::WHITE, tone::HINT));
        } else if let Some((letter, _)) =
            marks.lines.iter().find(|(_, cells)| cells.last() == Some(&cell))
        {
            lattice.put(canvas, cell, letter, bold_ink(tone::WHITE, tone::HINT));
        } else if origin == Some(cell) && marks.signs.iter().all(|(at, _)| *at != cell) {
            lattice.put(canvas, cell, "○", bold_ink(tone::LABEL, tone::WOOD));
        }
    }
    if let Some(cursor) = marks.cursor {
        let (x, y) = lattice.locate(cursor);
        let width = if view.cells.at(cursor).is_some() { 2 } else { 1 };
        canvas.tint_wood(x, y);
        canvas.put(x - 1, y, "[", bold_ink(tone::CURSOR, tone::SKY));
        canvas.put(x + width, y, "]", bold_ink(tone::CURSOR, tone::SKY));
    }
}

/// Each side counts the files from its own right.
fn number_files(canvas: &mut Canvas, lattice: &Lattice, notation: Notation) {
    let near_side = if lattice.is_flipped { Side::Second } else { Side::First };
    let (_, top) = lattice.place(0, 0);
    let (_, bottom) = lattice.far_corner();
    for (side, y) in [(near_side, bottom + 1), (!near_side, top - 1)] {
        for col in 0..lattice.points.width {
            let (x, _) = lattice.locate(Cell { row: 0, col });
            let number = file_number(Square::new(col.into(), 0), side);
            let label = match notation {
                Notation::Chinese => file_label(number, side).to_string(),
                _ => number.to_string(),
            };
            canvas.put(x, y, &label, ink(tone::LABEL, tone::WOOD));
        }
    }
}

fn draw_ground(canvas: &mut Canvas, lattice: &Lattice, look: Appearance) {
    let grain = canvas.grain();
    for top in PALACE_TOPS {
        for (down, right, slant) in [(0, 0, "╲"), (0, 1, "╱"), (1, 0, "╱"), (1, 1, "╲")] {
            let (x, y) = lattice.place(top + down, PALACE_LEFT + right);
            canvas.put(x + 2, y + 1, slant, grain);
        }
    }
    let last_col = lattice.points.width - 1;
    for col in 1..last_col {
        let (x, y) = lattice.place(BANK, col);
        for (down, stroke) in (0..).zip(["┴", " ", "┬"]) {
            canvas.put(x, y + down, stroke, grain);
        }
    }
    let (left, y) = lattice.place(BANK, 0);
    let (right, _) = lattice.place(BANK, last_col);
    let river = Rect::new(left + 1, y + 1, right - left - 1, 1);
    let name = if look.shows_letters { "~  ~  ~  ~  ~  ~  ~" } else { "楚  河         漢  界" };
    canvas.centre(river, 0, name, ink(tone::LABEL, tone::WOOD));
}

fn highlight(view: &View, marks: &Marks, cell: Cell) -> Highlight {
    let general = Piece { side: view.turn, kind: Kind::General };
    let (ground, marks) = if marks.held == Some(cell) {
        (tone::SKY, Some(["<", ">"]))
    } else if marks.targets.contains(&cell) {
        (tone::MINT, Some(["*", "*"]))
    } else if marks.hint.contains(&cell)
        || marks.lines.first().is_some_and(|(_, best)| best.contains(&cell))
    {
        (tone::LILAC, Some(["?", "?"]))
    } else if view.is_check && view.cells.at(cell) == Some(general) {
        (IN_CHECK, Some(["!", "!"]))
    } else if view.last.is_some_and(|mv| mv.to().cell() == cell) {
        (tone::GOLD, Some(["(", ")"]))
    } else {
        (tone::IVORY, None)
    };
    Highlight { ground, marks }
}

fn draw_piece(
    canvas: &mut Canvas,
    (x, y): (u16, u16),
    piece: Piece,
    highlight: &Highlight,
    look: Appearance,
) {
    let style = piece_style(piece.side, highlight.ground, canvas.has_colour);
    canvas.put(x, y, &face(piece, look), style);
    let (rims, style) = if canvas.has_colour {
        (Some(["▐", "▌"]), ink(highlight.ground, tone::WOOD))
    } else {
        (highlight.marks, BOLD)
    };
    if let Some([left, right]) = rims {
        canvas.put(x - 1, y, left, style);
        canvas.put(x + 2, y, right, style);
    }
}
