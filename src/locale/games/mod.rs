//! Why a move or a position was refused.

mod gomoku;
pub mod gomoku_opening;
mod snake;
pub mod xiangqi;

use super::words::{Locale, Words, display_in_english};
use crate::games::GameError;

display_in_english!(GameError);

impl Words for GameError {
    fn words(&self, locale: Locale) -> String {
        match self {
            Self::Snake(error) => error.words(locale),
            Self::Gomoku(error) => error.words(locale),
            Self::Xiangqi(error) => error.words(locale),
        }
    }
}
