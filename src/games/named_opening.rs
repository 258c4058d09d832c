//! A named opening of either game.

use std::fmt;

use strum::IntoEnumIterator;

use super::gomoku::RenjuOpening;
use super::xiangqi::{Ecco, Family};
use crate::model::words::narrow;

/// It displays as its code: `D4` in Renju, and ECCO's letter and first digit in Xiangqi.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NamedOpening {
    Renju(RenjuOpening),
    Xiangqi(Ecco),
}

impl NamedOpening {
    pub fn all() -> impl Iterator<Item = Self> {
        let mut all = Vec::new();
        for is_direct in [true, false] {
            all.extend((1..=13).map(|number| Self::Renju(RenjuOpening { is_direct, number })));
        }
        for family in Family::iter() {
            let variations = (0..=9).map(Some).chain([None]);
            all.extend(variations.map(|variation| Self::Xiangqi(Ecco { family, variation })));
        }
        all.into_iter()
    }

    /// ECCO's code in full, where a record's tag has given it.
    pub fn ecco(self) -> Option<Ecco> {
        match self {
            Self::Xiangqi(ecco) if ecco.variation.is_some() => Some(ecco),
            _ => None,
        }
    }

    /// With ECCO's second digit, if that is known.
    pub fn full_code(self) -> String {
        match self {
            Self::Renju(opening) => opening.to_string(),
            Self::Xiangqi(ecco) => ecco.to_string(),
        }
    }

    /// Whether `text` is its code or the beginning of it. Renju's numbers count whole, so that
    /// `D1` does not take in `D10`.
    pub fn matches(self, text: &str) -> bool {
        let text = narrow(text.trim()).to_ascii_uppercase();
        match self {
            Self::Renju(_) if text.len() > 1 => self.full_code() == text,
            _ => self.full_code().starts_with(&text),
        }
    }
}

impl fmt::Display for NamedOpening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Renju(opening) => opening.fmt(f),
            Self::Xiangqi(ecco) => f.write_str(ecco.family.into()),
        }
    }
}
