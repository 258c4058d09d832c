//! Sets of points, a word for each row.

use std::iter;

use super::point::Point;

/// The places of the set bits, lowest first.
#[inline(always)]
pub fn bits(mut word: u32) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = if word != 0 { Some(word.trailing_zeros() as usize) } else { None };
        word &= word.wrapping_sub(1);
        lowest
    })
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct PointSet([u32; 32]);

impl PointSet {
    /// `row` gives each row of the grid, margin included, as a bit for each column.
    #[inline(always)]
    pub fn from_rows(row: impl FnMut(usize) -> u32) -> Self {
        Self(std::array::from_fn(row))
    }

    #[inline]
    pub fn insert(&mut self, point: Point) {
        self.0[usize::from(point.code()) / 32 % 32] |= 1 << (point.code() % 32);
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.0[usize::from(point.code()) / 32 % 32] >> (point.code() % 32) & 1 != 0
    }

    #[inline]
    pub fn and(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & other.0[row]))
    }

    #[inline]
    pub fn or(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }

    #[inline]
    pub fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & !other.0[row]))
    }

    /// In reading order.
    pub fn to_vec(&self) -> Vec<Point> {
        let mut points =
            Vec::with_capacity(self.0.iter().map(|row| row.count_ones() as usize).sum());
        self.for_each(|point| points.push(point));
        points
    }

    /// A hash of the set and of `seed`.
    #[inline(always)]
    pub fn digest(&self, seed: u64) -> u64 {
        let mix = |hash: u64, word: u64| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        bytemuck::must_cast::<_, [u64; 16]>(self.0).into_iter().fold(mix(seed, 1), mix)
    }

    /// The points within two steps of the set, or three along a line.
    #[inline(always)]
    pub fn surroundings(&self) -> Self {
        let mut near = [0; 38];
        let mut far = [0; 38];
        for (index, &row) in self.0.iter().enumerate() {
            near[index + 3] = row | row << 1 | row >> 1 | row << 2 | row >> 2;
            far[index + 3] = row | row << 3 | row >> 3;
        }
        Self(std::array::from_fn(|row| {
            let square = near[row + 1] | near[row + 2] | near[row + 3] | near[row + 4];
            square | near[row + 5] | far[row] | far[row + 3] | far[row + 6]
        }))
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Point)) {
        for (pair, rows) in self.0.as_chunks::<2>().0.iter().enumerate() {
            let mut word = u64::from(rows[0]) | u64::from(rows[1]) << 32;
            while word != 0 {
                visit(Point::from_code(pair as u16 * 64 + word.trailing_zeros() as u16));
                word &= word - 1;
            }
        }
    }
}
