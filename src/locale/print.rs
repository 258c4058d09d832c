//! What printed pages say.

use super::outcome::{outcome_sentence, result_words, to_move};
use super::shared::{Phrases, names};
use super::words::{Language, Locale, Words};
use crate::model::DisplayOptions;
use crate::records::print::{Edition, Phrase, Wording};
use crate::session::NotatedMove;

impl Language {
    /// Pages and diagrams in this language.
    pub fn edition(self, look: DisplayOptions) -> Edition {
        let wording = match self {
            Self::English => &Wording { language: "en", say: |it| say(it, Self::English) },
            Self::Chinese => &Wording { language: "zh-Hans", say: |it| say(it, Self::Chinese) },
        };
        Edition { look, wording }
    }
}

fn say(phrase: Phrase, language: Language) -> String {
    let locale = Locale { language, ..Locale::default() };
    match phrase {
        Phrase::Game(game) => game.words(locale),
        Phrase::Opening(opening) => opening.words(locale),
        Phrase::Tag(name) => Phrases(locale).tag_name(name),
        Phrase::Setting(key) => names::label("setting", key, language).into(),
        Phrase::Choice(value) => names::label("choice", value, language).into(),
        _ if language == Language::English => phrase.to_string(),
        Phrase::Games => "棋谱".into(),
        Phrase::Puzzles => "习题".into(),
        Phrase::Name => "姓名".into(),
        Phrase::Answers => "答案".into(),
        Phrase::NoAnswer => "没有记录答案。".into(),
        Phrase::Diagram(number) => format!("图 {number}"),
        Phrase::ToMove(colour) => to_move(&colour.words(locale), locale),
        Phrase::WinsIn(colour, moves) => format!("{} {moves} 步胜", colour.words(locale)),
        Phrase::Result(game, result) => result_words(game, result, locale),
        Phrase::Outcome(game, outcome) => outcome_sentence(game, outcome, locale),
        Phrase::Move(mv, text) => {
            Phrases(locale).listed(&NotatedMove { mv, text: Some(text.into()) })
        }
    }
}
