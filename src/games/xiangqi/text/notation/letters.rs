//! A table of letters that is read without a branch. A `match` on them would be mispredicted at
//! almost every letter of a collection's millions of moves.

/// No two letters of one table leave the same remainder, as `Letters::new` checks.
const SLOTS: usize = 141;

pub struct Letters<T>([Option<(char, T)>; SLOTS]);

impl<T: Copy> Letters<T> {
    /// Takes each meaning with its spellings.
    pub const fn new(mut meanings: &[(&[char], T)]) -> Self {
        let mut slots = [None; SLOTS];
        while let &[(mut letters, meaning), ref later @ ..] = meanings {
            while let &[letter, ref others @ ..] = letters {
                assert!(slots[letter as usize % SLOTS].is_none(), "choose another SLOTS");
                slots[letter as usize % SLOTS] = Some((letter, meaning));
                letters = others;
            }
            meanings = later;
        }
        Self(slots)
    }

    #[inline]
    pub fn get(&self, letter: char) -> Option<T> {
        let (known, meaning) = self.0[letter as usize % SLOTS]?;
        if known == letter { Some(meaning) } else { None }
    }
}
