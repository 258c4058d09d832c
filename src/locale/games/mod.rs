//! Why a move or a position was refused, in Chinese. The errors hold their own English.

mod gomoku;
pub mod gomoku_opening;
mod opening_names;
mod snake;
pub mod xiangqi;

use super::words::{Language, Locale, Words};
use crate::games::GameError;

impl Words for GameError {
    fn words(&self, locale: Locale) -> String {
        match (locale.language, self) {
            (Language::English, _) => self.in_notation(locale.notation),
            (Language::Chinese, Self::Snake(error)) => snake::refusal(error),
            (Language::Chinese, Self::Gomoku(error)) => gomoku::refusal(error, locale),
            (Language::Chinese, Self::Xiangqi(error)) => xiangqi::refusal(error, locale),
        }
    }
}
