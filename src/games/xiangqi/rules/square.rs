//! Points of the board, and moves between them.

use std::fmt;
use std::num::NonZeroU16;

use crate::model::{Cell, Side};

pub const FILES: usize = 9;
pub const RANKS: usize = 10;

/// A point of the board. It displays in ICCS, from `a0`, Red's left corner, to `i9`.
///
/// ```
/// use boardline::xiangqi::Square;
///
/// assert_eq!(Square::at(7, 2).unwrap().to_string(), "h2");
/// assert_eq!(Square::at(9, 0), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    pub(crate) const COUNT: usize = FILES * RANKS;

    /// The point on `file` (0 is `a`) and `rank`, if the board has one there.
    pub const fn at(file: i32, rank: i32) -> Option<Self> {
        if 0 <= file && file < FILES as i32 && 0 <= rank && rank < RANKS as i32 {
            Some(Self::new(file as usize, rank as usize))
        } else {
            None
        }
    }

    pub(crate) const fn new(file: usize, rank: usize) -> Self {
        Self::from_index(rank * FILES + file)
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u8)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// From 0 for `a` to 8.
    pub const fn file(self) -> usize {
        self.index() % FILES
    }

    /// From 0, Red's back rank, to 9.
    pub const fn rank(self) -> usize {
        self.index() / FILES
    }

    pub(crate) const fn of_cell(cell: Cell) -> Self {
        Self::new(cell.col as usize, RANKS - 1 - cell.row as usize)
    }

    /// Its place among a view's cells.
    pub(crate) const fn cell(self) -> Cell {
        Cell::new(RANKS - 1 - self.rank(), self.file())
    }

    /// The point `files` towards `i` and `ranks` towards Black.
    pub(crate) const fn offset(self, files: i32, ranks: i32) -> Option<Self> {
        Self::at(self.file() as i32 + files, self.rank() as i32 + ranks)
    }

    /// The point as `side` sees it: the board is turned round for Black.
    pub(crate) const fn seen_by(self, side: Side) -> Self {
        match side {
            Side::First => self,
            Side::Second => Self(Self::COUNT as u8 - 1 - self.0),
        }
    }

    /// From left to right.
    pub(crate) const fn mirrored(self) -> Self {
        Self::new(FILES - 1 - self.file(), self.rank())
    }

    pub(crate) const fn is_across_river(self, side: Side) -> bool {
        self.seen_by(side).index() >= Self::COUNT / 2
    }

    pub(crate) const fn is_in_palace(self, side: Side) -> bool {
        self.seen_by(side).rank() <= 2 && matches!(self.file(), 3..=5)
    }

    pub(crate) fn letters(self) -> [u8; 2] {
        [b'a' + self.file() as u8, b'0' + self.rank() as u8]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&self.letters()).map_err(|_| fmt::Error)?)
    }
}

/// A pair of points, which may or may not be legal in a game. It displays in ICCS.
///
/// ```
/// use boardline::xiangqi::{Move, Square};
///
/// let mv = Move::new(Square::at(7, 2).unwrap(), Square::at(4, 2).unwrap());
/// assert_eq!(mv.to_string(), "h2e2");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

impl Move {
    /// Set in every move, so that `Option<Move>` is two bytes too.
    const PRESENT: NonZeroU16 = NonZeroU16::new(1 << 15).unwrap();

    /// The move between two points.
    pub fn new(from: Square, to: Square) -> Self {
        Self(Self::PRESENT | u16::from(from.0) << 8 | u16::from(to.0))
    }

    /// Where the piece stands.
    pub const fn from(self) -> Square {
        Square((self.0.get() >> 8) as u8 & 127)
    }

    /// Where it goes.
    pub const fn to(self) -> Square {
        Square(self.0.get() as u8)
    }

    /// Never 0.
    pub(crate) const fn code(self) -> u16 {
        self.0.get()
    }

    /// The pair of points that `code` stands for, if any.
    pub(crate) fn from_code(code: u16) -> Option<Self> {
        let is_on_board = |mv: &Self| mv.from().max(mv.to()).index() < Square::COUNT;
        NonZeroU16::new(code).map(Self).filter(is_on_board)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = [self.from().letters(), self.to().letters()];
        f.write_str(str::from_utf8(letters.as_flattened()).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
