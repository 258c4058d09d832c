//! Snake's field, drawn in square dots: two to a character, one above the other.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::canvas::{BOLD, Canvas, PLAIN, bold_ink, ink, tone};
use super::state::{Cell, State, read_cells};
use crate::client::prompt::phrases::text;

/// The dots along a cell's side, roomiest first.
const SCALES: [u16; 3] = [6, 4, 2];
const GROUNDS: [u8; 2] = [234, 235];
/// From the neck to the tail.
const BODY: [u8; 4] = [77, 41, 35, 29];
const HEAD: u8 = 120;
const CRASHED: u8 = 208;
const APPLE: u8 = 203;
const LEAF: u8 = 70;
const OBSTACLE: u8 = 244;
const WALL: u8 = 245;

pub fn sizes(state: &State) -> impl Iterator<Item = Size> {
    SCALES.into_iter().map(|scale| size(state, scale))
}

/// With the frame.
fn size(state: &State, scale: u16) -> Size {
    Size::new(state.width() * scale + 2, state.height() * scale / 2 + 2)
}

struct Dots {
    scale: u16,
    width: u16,
    colours: Vec<Option<u8>>,
}

impl Dots {
    fn index(&self, x: u16, y: u16) -> usize {
        usize::from(y) * usize::from(self.width) + usize::from(x)
    }

    /// Fills the cells from `one` to `other`. Where there is room, a seam is left on the right
    /// and below, so that a coiled snake can be followed.
    fn fill(&mut self, one: Cell, other: Cell, colour: u8) {
        let side = if self.scale > 2 { self.scale - 1 } else { self.scale };
        let span = |a: u16, b: u16| a.min(b) * self.scale..a.max(b) * self.scale + side;
        let (rows, cols) = (span(one.0, other.0), span(one.1, other.1));
        for y in rows {
            let run = self.index(cols.start, y)..self.index(cols.end, y);
            self.colours[run].fill(Some(colour));
        }
    }

    fn character(&self, x: u16, row: u16, has_colour: bool) -> (&'static str, Style) {
        let [upper, lower] = [0, 1].map(|half| self.colours[self.index(x, 2 * row + half)]);
        let ground = GROUNDS[usize::from((x / self.scale + 2 * row / self.scale) % 2)];
        match (upper, lower) {
            // Many fonts' blocks stop short of the top of their cell, where a ground does not.
            _ if has_colour => {
                let [upper, lower] = [upper, lower].map(|dot| dot.unwrap_or(ground));
                (if upper == lower { " " } else { "▄" }, ink(lower, upper))
            }
            (None, None) => (" ", PLAIN),
            (Some(_), None) => ("▀", PLAIN),
            (None, Some(_)) => ("▄", PLAIN),
            (Some(_), Some(_)) => ("█", PLAIN),
        }
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, state: &State) {
    let Some(scale) = SCALES.into_iter().find(|&scale| size(state, scale) == area.as_size()) else {
        return;
    };
    let inner = Rect::new(area.x + 1, area.y + 1, area.width - 2, area.height - 2);
    let colours = vec![None; 2 * inner.area() as usize];
    let mut dots = Dots { scale, width: inner.width, colours };
    let body = read_cells(&state.facts, "body");
    let has_crashed = state.result.as_ref().is_some_and(|result| text(result, "outcome") == "lost");
    let head_colour = if has_crashed { CRASHED } else { HEAD };
    paint_snake(&mut dots, &body, head_colour);
    // Without colour, solid dots could not be told from the snake's.
    for cell in state.cells().filter(|_| canvas.has_colour && scale > 2) {
        match state.at(cell) {
            'A' => dots.fill(cell, cell, APPLE),
            'X' => dots.fill(cell, cell, OBSTACLE),
            _ => {}
        }
    }
    for at in inner.positions() {
        let (character, style) = dots.character(at.x - inner.x, at.y - inner.y, canvas.has_colour);
        canvas.put(at.x, at.y, character, style);
    }
    state.cells().for_each(|cell| mark(canvas, inner, state, cell, head_colour));
    frame(canvas, area, text(&state.game, "wrap") == "on");
}

fn paint_snake(dots: &mut Dots, body: &[Cell], head_colour: u8) {
    for (index, &cell) in body.iter().enumerate().skip(1).rev() {
        let ahead = body[index - 1];
        // Across a wrapped edge there is nothing to join.
        let is_beside = cell.0.abs_diff(ahead.0) + cell.1.abs_diff(ahead.1) == 1;
        let colour = BODY[(index - 1) * BODY.len() / body.len().max(2 * BODY.len())];
        dots.fill(cell, if is_beside { ahead } else { cell }, colour);
    }
    body.first().into_iter().for_each(|&head| dots.fill(head, head, head_colour));
}

/// Draws what needs a character rather than dots.
fn mark(canvas: &mut Canvas, inner: Rect, state: &State, cell: Cell, head_colour: u8) {
    let scale = inner.width / state.width();
    let (left, top) = (inner.x + cell.1 * scale, inner.y + cell.0 * scale / 2);
    let (x, y) = (left + (scale - 1) / 2, top + (scale - 1) / 4);
    let ground = GROUNDS[usize::from((cell.0 + cell.1) % 2)];
    let has_dots = canvas.has_colour && scale > 2;
    match state.at(cell) {
        'H' => {
            let heading = "udlr".find(&text(&state.facts, "heading")).unwrap_or(0);
            let style =
                if canvas.has_colour { ink(tone::BLACK, head_colour) } else { PLAIN.reversed() };
            canvas.put(x, y, ["▲", "▼", "◄", "►"][heading], style);
        }
        'A' if !has_dots => drop(canvas.put(x, y, "●", bold_ink(APPLE, ground))),
        'A' => drop(canvas.put(x, top, "▀", ink(LEAF, APPLE))),
        'X' if !has_dots => {
            canvas.fill(Rect::new(left, top, scale, scale / 2), "▒", ink(OBSTACLE, ground));
        }
        '.' if !canvas.has_colour => drop(canvas.put(x, y, "·", PLAIN.dim())),
        _ => {}
    }
}

/// Edges that the snake can pass through are dashed.
fn frame(canvas: &mut Canvas, area: Rect, wraps: bool) {
    let style = if canvas.has_colour { ink(WALL, GROUNDS[0]) } else { BOLD };
    let (across, down) = if wraps { ("╌", "╎") } else { ("─", "│") };
    let edge = across.repeat(usize::from(area.width - 2));
    for x in [area.left(), area.right() - 1] {
        canvas.fill(Rect { x, width: 1, ..area }, down, style);
    }
    canvas.put(area.x, area.y, &format!("╭{edge}╮"), style);
    canvas.put(area.x, area.bottom() - 1, &format!("╰{edge}╯"), style);
}
