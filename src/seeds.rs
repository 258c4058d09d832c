//! A range of seeds on the command line.

use std::ops::Range;
use std::str::FromStr;

use nom::bytes::complete::tag;
use nom::character::complete::u64 as number;
use nom::sequence::separated_pair;

use crate::model::token;

/// `FIRST..END`, without `END`. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seeds {
    first: u64,
    end: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("expected FIRST..END with FIRST below END, such as 0..100")]
pub struct SeedsError;

impl Seeds {
    pub fn range(self) -> Range<u64> {
        self.first..self.end
    }
}

impl FromStr for Seeds {
    type Err = SeedsError;

    fn from_str(text: &str) -> Result<Self, SeedsError> {
        token::whole(separated_pair(number, tag(".."), number), text)
            .filter(|(first, end)| first < end)
            .map(|(first, end)| Self { first, end })
            .ok_or(SeedsError)
    }
}
