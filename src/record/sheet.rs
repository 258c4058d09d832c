//! A game as the writers see it.

use std::fmt::Write;

use super::Tags;
use crate::game::{ErrorCode, Fault};

pub struct Sheet {
    /// Every setting in force.
    pub settings: Vec<(&'static str, String)>,
    /// They state the result, if there is one.
    pub tags: Tags,
    /// The position that the moves start from, unless it is the one that the settings give.
    pub start: Option<String>,
    /// In the notation that the format asks for.
    pub moves: Vec<String>,
}

/// What a format has no way to say.
#[derive(Debug, thiserror::Error)]
#[error("{format} cannot hold {what}: the native format (.txt) holds every game")]
pub struct Unfit {
    pub format: &'static str,
    pub what: String,
}

impl Fault for Unfit {
    fn code(&self) -> ErrorCode {
        ErrorCode::Unsupported
    }
}

impl Sheet {
    pub fn setting(&self, key: &str) -> &str {
        self.settings.iter().find(|(name, _)| *name == key).map_or("", |(_, value)| value)
    }

    /// The row and column of each Gomoku move.
    pub fn points(&self) -> impl Iterator<Item = (u8, u8)> {
        self.moves.iter().filter_map(|point| {
            let (row, col) = point.split_once(',')?;
            row.parse().ok().zip(col.parse().ok())
        })
    }

    /// Appends the Xiangqi moves, a numbered line for each of Red's and the answer to it.
    pub fn write_rounds(&self, out: &mut String, spell: impl Fn(&str) -> String) {
        let fields: Vec<&str> = self.start.iter().flat_map(|fen| fen.split(' ')).collect();
        let is_blacks = fields.get(1).map_or(self.setting("first") == "black", |&turn| turn == "b");
        let first_number = fields.get(5).and_then(|number| number.parse().ok()).unwrap_or(1_u64);
        let gap = (is_blacks && !self.moves.is_empty()).then(|| "...".to_owned());
        let mut words = gap.into_iter().chain(self.moves.iter().map(|word| spell(word)));
        for number in first_number.. {
            let _ = match (words.next(), words.next()) {
                (Some(red), Some(black)) => writeln!(out, "{number}. {red} {black}"),
                (Some(red), None) => writeln!(out, "{number}. {red}"),
                (None, _) => break,
            };
        }
    }
}
