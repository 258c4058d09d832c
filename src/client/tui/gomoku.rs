//! Gomoku's stones and marks.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{BOLD, Canvas, PLAIN, bold_ink, ink, tone};
use super::scene::Desk;
use super::state::{Cell, read_cell, read_cells};
use super::table::{Kind, Table};
use crate::client::prompt::phrases::list;

pub const KIND: Kind = Kind {
    name: "gomoku",
    sides: ["black", "white"],
    pitches: &[(4, 2), (3, 1), (2, 1)],
    first_rank: 1,
    notations: &["algebraic"],
    read_move: |mv| read_cell(mv).into_iter().collect(),
    home: |_, _| None,
    owner: None,
    draw,
    token: |side, _, has_colour| match has_colour {
        true => (" ● ".into(), ink(STONES[side], tone::WOOD)),
        false => (format!(" {} ", GLYPHS[side][0]), BOLD),
    },
    toggle: |desk| desk.hides_numbers = !desk.hides_numbers,
    advice: "Arrows move the cursor; space or a click places a stone.",
    own_keys: &[("space  click", "place a stone"), ("t", "numbers on the stones")],
};

const STONES: [u8; 2] = [tone::BLACK, tone::WHITE];
/// Each side's stone where there is no colour, and the same in a winning line.
const GLYPHS: [[&str; 2]; 2] = [["●", "◆"], ["○", "◇"]];
const LAST_NUMBERS: [u8; 2] = [tone::GOLD, tone::RED];
/// Numbered stones side by side differ a little, or they would run together.
const SHADES: [[u8; 2]; 2] = [[tone::BLACK, 236], [tone::WHITE, 254]];
const WINNERS: u8 = 34;

struct Stone {
    cell: Cell,
    side: usize,
    number: Option<usize>,
    is_last: bool,
    is_winner: bool,
}

/// The columns that something on a point takes: the first, and the one after the last.
type Span = (u16, u16);

fn draw(canvas: &mut Canvas, table: &Table, desk: &Desk) {
    let mark = |canvas: &mut Canvas, cell, text, style| {
        let (x, y) = table.lattice.locate(cell);
        canvas.put(x, y, text, style);
    };
    if !canvas.has_colour {
        // Stones would be lost among lines of their own colour.
        let (left, top) = table.lattice.place((0, 0));
        let (right, bottom) =
            table.lattice.place((table.state.height() - 1, table.state.width() - 1));
        canvas.fill(Rect::new(left, top, right - left + 1, bottom - top + 1), " ", PLAIN);
        table.state.cells().for_each(|cell| mark(canvas, cell, "·", PLAIN));
    }
    for cell in read_cells(&table.state.facts, "forbidden") {
        mark(canvas, cell, "×", bold_ink(tone::RED, tone::WOOD));
    }
    table.hint.iter().for_each(|&cell| mark(canvas, cell, "?", bold_ink(tone::WHITE, tone::HINT)));

    let (x, y) = table.lattice.locate(table.cursor);
    let mut under_cursor = (x, x + 1);
    for stone in stones(table, desk) {
        let span = draw_stone(canvas, table, &stone);
        if stone.cell == table.cursor {
            under_cursor = span;
        }
    }
    if !table.state.is_over() {
        canvas.tint_wood(x, y);
        flank(canvas, under_cursor, y, ["[", "]"], bold_ink(tone::CURSOR, tone::SKY));
    }
}

fn stones(table: &Table, desk: &Desk) -> Vec<Stone> {
    let state = &table.state;
    let order: Vec<_> = list(&table.history, "moves").iter().map(|mv| read_cell(mv)).collect();
    let line =
        state.result.iter().flat_map(|result| read_cells(result, "line")).collect::<Vec<_>>();
    let last = table.last_move();
    let stone = |cell| {
        let side = "xo".find(state.at(cell))?;
        let place = order.iter().position(|&played| played == Some(cell));
        let number = place.filter(|_| !desk.hides_numbers).map(|place| place + 1);
        Some(Stone {
            cell,
            side,
            number,
            is_last: last.contains(&cell),
            is_winner: line.contains(&cell),
        })
    };
    state.cells().filter_map(stone).collect()
}

fn draw_stone(canvas: &mut Canvas, table: &Table, stone: &Stone) -> Span {
    let (x, y) = table.lattice.locate(stone.cell);
    let pitch = usize::from(table.lattice.pitch.width);
    let digits =
        stone.number.map(|number| number.to_string()).filter(|digits| digits.len() <= pitch);
    let (start, face, style) = match digits {
        Some(digits) if pitch > 3 || digits.len() > 2 => {
            (x - 1, format!("{digits:^3}"), numbered(stone, canvas.has_colour))
        }
        Some(digits) => (x, format!("{digits:<2}"), numbered(stone, canvas.has_colour)),
        None if canvas.has_colour => {
            let ground = if stone.is_winner { WINNERS } else { tone::WOOD };
            (x, "●".into(), ink(STONES[stone.side], ground))
        }
        None => (x, GLYPHS[stone.side][usize::from(stone.is_winner)].into(), BOLD),
    };
    let span = (start, canvas.put(start, y, &face, style));
    let has_gaps = usize::from(span.1 - span.0) < pitch;
    let is_numbered = span.1 - span.0 > 1;
    if has_gaps && stone.is_winner && is_numbered && !canvas.has_colour {
        flank(canvas, span, y, ["*", "*"], BOLD);
    } else if has_gaps && stone.is_last && !(is_numbered && canvas.has_colour) {
        flank(canvas, span, y, ["(", ")"], bold_ink(tone::RED, tone::WOOD));
    }
    span
}

fn numbered(stone: &Stone, has_colour: bool) -> Style {
    let (own, shade) =
        (STONES[stone.side], SHADES[stone.side][usize::from((stone.cell.0 + stone.cell.1) % 2)]);
    if !has_colour {
        let style = if stone.side == 0 { BOLD.reversed() } else { BOLD };
        if stone.is_winner || stone.is_last { style.underlined() } else { style }
    } else if stone.is_winner {
        bold_ink(own, WINNERS)
    } else if stone.is_last {
        bold_ink(LAST_NUMBERS[stone.side], shade).underlined()
    } else {
        ink(STONES[1 - stone.side], shade)
    }
}

fn flank(canvas: &mut Canvas, (start, end): Span, y: u16, marks: [&str; 2], style: Style) {
    canvas.put(start - 1, y, marks[0], style);
    canvas.put(end, y, marks[1], style);
}
