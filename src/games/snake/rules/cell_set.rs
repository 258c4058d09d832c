//! A bitset of cells that finds its k-th member quickly.

use super::grid::Cell;

const WORD_BITS: usize = u64::BITS as usize;
/// The square root of the largest board's 1,024 words, which makes both scans of `nth` short.
const BLOCK_WORDS: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellSet {
    words: Vec<u64>,
    /// How many members each block of words holds.
    blocks: Vec<u16>,
    len: usize,
}

impl CellSet {
    /// An empty set on a board of `area` cells.
    pub fn new(area: usize) -> Self {
        let words = area.div_ceil(WORD_BITS);
        Self { words: vec![0; words], blocks: vec![0; words.div_ceil(BLOCK_WORDS)], len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn contains(&self, cell: Cell) -> bool {
        let (word, bit) = Self::locate(cell);
        self.words[word] & bit != 0
    }

    /// Whether the cell is new to the set.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let (word, bit) = Self::locate(cell);
        let new = self.words[word] & bit == 0;
        self.words[word] |= bit;
        self.blocks[word / BLOCK_WORDS] += u16::from(new);
        self.len += usize::from(new);
        new
    }

    /// Whether the cell was in the set.
    pub fn remove(&mut self, cell: Cell) -> bool {
        let (word, bit) = Self::locate(cell);
        let held = self.words[word] & bit != 0;
        self.words[word] &= !bit;
        self.blocks[word / BLOCK_WORDS] -= u16::from(held);
        self.len -= usize::from(held);
        held
    }

    /// In reading order.
    pub fn members(&self) -> impl Iterator<Item = Cell> {
        self.words.iter().enumerate().flat_map(|(word, &bits)| {
            let fewer = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            let lowest = fewer.take_while(|&bits| bits != 0).map(u64::trailing_zeros);
            lowest.map(move |bit| (word * WORD_BITS + bit as usize) as Cell)
        })
    }

    /// The member that has `rank` others before it in reading order.
    pub fn nth(&self, mut rank: usize) -> Option<Cell> {
        let mut holds_it = |count: usize| {
            let left = rank.checked_sub(count);
            rank = left.unwrap_or(rank);
            left.is_none()
        };
        let first = BLOCK_WORDS * self.blocks.iter().position(|&count| holds_it(count.into()))?;
        let mut words = self.words[first..].iter();
        let word = first + words.position(|bits| holds_it(bits.count_ones() as usize))?;
        let bits = (0..rank).fold(self.words[word], |bits, _| bits & (bits - 1));
        Some((word * WORD_BITS + bits.trailing_zeros() as usize) as Cell)
    }

    fn locate(cell: Cell) -> (usize, u64) {
        (usize::from(cell) / WORD_BITS, 1 << (usize::from(cell) % WORD_BITS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nth_agrees_with_a_scan_on_the_largest_board() {
        let mut set = CellSet::new(1 << 16);
        for cell in 0..=Cell::MAX {
            assert!(set.insert(cell));
        }
        let kept = |cell: &Cell| cell % 7 != 3 && !(2_000..9_000).contains(cell);
        (0..=Cell::MAX).filter(|cell| !kept(cell)).for_each(|cell| assert!(set.remove(cell)));
        for (rank, cell) in (0..=Cell::MAX).filter(kept).enumerate() {
            assert_eq!(set.nth(rank), Some(cell));
        }
        assert_eq!(set.nth(set.len()), None);
    }
}
