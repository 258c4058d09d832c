//! The file that the game on the screen was read from, and other ways to read it.

use std::path::PathBuf;

use encoding_rs::Encoding;
use strum::IntoEnumIterator;

use super::picker::{Row, Source};
use crate::games::gomoku::Rule;
use crate::locale::Phrases;
use crate::model::GameKind;
use crate::records::{ReadOptions, Summary};

pub struct OpenedFile {
    pub path: PathBuf,
    /// Those that it was loaded with.
    pub options: ReadOptions,
    pub summary: Summary,
}

impl OpenedFile {
    /// A row for each encoding, and in Gomoku for each rule.
    pub fn other_readings(&self, game: GameKind, words: Phrases) -> Vec<Row> {
        let mut rows = Vec::new();
        for (name, language) in words.encodings() {
            let encoding = Encoding::for_label(name.as_bytes());
            let options = ReadOptions { encoding, ..self.options.clone() };
            rows.push(self.row(words.text_label(), name.into(), language, options));
        }
        if game == GameKind::Gomoku {
            for rule in Rule::iter() {
                let about = words.about_choice(game, "rule", rule.name());
                let overrides = self.options.overrides.without("rule");
                let options = ReadOptions { rule: Some(rule), overrides, ..self.options.clone() };
                rows.push(self.row(
                    words.setting_name("rule"),
                    words.setting_value(rule.name()),
                    about,
                    options,
                ));
            }
        }
        rows
    }

    fn row(&self, lead: String, value: String, about: String, options: ReadOptions) -> Row {
        Row {
            lead,
            players: value,
            occasion: about,
            ending: String::new(),
            source: Source::Reread(self.path.clone(), options),
        }
    }
}
