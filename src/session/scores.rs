//! The best Snake scores.
//!
//! They are stored as JSON: `{"version": 1, "tables": {SETTINGS: [{"score", "steps", "date",
//! "time"}, ...]}}`, each table best first.

use std::collections::BTreeMap;
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Serialize};

use super::context::Sink;
use super::event::{Event, HighScore};
use super::problem::ScoreError;
use crate::games::snake;
use crate::model::{ConfigText, Quoted};

const VERSION: u64 = 1;
const KEPT: usize = 10;

/// Where the high scores are kept.
pub trait ScoreStore: Send + Sync {
    /// Tells of every table.
    fn list(&self, current: Option<snake::Config>, sink: &mut dyn Sink) -> Result<(), ScoreError>;

    /// Enters a game and tells of its table.
    fn record(&self, score: NewScore, sink: &mut dyn Sink) -> Result<(), ScoreError>;
}

#[derive(Serialize, Deserialize)]
pub struct HighScores {
    version: u64,
    tables: BTreeMap<String, Vec<Row>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Row {
    score: u64,
    steps: u64,
    /// In UTC.
    date: String,
    /// Seconds since 1970. Older files have only the date.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    time: Option<u64>,
}

/// The name of the table that a game with these settings competes in.
fn score_table(config: snake::Config) -> String {
    let mut settings = config.list();
    // The pilot leaves the game the same for a person.
    settings.retain(|(key, _)| *key != "pilot");
    settings.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(" ")
}

/// A finished game's claim to a place.
pub struct NewScore {
    settings: String,
    row: Row,
}

impl NewScore {
    pub fn new(config: snake::Config, score: u64, steps: u64) -> Self {
        let now = web_time::UNIX_EPOCH.elapsed().unwrap_or_default();
        let stamp = humantime::format_rfc3339(UNIX_EPOCH + now).to_string();
        let date = stamp.chars().take_while(|&c| c != 'T').collect();
        let row = Row { score, steps, date, time: Some(now.as_secs()) };
        Self { settings: score_table(config), row }
    }
}

impl Default for HighScores {
    fn default() -> Self {
        Self { version: VERSION, tables: BTreeMap::new() }
    }
}

impl HighScores {
    /// Reads what is stored at `place`; `None` if it is damaged.
    pub fn read(bytes: &[u8], place: Quoted) -> Result<Option<Self>, ScoreError> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let json: serde_json::Value = serde_json::from_slice(bytes).unwrap_or_default();
        if json["version"].as_u64().is_some_and(|version| version > VERSION) {
            return Err(ScoreError::Newer(place));
        }
        Ok(serde_json::from_value(json).ok())
    }

    pub fn list(&self, current: Option<snake::Config>, sink: &mut dyn Sink) {
        let current = current.map(score_table);
        for (settings, rows) in &self.tables {
            list_table(settings, rows, None, current.as_ref() == Some(settings), sink);
        }
    }

    /// Enters a game and tells of its table. If it earns a place, `store` first gets the new JSON.
    pub fn enter(
        mut self,
        NewScore { settings, row }: NewScore,
        store: impl FnOnce(&str) -> Result<(), ScoreError>,
        sink: &mut dyn Sink,
    ) -> Result<(), ScoreError> {
        let rows = self.tables.entry(settings.clone()).or_default();
        let merit = |row: &Row| (row.score, u64::MAX - row.steps);
        let place = rows.iter().take_while(|other| merit(other) >= merit(&row)).count();
        let place = (place < KEPT && row.score > 0).then_some(place);
        if let Some(place) = place {
            rows.insert(place, row);
            rows.truncate(KEPT);
            store(&format!("{:#}", serde_json::json!(self)))?;
        }
        list_table(&settings, &self.tables[&settings], place, true, sink);
        Ok(())
    }
}

fn list_table(
    settings: &str,
    rows: &[Row],
    fresh: Option<usize>,
    is_current: bool,
    sink: &mut dyn Sink,
) {
    for (place, row) in rows.iter().enumerate() {
        sink.send(Event::HighScore(HighScore {
            rank: place + 1,
            score: row.score,
            steps: row.steps,
            date: row.date.clone(),
            time: row.time,
            settings: settings.into(),
            is_new: fresh == Some(place),
            is_current,
        }));
    }
}
