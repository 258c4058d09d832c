//! Xiangqi's river, palaces, pieces and marks.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::{BOLD, Canvas, bold_ink, ink, tone};
use super::lattice::Lattice;
use super::scene::Desk;
use super::state::Cell;
use super::table::{Kind, Table};
use crate::client::prompt::phrases::text;

pub const KIND: Kind = Kind {
    name: "xiangqi",
    sides: ["red", "black"],
    pitches: &[(4, 2)],
    first_rank: 0,
    notations: &["iccs", "wxf", "chinese"],
    read_move: |mv| mv.as_bytes().chunks(2).filter_map(read_point).collect(),
    home: |state, side| state.cells().find(|&cell| state.at(cell) == GENERALS[side]),
    owner: Some(owner),
    draw,
    token: |side, desk, has_colour| {
        (format!(" {} ", face(GENERALS[side], desk)), piece_style(side, tone::IVORY, has_colour))
    },
    toggle: |desk| desk.shows_letters = !desk.shows_letters,
    advice: "Arrows move the cursor; space or a click picks a piece up.",
    own_keys: &[
        ("space  click", "pick a piece up, put it down"),
        ("t  c", "letters for pieces, notation"),
    ],
};

const GENERALS: [char; 2] = ['K', 'k'];
/// A letter of `cells`, and the piece as a letter and as a character. The sides' characters
/// differ, so that colour is not needed.
#[rustfmt::skip]
const FACES: [(&str, &str); 14] = [
    ("K ", "帥"), ("A ", "仕"), ("B ", "相"), ("N ", "傌"), ("R ", "俥"), ("C ", "炮"), ("P ", "兵"),
    ("k ", "將"), ("a ", "士"), ("b ", "象"), ("n ", "馬"), ("r ", "車"), ("c ", "砲"), ("p ", "卒"),
];
/// The row above the river.
const BANK: u16 = 4;
const IN_CHECK: u8 = 210;

fn read_point(point: &[u8]) -> Option<Cell> {
    match *point {
        [file @ b'a'..=b'i', rank @ b'0'..=b'9'] => {
            Some(((b'9' - rank).into(), (file - b'a').into()))
        }
        _ => None,
    }
}

fn owner(letter: char) -> Option<usize> {
    letter.is_ascii_alphabetic().then(|| usize::from(letter.is_ascii_lowercase()))
}

fn face(letter: char, desk: &Desk) -> &'static str {
    let faces = FACES.iter().find(|faces| faces.0.starts_with(letter));
    faces.map_or("  ", |faces| if desk.shows_letters { faces.0 } else { faces.1 })
}

fn piece_style(side: usize, ground: u8, has_colour: bool) -> Style {
    match has_colour {
        true => bold_ink([tone::RED, tone::BLACK][side], ground),
        false => [BOLD, BOLD.reversed()][side],
    }
}

fn draw(canvas: &mut Canvas, table: &Table, desk: &Desk) {
    draw_ground(canvas, &table.lattice, desk);
    let (targets, last) = (table.targets(), table.last_move());
    for cell in table.state.cells() {
        let is_target = targets.contains(&cell);
        match owner(table.state.at(cell)) {
            Some(side) => draw_piece(canvas, table, desk, (cell, side), is_target),
            None => {
                let (x, y) = table.lattice.locate(cell);
                let mark = if is_target {
                    Some(("●", ink(tone::TARGET, tone::WOOD)))
                } else if table.hint.contains(&cell) {
                    Some(("?", bold_ink(tone::WHITE, tone::HINT)))
                } else {
                    last.contains(&cell).then_some(("○", bold_ink(tone::LABEL, tone::WOOD)))
                };
                mark.map(|(mark, style)| canvas.put(x, y, mark, style));
            }
        }
    }
    if !table.state.is_over() {
        let (x, y) = table.lattice.locate(table.cursor);
        let width = if owner(table.state.at(table.cursor)).is_some() { 2 } else { 1 };
        canvas.tint_wood(x, y);
        canvas.put(x - 1, y, "[", bold_ink(tone::CURSOR, tone::SKY));
        canvas.put(x + width, y, "]", bold_ink(tone::CURSOR, tone::SKY));
    }
}

fn draw_ground(canvas: &mut Canvas, lattice: &Lattice, desk: &Desk) {
    let grain = canvas.grain();
    for top in [0, 7] {
        for (down, right, slant) in [(0, 0, "╲"), (0, 1, "╱"), (1, 0, "╱"), (1, 1, "╲")] {
            let (x, y) = lattice.place((top + down, 3 + right));
            canvas.put(x + 2, y + 1, slant, grain);
        }
    }
    for col in 1..8 {
        let (x, y) = lattice.place((BANK, col));
        for (down, stroke) in (0..).zip(["┴", " ", "┬"]) {
            canvas.put(x, y + down, stroke, grain);
        }
    }
    let (left, y) = lattice.place((BANK, 0));
    let river = Rect::new(left + 1, y + 1, lattice.place((BANK, 8)).0 - left - 1, 1);
    let name = if desk.shows_letters { "~  ~  ~  ~  ~  ~  ~" } else { "楚  河         漢  界" };
    canvas.centre(river, 0, name, ink(tone::LABEL, tone::WOOD));
}

fn draw_piece(
    canvas: &mut Canvas,
    table: &Table,
    desk: &Desk,
    piece: (Cell, usize),
    is_target: bool,
) {
    let (cell, side) = piece;
    let letter = table.state.at(cell);
    let is_checked = letter == GENERALS[table.turn()] && text(&table.state.facts, "check") == "yes";
    // The piece's colour, and the marks beside it where there is no colour.
    let (ground, marks) = if table.held == Some(cell) {
        (tone::SKY, Some(["<", ">"]))
    } else if is_target {
        (tone::MINT, Some(["*", "*"]))
    } else if table.hint.contains(&cell) {
        (tone::LILAC, Some(["?", "?"]))
    } else if is_checked {
        (IN_CHECK, Some(["!", "!"]))
    } else if table.last_move().contains(&cell) {
        (tone::GOLD, Some(["(", ")"]))
    } else {
        (tone::IVORY, None)
    };
    let (x, y) = table.lattice.locate(cell);
    canvas.put(x, y, face(letter, desk), piece_style(side, ground, canvas.has_colour));
    let (rims, style) = match canvas.has_colour {
        true => (Some(["▐", "▌"]), ink(ground, tone::WOOD)),
        false => (marks, BOLD),
    };
    if let Some([left, right]) = rims {
        canvas.put(x - 1, y, left, style);
        canvas.put(x + 2, y, right, style);
    }
}
