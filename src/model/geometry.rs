//! Rows and columns, which count from 0 at the top left.

use std::fmt;

/// A cell of a board. Cells compare in reading order, and display as `row,col`.
///
/// ```
/// assert_eq!(boardline::Cell { row: 5, col: 4 }.to_string(), "5,4");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// From 0 at the top.
    pub row: u16,
    /// From 0 at the left.
    pub col: u16,
}

impl Cell {
    pub(crate) const fn new(row: usize, col: usize) -> Self {
        Self { row: row as u16, col: col as u16 }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// The sides of a board. It displays as `WxH`.
///
/// ```
/// use boardline::Size;
///
/// assert_eq!(Size::from(15), Size { width: 15, height: 15 });
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Size {
    pub(crate) const fn square(side: usize) -> Self {
        Self { width: side, height: side }
    }

    /// In reading order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |col| Cell::new(row, col)))
    }

    pub(crate) const fn contains(self, cell: Cell) -> bool {
        (cell.row as usize) < self.height && (cell.col as usize) < self.width
    }

    pub(crate) const fn last_cell(self) -> Cell {
        Cell::new(self.height - 1, self.width - 1)
    }
}

impl From<usize> for Size {
    /// A square.
    fn from(side: usize) -> Self {
        Self::square(side)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// What stands on each cell of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells<T> {
    pub size: Size,
    /// In reading order.
    items: Vec<T>,
}

impl<T: Copy> Cells<T> {
    pub fn from_fn(size: Size, mut at: impl FnMut(usize, usize) -> T) -> Self {
        let mut items = Vec::with_capacity(size.width * size.height);
        for row in 0..size.height {
            items.extend((0..size.width).map(|col| at(row, col)));
        }
        Self { size, items }
    }

    pub fn filled(size: Size, item: T) -> Self {
        Self { size, items: vec![item; size.width * size.height] }
    }

    pub fn at(&self, cell: Cell) -> T {
        self.items[usize::from(cell.row) * self.size.width + usize::from(cell.col)]
    }

    /// `number` counts in reading order.
    pub fn set(&mut self, number: usize, item: T) {
        self.items[number] = item;
    }

    pub fn put(&mut self, cell: Cell, item: T) {
        self.items[usize::from(cell.row) * self.size.width + usize::from(cell.col)] = item;
    }

    /// The rows from the top, joined by `/`, with an ASCII letter for each cell.
    pub fn letters(&self, letter: impl Fn(T) -> char) -> String {
        let Size { width, height } = self.size;
        // The letters are made in one pass, which the compiler turns into vectors, and the rows
        // are then moved apart from the last one back.
        let mut text = Vec::with_capacity((width + 1) * height);
        text.extend(self.items.iter().map(|&item| letter(item) as u8));
        text.resize((width + 1) * height - 1, b'/');
        for row in (1..height).rev() {
            text.copy_within(row * width..(row + 1) * width, row * (width + 1));
            text[row * (width + 1) - 1] = b'/';
        }
        String::from_utf8(text).unwrap_or_default()
    }

    /// As `letters`, with each run of dots written as its length, as a FEN has it.
    pub fn run_lengths(&self, letter: impl Fn(T) -> char) -> String {
        let mut text = String::new();
        for run in self.letters(letter).as_bytes().chunk_by(|&a, &b| a == b'.' && b == b'.') {
            match run[0] {
                b'.' => text.push_str(itoa::Buffer::new().format(run.len())),
                letter => text.push(letter.into()),
            }
        }
        text
    }
}
