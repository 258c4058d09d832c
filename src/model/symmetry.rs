//! The eight ways to turn a square over and round.

use super::geometry::{Cell, Size};

/// A map of a board onto itself: first rows and columns may change places, and then each may run
/// the other way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

const REVERSES_COLUMNS: u8 = 1;
const REVERSES_ROWS: u8 = 2;
const TRANSPOSES: u8 = 4;

impl Symmetry {
    pub const IDENTITY: Self = Self(0);
    /// From left to right.
    pub const MIRROR: Self = Self(REVERSES_COLUMNS);
    /// A quarter turn clockwise.
    pub const ROTATE: Self = Self(TRANSPOSES | REVERSES_COLUMNS);
    /// The identity comes first, then the mirror, and then the two others that an oblong has.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// Its place in [`Self::ALL`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    const fn has(self, part: u8) -> bool {
        self.0 & part != 0
    }

    /// Where a cell goes, on a board that has this symmetry.
    #[inline]
    pub const fn cell(self, cell: Cell, size: Size) -> Cell {
        let Cell { mut row, mut col } = cell;
        if self.has(TRANSPOSES) {
            (row, col) = (col, row);
        }
        if self.has(REVERSES_ROWS) {
            row = size.height as u16 - 1 - row;
        }
        if self.has(REVERSES_COLUMNS) {
            col = size.width as u16 - 1 - col;
        }
        Cell { row, col }
    }

    /// This one, and then `next`.
    pub const fn then(self, next: Self) -> Self {
        let is_lopsided = self.has(REVERSES_ROWS) != self.has(REVERSES_COLUMNS);
        // Rows that were reversed become columns that are.
        let exchange =
            if next.has(TRANSPOSES) && is_lopsided { REVERSES_ROWS | REVERSES_COLUMNS } else { 0 };
        Self(self.0 ^ exchange ^ next.0)
    }

    /// The one that undoes it. All but the quarter turns undo themselves.
    pub const fn inverse(self) -> Self {
        self.then(self).then(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symmetries_compose_and_invert_as_their_maps_do() {
        let size = Size::square(7);
        let cell = Cell::new(1, 2);
        assert_eq!(Symmetry::MIRROR.cell(cell, size), Cell::new(1, 4));
        assert_eq!(Symmetry::ROTATE.cell(cell, size), Cell::new(2, 5));
        for first in Symmetry::ALL {
            let image = first.cell(cell, size);
            assert_eq!(first.inverse().cell(image, size), cell);
            for second in Symmetry::ALL {
                assert_eq!(first.then(second).cell(cell, size), second.cell(image, size));
            }
        }
    }
}
