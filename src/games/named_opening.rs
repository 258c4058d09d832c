//! A named opening of either game.

use std::fmt;

use super::gomoku::RenjuOpening;
use super::xiangqi::Ecco;
use crate::model::words::narrow;

/// It displays as its code: `D4` in Renju, and ECCO's letter and first digit in Xiangqi.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NamedOpening {
    Renju(RenjuOpening),
    Xiangqi(Ecco),
}

impl NamedOpening {
    /// ECCO's code in full, where a record's tag has given it.
    pub fn ecco(self) -> Option<Ecco> {
        match self {
            Self::Xiangqi(ecco) if ecco.variation.is_some() => Some(ecco),
            _ => None,
        }
    }

    /// Whether `text` is its code or the beginning of it. Renju's numbers count whole, so that
    /// `D1` does not take in `D10`.
    pub fn matches(self, text: &str) -> bool {
        let text = narrow(text.trim()).to_ascii_uppercase();
        match self {
            Self::Xiangqi(ecco) => ecco.to_string().starts_with(&text),
            Self::Renju(opening) if text.len() <= 1 => opening.to_string().starts_with(&text),
            Self::Renju(opening) => opening.to_string() == text,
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
