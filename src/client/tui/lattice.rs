//! Where a board's points are on the screen, and the wood and lines under them.

use ratatui::layout::{Position, Rect, Size};

use super::canvas::{Canvas, ink, tone};
use super::state::Cell;

/// Columns of wood left and right of the outer lines. The left ones hold the labels.
const MARGINS: (u16, u16) = (5, 3);
/// By whether the row and the column are first, inner or last.
const CROSSINGS: [[&str; 3]; 3] = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];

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
        let width = (self.points.width - 1) * self.pitch.width + 1 + MARGINS.0 + MARGINS.1;
        let height = (self.points.height - 1) * self.pitch.height + 3;
        Rect::new(self.corner.x, self.corner.y, width, height)
    }

    /// The cell that is drawn in `cell`'s place, and the other way round.
    fn turned(&self, (row, col): Cell) -> Cell {
        match self.is_flipped {
            true => (self.points.height - 1 - row, self.points.width - 1 - col),
            false => (row, col),
        }
    }

    /// Where the point in this row and column of the picture is, however the board is turned.
    pub fn place(&self, (row, col): Cell) -> (u16, u16) {
        let x = self.corner.x + MARGINS.0 + col * self.pitch.width;
        (x, self.corner.y + 1 + row * self.pitch.height)
    }

    pub fn locate(&self, cell: Cell) -> (u16, u16) {
        self.place(self.turned(cell))
    }

    /// The point that a click means.
    pub fn cell_at(&self, x: u16, y: u16) -> Option<Cell> {
        let (left, top) = self.place((0, 0));
        let col = x.saturating_add(self.pitch.width.saturating_sub(1) / 2).checked_sub(left)?;
        let col = col.checked_div(self.pitch.width)?;
        let row = y.checked_sub(top)?.checked_div(self.pitch.height)?;
        let is_inside = row < self.points.height && col < self.points.width;
        is_inside.then(|| self.turned((row, col)))
    }

    /// Draws the wood and the lines, and labels the rows up from `first_rank` at the bottom.
    pub fn draw(&self, canvas: &mut Canvas, first_rank: u16) {
        let Size { width, height } = self.points;
        let (grain, label) = (canvas.grain(), ink(tone::LABEL, tone::WOOD));
        canvas.fill(self.area(), " ", grain);
        let ((left, top), (right, bottom)) =
            (self.place((0, 0)), self.place((height - 1, width - 1)));
        for col in 0..width {
            let x = self.locate((0, col)).0;
            canvas.fill(Rect::new(x, top, 1, bottom - top), "│", grain);
            canvas.put(x, bottom + 1, &char::from(b'a' + col as u8).to_string(), label);
        }
        for row in 0..height {
            let y = self.locate((row, 0)).1;
            canvas.fill(Rect::new(left, y, right - left, 1), "─", grain);
            canvas.put(
                self.corner.x + 1,
                y,
                &format!("{:>2}", first_rank + height - 1 - row),
                label,
            );
        }
        let edge = |place, count| usize::from(place > 0) + usize::from(place + 1 == count);
        for (row, col) in (0..height).flat_map(|row| (0..width).map(move |col| (row, col))) {
            let (x, y) = self.place((row, col));
            canvas.put(x, y, CROSSINGS[edge(row, height)][edge(col, width)], grain);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_on_a_point_finds_it_however_the_board_is_drawn() {
        for (pitch, is_flipped) in [((2, 1), false), ((3, 1), true), ((4, 2), true)] {
            let (corner, points) = (Position::new(7, 2), Size::new(9, 10));
            let lattice = Lattice { corner, points, pitch: pitch.into(), is_flipped };
            for cell in [(0, 0), (3, 8), (9, 4)] {
                let (x, y) = lattice.locate(cell);
                assert_eq!(lattice.cell_at(x, y), Some(cell));
                assert_eq!(lattice.cell_at(x + 1, y), Some(cell));
            }
            assert_eq!(lattice.cell_at(7, 2), None);
            assert_eq!(lattice.cell_at(u16::MAX, u16::MAX), None);
        }
    }
}
