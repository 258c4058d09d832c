//! Where a board's points are on the screen, and the wood and lines under them.

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use super::Sign;
use crate::client::tui::canvas::{Canvas, ink, tone};
use crate::model::Cell;

/// Columns of wood beside the outer lines. The left ones hold the labels.
const LEFT_MARGIN: u16 = 5;
const RIGHT_MARGIN: u16 = 3;
/// By whether the row and the column are first, inner or last.
const CROSSINGS: [[&str; 3]; 3] = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
const SIGN_WIDTH: u16 = 2;
const LABEL: Style = ink(tone::LABEL, tone::WOOD);

#[derive(Clone, Copy, Debug, Default)]
pub struct Lattice {
    /// The top left corner of the wood.
    pub corner: Position,
    /// How many points there are across and down.
    pub points: Size,
    /// The columns and rows from one point to the next.
    pub pitch: Size,
    pub is_flipped: bool,
}

impl Lattice {
    /// The wood, with a row above the lines and a row of labels below.
    pub fn area(&self) -> Rect {
        let width = (self.points.width - 1) * self.pitch.width + 1 + LEFT_MARGIN + RIGHT_MARGIN;
        let height = (self.points.height - 1) * self.pitch.height + 3;
        Rect::new(self.corner.x, self.corner.y, width, height)
    }

    /// The cell that is drawn in `cell`'s place, and the other way round.
    fn turned(&self, cell: Cell) -> Cell {
        if !self.is_flipped {
            return cell;
        }
        Cell { row: self.points.height - 1 - cell.row, col: self.points.width - 1 - cell.col }
    }

    /// Where the point in this row and column of the picture is, however the board is turned.
    pub fn place(&self, row: u16, col: u16) -> (u16, u16) {
        let x = self.corner.x + LEFT_MARGIN + col * self.pitch.width;
        let y = self.corner.y + 1 + row * self.pitch.height;
        (x, y)
    }

    /// Where the picture's bottom right point is.
    pub fn far_corner(&self) -> (u16, u16) {
        self.place(self.points.height - 1, self.points.width - 1)
    }

    pub fn locate(&self, cell: Cell) -> (u16, u16) {
        let Cell { row, col } = self.turned(cell);
        self.place(row, col)
    }

    /// The point that a click means.
    pub fn cell_at(&self, x: u16, y: u16) -> Option<Cell> {
        let (left, top) = self.place(0, 0);
        let reach = self.pitch.width.saturating_sub(1) / 2;
        let col = x.saturating_add(reach).checked_sub(left)?.checked_div(self.pitch.width)?;
        let row = y.checked_sub(top)?.checked_div(self.pitch.height)?;
        let is_inside = row < self.points.height && col < self.points.width;
        if is_inside { Some(self.turned(Cell { row, col })) } else { None }
    }

    /// Writes on a point.
    pub fn put(&self, canvas: &mut Canvas, cell: Cell, text: &str, style: Style) {
        let (x, y) = self.locate(cell);
        canvas.put(x, y, text, style);
    }

    /// Draws signs on their points, for the pieces to cover.
    pub fn put_signs(&self, canvas: &mut Canvas, signs: &[(Cell, Sign)]) {
        for (cell, sign) in signs {
            let (face, style) = sign.face(self.pitch.width.min(SIGN_WIDTH));
            self.put(canvas, *cell, face, style);
        }
    }

    /// Draws the wood and the lines.
    pub fn draw(&self, canvas: &mut Canvas) {
        let Size { width, height } = self.points;
        let grain = canvas.grain();
        canvas.fill(self.area(), " ", grain);
        let (left, top) = self.place(0, 0);
        let (right, bottom) = self.far_corner();
        for col in 0..width {
            let (x, _) = self.place(0, col);
            canvas.fill(Rect::new(x, top, 1, bottom - top), "│", grain);
        }
        let edge = |place, count| usize::from(place > 0) + usize::from(place + 1 == count);
        for row in 0..height {
            let (_, y) = self.place(row, 0);
            canvas.fill(Rect::new(left, y, right - left, 1), "─", grain);
            for col in 0..width {
                let (x, _) = self.place(row, col);
                canvas.put(x, y, CROSSINGS[edge(row, height)][edge(col, width)], grain);
            }
        }
    }

    /// Labels the columns from `a`.
    pub fn label_files(&self, canvas: &mut Canvas) {
        let (_, bottom) = self.far_corner();
        for (col, letter) in (0..self.points.width).zip('a'..) {
            let (x, _) = self.locate(Cell { row: 0, col });
            canvas.put(x, bottom + 1, &letter.to_string(), LABEL);
        }
    }

    /// Labels the rows up from `first_rank` at the bottom.
    pub fn label_ranks(&self, canvas: &mut Canvas, first_rank: u16) {
        for (row, rank) in (0..self.points.height).rev().zip(first_rank..) {
            let (_, y) = self.locate(Cell { row, col: 0 });
            canvas.put(self.corner.x + 1, y, &format!("{rank:>2}"), LABEL);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_on_a_point_finds_it_however_the_board_is_drawn() {
        for (pitch, is_flipped) in [((2, 1), false), ((3, 1), true), ((4, 2), true)] {
            let corner = Position::new(7, 2);
            let lattice =
                Lattice { corner, points: Size::new(9, 10), pitch: pitch.into(), is_flipped };
            for cell in [Cell::new(0, 0), Cell::new(3, 8), Cell::new(9, 4)] {
                let (x, y) = lattice.locate(cell);
                assert_eq!(lattice.cell_at(x, y), Some(cell));
                assert_eq!(lattice.cell_at(x + 1, y), Some(cell));
            }
            assert_eq!(lattice.cell_at(7, 2), None);
            assert_eq!(lattice.cell_at(u16::MAX, u16::MAX), None);
        }
    }
}
