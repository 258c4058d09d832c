//! Gomoku's stones and marks.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::lattice::Lattice;
use super::marks::{Appearance, Marks};
use crate::client::tui::canvas::{BOLD, Canvas, PLAIN, bold_ink, ink, tone};
use crate::games::gomoku::{Move, Point, View};
use crate::model::{Cell, Side};

pub const PITCHES: &[Size] = &[Size::new(4, 2), Size::new(3, 1), Size::new(2, 1)];

const STONES: [u8; 2] = [tone::BLACK, tone::WHITE];
/// Each side's stone where there is no colour, and the same in a winning line.
const GLYPHS: [&str; 2] = ["●", "○"];
const WINNING_GLYPHS: [&str; 2] = ["◆", "◇"];
const LAST_NUMBERS: [u8; 2] = [tone::GOLD, tone::RED];
/// Numbered stones side by side differ a little, or they would run together.
const SHADES: [[u8; 2]; 2] = [[tone::BLACK, 236], [tone::WHITE, 254]];
const WINNERS: u8 = 34;

struct Stone {
    cell: Cell,
    side: Side,
    number: Option<usize>,
    is_last: bool,
    is_winner: bool,
}

/// The columns that something on a point takes.
type Span = std::ops::Range<u16>;

pub fn token(side: Side, has_colour: bool) -> (String, Style) {
    if has_colour {
        (" ● ".into(), ink(STONES[side.index()], tone::WOOD))
    } else {
        (format!(" {} ", GLYPHS[side.index()]), BOLD)
    }
}

pub fn draw(canvas: &mut Canvas, lattice: &Lattice, view: &View, marks: &Marks, look: Appearance) {
    lattice.draw(canvas);
    lattice.label_ranks(canvas, 1);
    lattice.label_files(canvas);
    if !canvas.has_colour {
        // Stones would be lost among lines of their own colour.
        let (left, top) = lattice.place(0, 0);
        let (right, bottom) = lattice.far_corner();
        canvas.fill(Rect::new(left, top, right - left + 1, bottom - top + 1), " ", PLAIN);
        for cell in view.cells.size.cells() {
            lattice.put(canvas, cell, "·", PLAIN);
        }
    }
    lattice.put_signs(canvas, &marks.signs);
    for &cell in view.forbidden.iter().flatten() {
        lattice.put(canvas, cell, "×", bold_ink(tone::RED, tone::WOOD));
    }
    for &cell in view.opening.iter().flat_map(|opening| &opening.offers) {
        lattice.put(canvas, cell, "+", bold_ink(tone::WHITE, tone::TARGET));
    }
    for (letter, cells) in marks.lines.iter().rev() {
        for &cell in cells {
            lattice.put(canvas, cell, letter, bold_ink(tone::WHITE, tone::HINT));
        }
    }
    for &cell in &marks.hint {
        lattice.put(canvas, cell, "?", bold_ink(tone::WHITE, tone::HINT));
    }
    let mut under_cursor = None;
    for stone in stones(view, marks, look) {
        let span = draw_stone(canvas, lattice, &stone);
        if Some(stone.cell) == marks.cursor {
            under_cursor = Some(span);
        }
    }
    if let Some(cursor) = marks.cursor {
        let (x, y) = lattice.locate(cursor);
        canvas.tint_wood(x, y);
        let span = under_cursor.unwrap_or(x..x + 1);
        flank(canvas, &span, y, ["[", "]"], bold_ink(tone::CURSOR, tone::SKY));
    }
}

fn stones(view: &View, marks: &Marks, look: Appearance) -> Vec<Stone> {
    let last = view.last.and_then(Move::point).map(Point::cell);
    let mut stones = Vec::new();
    for cell in view.cells.size.cells() {
        let Some(side) = view.cells.at(cell).owner() else { continue };
        let index = marks.played.iter().position(|&played| played == Some(cell));
        stones.push(Stone {
            cell,
            side,
            number: index.filter(|_| !look.hides_numbers).map(|index| index + 1),
            is_last: last == Some(cell),
            is_winner: marks.winners.contains(&cell),
        });
    }
    stones
}

fn draw_stone(canvas: &mut Canvas, lattice: &Lattice, stone: &Stone) -> Span {
    let (x, y) = lattice.locate(stone.cell);
    let side = stone.side.index();
    let pitch = usize::from(lattice.pitch.width);
    let digits =
        stone.number.map(|number| number.to_string()).filter(|digits| digits.len() <= pitch);
    let (start, face, style) = match digits {
        Some(digits) if pitch > 3 || digits.len() > 2 => {
            (x - 1, format!("{digits:^3}"), numbered(stone, canvas.has_colour))
        }
        Some(digits) => (x, format!("{digits:<2}"), numbered(stone, canvas.has_colour)),
        None if canvas.has_colour => {
            let ground = if stone.is_winner { WINNERS } else { tone::WOOD };
            (x, "●".into(), ink(STONES[side], ground))
        }
        None if stone.is_winner => (x, WINNING_GLYPHS[side].into(), BOLD),
        None => (x, GLYPHS[side].into(), BOLD),
    };
    let span = start..canvas.put(start, y, &face, style);
    let has_gaps = span.len() < pitch;
    let is_numbered = span.len() > 1;
    if has_gaps && stone.is_winner && is_numbered && !canvas.has_colour {
        flank(canvas, &span, y, ["*", "*"], BOLD);
    } else if has_gaps && stone.is_last && !(is_numbered && canvas.has_colour) {
        flank(canvas, &span, y, ["(", ")"], bold_ink(tone::RED, tone::WOOD));
    }
    span
}

fn numbered(stone: &Stone, has_colour: bool) -> Style {
    let side = stone.side.index();
    let parity = usize::from((stone.cell.row + stone.cell.col) % 2);
    let shade = SHADES[side][parity];
    if !has_colour {
        let style = if stone.side == Side::First { BOLD.reversed() } else { BOLD };
        if stone.is_winner || stone.is_last { style.underlined() } else { style }
    } else if stone.is_winner {
        bold_ink(STONES[side], WINNERS)
    } else if stone.is_last {
        bold_ink(LAST_NUMBERS[side], shade).underlined()
    } else {
        ink(STONES[(!stone.side).index()], shade)
    }
}

fn flank(canvas: &mut Canvas, span: &Span, y: u16, [left, right]: [&str; 2], style: Style) {
    canvas.put(span.start - 1, y, left, style);
    canvas.put(span.end, y, right, style);
}
