//! The sentence that a review writes at a bad move.
//!
//! Records keep these sentences, and a later review knows them by their words alone. So an old
//! wording must still be recognised if ever it is changed.

use strum::IntoEnumIterator;

use super::shared::Phrases;
use super::words::{Language, Locale, Words, say};
use crate::model::Colour;
use crate::session::{Commentator, Grade, Harm, Remark};

impl Commentator for Language {
    fn sentence(&self, remark: Remark) -> String {
        let locale = Locale { language: *self, ..Locale::default() };
        let grade = Phrases(locale).grade(remark.grade);
        let side = remark.by.words(locale);
        match remark.harm {
            Harm::AllowsWin => {
                say!(locale, "{grade}: {side} allows a forced win.", "{grade}：{side}让对方成杀。")
            }
            Harm::MissesWin => {
                say!(locale, "{grade}: {side} misses a forced win.", "{grade}：{side}错过了杀棋。")
            }
            Harm::Fall(from, to) => say!(
                locale,
                "{grade}: {side}'s chances fall from {from}% to {to}%.",
                "{grade}：{side}胜率从 {from}% 降到 {to}%。",
            ),
        }
    }

    fn after_sentence<'a>(&self, text: &'a str) -> Option<&'a str> {
        let mut harms = vec![Harm::AllowsWin, Harm::MissesWin];
        let mut numbers = text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
        if let (Some(from), Some(to)) = (numbers.next(), numbers.next()) {
            harms.push(Harm::Fall(from, to));
        }
        for language in [Self::English, Self::Chinese] {
            for grade in Grade::iter().filter(|grade| grade.is_bad()) {
                for by in Colour::iter() {
                    for &harm in &harms {
                        let sentence = language.sentence(Remark { grade, by, harm });
                        if let Some(rest) = text.strip_prefix(&sentence) {
                            return Some(rest);
                        }
                    }
                }
            }
        }
        None
    }
}
