//! The sentence that a review writes at a bad move.
//!
//! Records keep these sentences, and a later review knows them by their words alone. So an old
//! wording must still be recognised if ever it is changed.

use std::ops::Range;

use strum::IntoEnumIterator;

use super::shared::Phrases;
use super::words::{Language, Locale, Words, say};
use crate::model::Colour;
use crate::session::{Commentator, Grade, Harm, Remark};

/// No sentence is as long.
const MAX_SENTENCE_CHARS: usize = 100;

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

    fn find_sentence(&self, text: &str) -> Option<(Range<usize>, Grade)> {
        let mut found = Vec::new();
        for language in [Self::English, Self::Chinese] {
            let words = Phrases(Locale { language, ..Locale::default() });
            for grade in Grade::iter().filter(|grade| grade.is_bad()) {
                for (start, _) in text.match_indices(&words.grade(grade)) {
                    if let Some(length) = sentence_length(&text[start..], language, grade) {
                        found.push((start..start + length, grade));
                        break;
                    }
                }
            }
        }
        found.into_iter().min_by_key(|(place, _)| place.start)
    }
}

/// In bytes, if `text` starts with a sentence of this grade.
fn sentence_length(text: &str, language: Language, grade: Grade) -> Option<usize> {
    let head: String = text.chars().take(MAX_SENTENCE_CHARS).collect();
    let mut harms = vec![Harm::AllowsWin, Harm::MissesWin];
    let mut numbers = head.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
    if let (Some(from), Some(to)) = (numbers.next(), numbers.next()) {
        harms.push(Harm::Fall(from, to));
    }
    for by in Colour::iter() {
        for &harm in &harms {
            let sentence = language.sentence(Remark { grade, by, harm });
            if head.starts_with(&sentence) {
                return Some(sentence.len());
            }
        }
    }
    None
}
