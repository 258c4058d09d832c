//! Numbers the inputs of a network, kind after kind.

pub const YES_OR_NO: usize = 2;

/// A run of inputs, laid out as an array of `N` dimensions.
#[derive(Clone, Copy)]
pub struct Block<const N: usize> {
    start: usize,
    shape: [usize; N],
}

impl<const N: usize> Block<N> {
    pub const fn first(shape: [usize; N]) -> Self {
        Self { start: 0, shape }
    }

    pub const fn end(self) -> usize {
        let mut size = 1;
        let mut axis = 0;
        while axis < N {
            size *= self.shape[axis];
            axis += 1;
        }
        self.start + size
    }

    /// The block that follows this one.
    pub const fn then<const M: usize>(self, shape: [usize; M]) -> Block<M> {
        Block { start: self.end(), shape }
    }

    #[inline(always)]
    pub fn at(self, coordinates: [usize; N]) -> usize {
        let mut offset = 0;
        for (axis, coordinate) in coordinates.into_iter().enumerate() {
            debug_assert!(coordinate < self.shape[axis]);
            offset = offset * self.shape[axis] + coordinate;
        }
        self.start + offset
    }
}
