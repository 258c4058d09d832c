//! Sets of points.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use wide::u64x2;

use super::square::Square;

/// A bit for each point. It iterates from `a0` up. As a vector it takes one register and one
/// instruction where a `u128` takes two of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bitboard(u64x2);

/// A look-up is faster than shifting 128 bits.
static SINGLES: [Bitboard; 128] = {
    let mut singles = [Bitboard::EMPTY; 128];
    let mut index = 0;
    while index < Square::COUNT {
        singles[index] = Bitboard::new(1 << index);
        index += 1;
    }
    singles
};

impl Bitboard {
    pub const EMPTY: Self = Self::new(0);
    pub const ALL: Self = Self::new((1 << Square::COUNT) - 1);

    #[inline(always)]
    pub const fn new(bits: u128) -> Self {
        Self(bytemuck::must_cast([bits as u64, (bits >> 64) as u64]))
    }

    #[inline(always)]
    pub fn bits(self) -> u128 {
        let [low, high] = self.0.to_array();
        u128::from(low) | u128::from(high) << 64
    }

    #[inline(always)]
    pub const fn of(square: Square) -> Self {
        SINGLES[square.index() % SINGLES.len()]
    }

    #[inline(always)]
    pub fn has(self, square: Square) -> bool {
        self.meets(Self::of(square))
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        // In this form it compiles to a single vector test.
        bytemuck::cast::<u64x2, u128>(self.0) == 0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.bits().count_ones() as usize
    }

    #[inline(always)]
    pub fn first(self) -> Option<Square> {
        self.into_iter().next()
    }
}

pub struct Squares(u128);

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let square = Square::from_index(self.0.trailing_zeros() as usize);
        self.0 &= self.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline(always)]
    fn into_iter(self) -> Squares {
        Squares(self.bits())
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! set_operations {
    ($($trait:ident $method:ident $assign_trait:ident $assign:ident),*) => {$(
        impl $trait for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assign_trait for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    )*};
}
set_operations!(
    BitAnd bitand BitAndAssign bitand_assign,
    BitOr bitor BitOrAssign bitor_assign,
    BitXor bitxor BitXorAssign bitxor_assign
);
