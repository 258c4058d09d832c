//! The words of the browser's page, which is served them by key. `{name}` stands for a value, and a
//! key with a dot ends in one of the protocol's words. Of `one|more`, the `count` chooses.

mod files;
mod frame;
mod lessons;
mod play;
mod settings;
mod study;

use std::collections::BTreeMap;

use strum::IntoEnumIterator;

use super::outcome::{reason_words, result_words, to_move};
use super::shared::{Entry, Phrases, capitalised, names, sentences};
use super::words::{Language, Locale, Words};
use crate::model::{Colour, GameKind, GameResult, Outcome, Reason, Side};
use crate::records::Skipped;
use crate::session::Grade;

const ENTRIES: [&[Entry]; 8] = [
    frame::ENTRIES,
    play::ENTRIES,
    settings::ENTRIES,
    study::ENTRIES,
    lessons::ENTRIES,
    files::ENTRIES,
    names::ENTRIES,
    sentences::ENTRIES,
];

/// The page's words in every language, as the JavaScript module `catalogue.js`.
pub fn page_catalogue() -> String {
    let words = serde_json::json!({
        "en": page_words(Language::English),
        "zh": page_words(Language::Chinese),
    });
    format!("export default {words};\n")
}

/// The page's own entries, and those that it shares with the other clients.
fn page_words(language: Language) -> BTreeMap<String, String> {
    let locale = Locale { language, ..Locale::default() };
    let own = ENTRIES.concat().into_iter().map(|(key, english, chinese)| {
        (key.to_owned(), if language == Language::Chinese { chinese } else { english }.to_owned())
    });
    let mut words: BTreeMap<_, _> = own.collect();
    words.insert("to-move".into(), to_move("{side}", locale));
    let mut add = |family: &str, word: &str, text| words.insert(format!("{family}.{word}"), text);
    for colour in [Colour::Red, Colour::Black, Colour::White] {
        add("side", colour.name(), colour.words(locale));
        add("choice", colour.name(), colour.words(locale));
        add("tag", colour.title(), colour.words(locale));
    }
    add("mark", "?", Phrases(locale).grade(Grade::Mistake));
    add("mark", "??", Phrases(locale).grade(Grade::Blunder));
    for grade in Grade::iter() {
        add("grade", grade.into(), Phrases(locale).grade(grade));
    }
    for skipped in Skipped::iter() {
        add("skipped", skipped.into(), skipped.words(locale));
    }
    let [first, second] = Side::BOTH.map(GameResult::Win);
    let results =
        [first, second, GameResult::Draw, GameResult::Won, GameResult::Lost, GameResult::Stopped];
    for game in [GameKind::Gomoku, GameKind::Xiangqi] {
        for result in [first, second, GameResult::Draw] {
            add("outcome", result.name(game), result_words(game, result, locale));
        }
    }
    for game in [GameKind::Snake, GameKind::Gomoku, GameKind::Xiangqi] {
        add("game", game.name(), game.words(locale));
        for (result, reason) in
            results.into_iter().flat_map(|it| Reason::iter().map(move |why| (it, why)))
        {
            let word = format!("{}.{}.{}", game.name(), result.name(game), reason.name());
            add(
                "reason",
                &word,
                standing_alone(&reason_words(game, Outcome { result, reason }, locale)),
            );
        }
    }
    words
}

/// The end of a sentence as a caption of its own.
fn standing_alone(clause: &str) -> String {
    capitalised(clause.trim_start_matches([' ', ':', '：']))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::records::NewGame;

    fn page_source() -> String {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/client/web/page");
        let files = std::fs::read_dir(folder).unwrap();
        files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect()
    }

    /// What lies between each `start` and the next `end`.
    fn between<'a>(text: &'a str, start: &str, end: char) -> BTreeSet<&'a str> {
        text.split(start).skip(1).filter_map(|rest| rest.split(end).next()).collect()
    }

    #[test]
    fn each_entry_has_both_languages_with_the_same_values() {
        let entries = ENTRIES.concat();
        for &(key, english, chinese) in &entries {
            assert!(!english.is_empty() && !chinese.is_empty(), "{key}");
            assert_eq!(between(english, "{", '}'), between(chinese, "{", '}'), "{key}");
            assert_eq!(entries.iter().filter(|entry| entry.0 == key).count(), 1, "{key}");
        }
    }

    #[test]
    fn the_page_asks_for_no_key_that_is_missing_and_none_is_idle() {
        let source = page_source();
        let words = page_words(Language::Chinese);
        let mut asked = between(&source, "say(\"", '"');
        for attribute in ["", "-label", "-title", "-placeholder", "-empty"] {
            asked.extend(between(&source, &format!("data-say{attribute}=\""), '"'));
        }
        // `say(a ? "one" : "other")` has two.
        let choices =
            between(&source, "say(", ')').into_iter().filter_map(|call| call.split_once(" ? \""));
        asked.extend(choices.flat_map(|(_, keys)| keys.split('"').step_by(2).take(2)));
        let missing: Vec<_> = asked.iter().filter(|&&key| !words.contains_key(key)).collect();
        assert!(missing.is_empty(), "{missing:?}");

        let is_used = |key: &str| match key.split_once('.') {
            Some((family, _)) if source.contains(&format!("`{family}.${{")) => true,
            _ => source.contains(&format!("\"{key}\"")),
        };
        let idle: Vec<_> = words.keys().filter(|key| !is_used(key)).collect();
        assert!(idle.is_empty(), "{idle:?}");
    }

    #[test]
    fn every_setting_and_choice_has_a_name() {
        let words = page_words(Language::Chinese);
        let games = [GameKind::Snake, GameKind::Gomoku, GameKind::Xiangqi];
        for setting in games.into_iter().flat_map(NewGame::keys) {
            assert!(words.contains_key(&format!("setting.{}", setting.key)), "{}", setting.key);
            for choice in setting.domain.choices() {
                assert!(words.contains_key(&format!("choice.{choice}")), "{choice}");
                let is_opening = setting.key == "opening" && *choice != "none";
                assert_eq!(
                    words.contains_key(&format!("opening.{choice}")),
                    is_opening,
                    "{choice}"
                );
            }
        }
    }
}
