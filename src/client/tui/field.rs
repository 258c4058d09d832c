//! Snake's field, drawn in square dots: two to a character, one above the other.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::canvas::{BOLD, Canvas, PLAIN, bold_ink, ink, tone};
use crate::games::snake::{Content, Direction, View};
use crate::model::Cell;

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

pub fn sizes(view: &View) -> impl Iterator<Item = Size> {
    SCALES.into_iter().map(|scale| size(view, scale))
}

/// With the frame.
fn size(view: &View, scale: u16) -> Size {
    let cells = view.cells.size;
    Size::new(cells.width as u16 * scale + 2, cells.height as u16 * scale / 2 + 2)
}

/// The field is chequered.
fn ground(cell: Cell) -> u8 {
    GROUNDS[usize::from((cell.row + cell.col) % 2)]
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
        let cols = span(one.col, other.col);
        for y in span(one.row, other.row) {
            let run = self.index(cols.start, y)..self.index(cols.end, y);
            self.colours[run].fill(Some(colour));
        }
    }

    fn character(&self, x: u16, row: u16, has_colour: bool) -> (&'static str, Style) {
        let [upper, lower] = [0, 1].map(|half| self.colours[self.index(x, 2 * row + half)]);
        let ground = ground(Cell { row: 2 * row / self.scale, col: x / self.scale });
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

pub struct Field<'a> {
    pub view: &'a View,
    pub has_crashed: bool,
    pub wraps: bool,
}

impl Field<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let cells = &self.view.cells;
        let fits = |&scale: &u16| size(self.view, scale) == area.as_size();
        let Some(scale) = SCALES.into_iter().find(fits) else { return };
        let inner = Rect::new(area.x + 1, area.y + 1, area.width - 2, area.height - 2);
        let colours = vec![None; 2 * inner.area() as usize];
        let mut dots = Dots { scale, width: inner.width, colours };
        self.paint_snake(&mut dots);
        // Without colour, solid dots could not be told from the snake's.
        if canvas.has_colour && scale > 2 {
            for cell in cells.size.cells() {
                match cells.at(cell) {
                    Content::Apple => dots.fill(cell, cell, APPLE),
                    Content::Obstacle => dots.fill(cell, cell, OBSTACLE),
                    _ => {}
                }
            }
        }
        for at in inner.positions() {
            let (character, style) =
                dots.character(at.x - inner.x, at.y - inner.y, canvas.has_colour);
            canvas.put(at.x, at.y, character, style);
        }
        for cell in cells.size.cells() {
            let left = inner.x + cell.col * scale;
            let top = inner.y + cell.row * scale / 2;
            self.mark(canvas, Rect::new(left, top, scale, scale / 2), cell);
        }
        frame(canvas, area, self.wraps);
    }

    fn head_colour(&self) -> u8 {
        if self.has_crashed { CRASHED } else { HEAD }
    }

    fn paint_snake(&self, dots: &mut Dots) {
        let body = &self.view.body;
        for (index, &cell) in body.iter().enumerate().skip(1).rev() {
            let ahead = body[index - 1];
            // Across a wrapped edge there is nothing to join.
            let is_beside = cell.row.abs_diff(ahead.row) + cell.col.abs_diff(ahead.col) == 1;
            let shade = (index - 1) * BODY.len() / body.len().max(2 * BODY.len());
            dots.fill(cell, if is_beside { ahead } else { cell }, BODY[shade]);
        }
        if let Some(&head) = body.first() {
            dots.fill(head, head, self.head_colour());
        }
    }

    /// Draws what needs a character rather than dots, in the `area` of one cell.
    fn mark(&self, canvas: &mut Canvas, area: Rect, cell: Cell) {
        let x = area.x + (area.width - 1) / 2;
        let y = area.y + (area.height - 1) / 2;
        let has_dots = canvas.has_colour && area.width > 2;
        match self.view.cells.at(cell) {
            Content::Head => {
                let arrow = match self.view.heading {
                    Direction::Up => "▲",
                    Direction::Down => "▼",
                    Direction::Left => "◄",
                    Direction::Right => "►",
                };
                let style = if canvas.has_colour {
                    ink(tone::BLACK, self.head_colour())
                } else {
                    PLAIN.reversed()
                };
                canvas.put(x, y, arrow, style);
            }
            Content::Apple if has_dots => {
                canvas.put(x, area.y, "▀", ink(LEAF, APPLE));
            }
            Content::Apple => {
                canvas.put(x, y, "●", bold_ink(APPLE, ground(cell)));
            }
            Content::Obstacle if !has_dots => canvas.fill(area, "▒", ink(OBSTACLE, ground(cell))),
            Content::Free if !canvas.has_colour => {
                canvas.put(x, y, "·", PLAIN.dim());
            }
            _ => {}
        }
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
