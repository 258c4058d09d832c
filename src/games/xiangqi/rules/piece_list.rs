//! The points of one side's pieces of one kind. A list is quicker to go through than a bitboard.

use super::square::Square;

/// More than a side has of any kind, and a whole machine word.
const SLOTS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct PieceList {
    squares: [Square; SLOTS],
    count: usize,
}

impl PieceList {
    /// Empty, with `home` as where its first piece last stood.
    pub fn new(home: Square) -> Self {
        Self { squares: [home; SLOTS], count: 0 }
    }

    /// In no particular order.
    #[inline(always)]
    pub fn squares(&self) -> &[Square] {
        &self.squares[..self.count % SLOTS]
    }

    /// Where the first piece stands, or last stood.
    #[inline(always)]
    pub fn first(&self) -> Square {
        self.squares[0]
    }

    /// Only a FEN that is about to be refused, or one under the free rule, which never looks at
    /// the lists, adds more than there is room for.
    #[inline(always)]
    pub fn add(&mut self, square: Square) {
        self.squares[self.count % SLOTS] = square;
        self.count += 1;
    }

    #[inline(always)]
    pub fn remove(&mut self, square: Square) {
        self.count -= 1;
        self.replace(square, self.squares[self.count % SLOTS]);
    }

    /// Treats all slots alike, used or not, which takes no branch.
    #[inline(always)]
    pub fn replace(&mut self, old: Square, new: Square) {
        for square in &mut self.squares {
            *square = if *square == old { new } else { *square };
        }
    }
}

impl PartialEq for PieceList {
    fn eq(&self, other: &Self) -> bool {
        self.count == other.count && self.squares().iter().all(|at| other.squares().contains(at))
    }
}

impl Eq for PieceList {}
