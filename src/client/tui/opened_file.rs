//! The file that the game on the screen was read from, and other ways to read it.

use std::path::PathBuf;

use strum::VariantNames;

use super::picker::{Row, Source};
use crate::games::gomoku::Rule;
use crate::locale::Phrases;
use crate::model::{GameKind, Settings};
use crate::record::Summary;

pub struct OpenedFile {
    pub path: PathBuf,
    /// Those that it was loaded with.
    pub settings: Settings,
    pub summary: Summary,
}

impl OpenedFile {
    /// A row for each encoding, and in Gomoku for each rule.
    pub fn other_readings(&self, game: GameKind, words: Phrases) -> Vec<Row> {
        let mut rows = Vec::new();
        for (name, language) in words.encodings() {
            rows.push(self.row(words.text_label(), "encoding", name, language));
        }
        if game == GameKind::Gomoku {
            for rule in Rule::VARIANTS {
                let about = words.about_choice(game, "rule", rule);
                let mut row = self.row(words.setting_name("rule"), "rule", rule, about);
                row.players = words.setting_value(rule);
                rows.push(row);
            }
        }
        rows
    }

    fn row(&self, lead: String, key: &str, value: &str, about: String) -> Row {
        let mut settings = self.settings.clone();
        settings.set(key, value);
        Row {
            lead,
            players: value.into(),
            occasion: about,
            ending: String::new(),
            source: Source::Reread(self.path.clone(), settings),
        }
    }
}
