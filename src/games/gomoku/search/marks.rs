//! One side's windows on one line, and the marks that they put on its empty points.
//!
//! A window is a stretch of the win length in which the side can still win. It is named by its
//! lowest bit. The words are those of five in a row: at any length, a four lacks one stone.

/// The marks on a line's empty points, a bit for each point, by what a stone there would make.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct ThreatMasks {
    pub five: u32,
    /// Four in a window.
    pub four: u32,
    /// An open three, or four in two windows at once.
    pub open_three: u32,
    /// Three in a window.
    pub three: u32,
}

/// A line as one side sees it, a bit for each point.
#[derive(Clone, Copy)]
pub struct LineView {
    pub own: u32,
    pub empty: u32,
    /// The stones that spoil a window by touching either end: its own, if an overline is no win.
    pub spoilers: u32,
    /// The stones that spoil a window by touching both ends: the other side's, in Caro.
    pub blockers: u32,
}

impl LineView {
    #[inline(always)]
    pub fn windows(self, length: usize) -> u32 {
        let free = self.own | self.empty;
        let overlong = self.spoilers << 1 | self.spoilers >> length;
        let blocked = self.blockers << 1 & self.blockers >> length;
        (0..length).fold(!overlong & !blocked, |starts, index| starts & free >> index)
    }

    /// Fills `by_lack` with the windows that lack no stone, one stone, two and so on.
    #[inline]
    pub fn sort_windows(self, length: usize, by_lack: &mut [u32]) {
        by_lack.fill(0);
        by_lack[0] = self.windows(length);
        for index in 0..length {
            let gap = self.empty >> index;
            for lack in (1..by_lack.len()).rev() {
                by_lack[lack] = by_lack[lack] & !gap | by_lack[lack - 1] & gap;
            }
            by_lack[0] &= !gap;
        }
    }

    /// The marks for a win length of five, without a branch, so that lines can share a vector.
    #[inline(always)]
    pub fn marks_for_five(self) -> ThreatMasks {
        let own = self.own;
        let windows = self.windows(5);
        let full_adder = |a: u32, b: u32, c: u32| (a ^ b ^ c, a & b | c & (a ^ b));
        let (partial, first_carry) = full_adder(own, own >> 1, own >> 2);
        let (odd, second_carry) = full_adder(partial, own >> 3, own >> 4);
        let two_or_three = windows & (first_carry ^ second_carry);
        let with_two = two_or_three & !odd;
        let with_three = two_or_three & odd;
        let with_four = windows & first_carry & second_carry;
        self.marks_of(with_four, with_three, with_two, 5)
    }

    #[inline(never)]
    pub fn marks(self, length: usize) -> ThreatMasks {
        let mut by_lack = [0; 4];
        self.sort_windows(length, &mut by_lack);
        let [_, with_four, with_three, with_two] = by_lack;
        self.marks_of(with_four, with_three, with_two, length)
    }

    #[inline(always)]
    fn marks_of(
        self,
        with_four: u32,
        with_three: u32,
        with_two: u32,
        length: usize,
    ) -> ThreatMasks {
        let open_three = spread((with_two & with_two >> 1 & self.empty) << 1, length - 1);
        // Two windows that start n apart share all but the last n points of the later one.
        let mut earlier = 0;
        let mut shared = 0;
        for apart in 1..length {
            earlier |= with_three << apart;
            shared |= (with_three & earlier) << (length - 1 - apart);
        }
        ThreatMasks {
            five: spread(with_four, length) & self.empty,
            four: spread(with_three, length) & self.empty,
            open_three: (open_three | shared) & self.empty,
            three: spread(with_two, length) & self.empty,
        }
    }
}

/// The points of the stretches of `length` that begin at `starts`.
#[inline(always)]
pub fn spread(starts: u32, length: usize) -> u32 {
    (0..length).fold(0, |points, index| points | starts << index)
}
