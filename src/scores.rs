//! The best Snake scores, in a file of the user's data folder.
//!
//! The file is JSON: `{"version": 1, "tables": {SETTINGS: [{"score", "steps", "date"}, ...]}}`,
//! each table best first. A lock on a file beside it lets programs take turns.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::files;
use crate::game::{Error, ErrorCode, Facts, Fault};
use crate::protocol::Reply;

const VERSION: u64 = 1;
const KEPT: usize = 10;
/// Settings that leave the game the same for a person.
const IRRELEVANT: [&str; 2] = ["pilot", "preset"];

#[derive(Debug, thiserror::Error)]
enum ScoreError {
    #[error("high scores: {path}: {source}")]
    Io { path: PathBuf, source: io::Error },
    #[error("high scores: {0} was written by a later boardline, and is left as it is")]
    Newer(PathBuf),
    #[error("high scores: there is no data folder; set BOARDLINE_HOME to one")]
    NoFolder,
}

impl Fault for ScoreError {
    fn code(&self) -> ErrorCode {
        ErrorCode::Io
    }
}

#[derive(Serialize, Deserialize)]
struct Book {
    version: u64,
    tables: BTreeMap<String, Vec<Row>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Row {
    score: u64,
    steps: u64,
    date: String,
}

/// A finished game's claim to a place.
pub struct Feat {
    settings: String,
    row: Row,
}

impl Feat {
    pub fn new(settings: &Facts, score: u64, steps: u64) -> Self {
        let settings = settings.iter().filter(|fact| !IRRELEVANT.contains(&fact.key));
        let settings: Vec<String> =
            settings.map(|fact| format!("{}={}", fact.key, fact.value)).collect();
        let now = humantime::format_rfc3339(SystemTime::now().max(SystemTime::UNIX_EPOCH));
        let date = now.to_string().chars().take_while(|&c| c != 'T').collect();
        Self { settings: settings.join(" "), row: Row { score, steps, date } }
    }
}

pub struct ScoreFile {
    path: Option<PathBuf>,
}

/// `BOARDLINE_HOME`, or the system's place for this program's data.
pub fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("BOARDLINE_HOME").filter(|folder| !folder.is_empty());
    let usual = || Some(directories::ProjectDirs::from("", "", "boardline")?.data_dir().to_owned());
    chosen.map(PathBuf::from).or_else(usual)
}

impl ScoreFile {
    pub fn of_user() -> Self {
        Self { path: data_folder().map(|folder| folder.join("scores.json")) }
    }

    /// Replies with every table.
    pub fn list(&self, reply: &mut dyn FnMut(Reply)) -> Result<(), Error> {
        let Some(path) = self.path.as_deref().filter(|path| path.exists()) else { return Ok(()) };
        // The file is only ever replaced whole, so it can be read where no lock can be made.
        let _turn = lock(path);
        for (settings, rows) in &read(path, reply)?.tables {
            list_table(settings, rows, None, reply);
        }
        Ok(())
    }

    /// Enters a game and replies with its table. The move that ended the game stands even if the
    /// file cannot be written, so that is a `warning` line and no error.
    pub fn record(&self, feat: Feat, reply: &mut dyn FnMut(Reply)) {
        if let Err(error) = self.try_record(feat, reply) {
            reply(warning(error.into()));
        }
    }

    fn try_record(&self, feat: Feat, reply: &mut dyn FnMut(Reply)) -> Result<(), ScoreError> {
        let path = self.path.as_deref().ok_or(ScoreError::NoFolder)?;
        let _turn = lock(path).map_err(failed(path))?;
        let mut book = read(path, reply)?;
        let rows = book.tables.entry(feat.settings.clone()).or_default();
        let merit = |row: &Row| (row.score, u64::MAX - row.steps);
        let place = rows.iter().take_while(|row| merit(row) >= merit(&feat.row)).count();
        let place = (place < KEPT && feat.row.score > 0).then_some(place);
        if let Some(place) = place {
            rows.insert(place, feat.row);
            rows.truncate(KEPT);
            let text = serde_json::to_vec_pretty(&book).map_err(io::Error::other);
            text.and_then(|text| files::replace(path, &text)).map_err(failed(path))?;
        }
        list_table(&feat.settings, &book.tables[&feat.settings], place, reply);
        Ok(())
    }
}

fn failed(path: &Path) -> impl FnOnce(io::Error) -> ScoreError {
    move |source| ScoreError::Io { path: path.into(), source }
}

fn warning(error: Error) -> Reply {
    Reply::new("warning").word("message", error.to_string())
}

fn lock(path: &Path) -> io::Result<File> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let file =
        File::options().append(true).create(true).read(true).open(path.with_extension("lock"))?;
    file.lock()?;
    Ok(file)
}

/// Reads the book. A damaged file is set aside, with a warning, and the book starts empty.
fn read(path: &Path, reply: &mut dyn FnMut(Reply)) -> Result<Book, ScoreError> {
    let empty = Book { version: VERSION, tables: BTreeMap::new() };
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(empty),
        result => result.map_err(failed(path))?,
    };
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let json: serde_json::Value = serde_json::from_slice(bytes).unwrap_or_default();
    if json["version"].as_u64().is_some_and(|version| version > VERSION) {
        return Err(ScoreError::Newer(path.into()));
    }
    if let Ok(book) = serde_json::from_value(json) {
        return Ok(book);
    }
    let mut names = (1..).map(|count| path.with_extension(format!("damaged-{count}.json")));
    let aside = names.find(|name| !name.exists()).unwrap_or_default();
    fs::rename(path, &aside).map_err(failed(path))?;
    let message = format!("the high scores were damaged, and are set aside as {}", aside.display());
    reply(warning(Error::new(ErrorCode::Io, message)));
    Ok(empty)
}

fn list_table(settings: &str, rows: &[Row], fresh: Option<usize>, reply: &mut dyn FnMut(Reply)) {
    // Someone may have edited the file, and a reply must stay on its line.
    let printable = |text: &str| text.replace(char::is_control, " ");
    for (place, row) in rows.iter().enumerate() {
        let line = Reply::new("score")
            .with("rank", place + 1)
            .with("score", row.score)
            .with("steps", row.steps);
        let line = line.with("date", printable(&row.date)).with("settings", printable(settings));
        reply(if fresh == Some(place) { line.with("new", true) } else { line });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = r#"{"version": 1, "tables": {"size=8x8": [{"score": 7, "steps": 90, "date": "2026-01-02"}]}}"#;

    fn file_in(folder: &Path) -> ScoreFile {
        ScoreFile { path: Some(folder.join("scores.json")) }
    }

    fn record(file: &ScoreFile, size: &str, score: u64) -> Vec<Reply> {
        let (mut settings, mut replies) = (Facts::default(), Vec::new());
        settings.add("size", size).add("pilot", "path");
        file.record(Feat::new(&settings, score, 100), &mut |reply| replies.push(reply));
        replies
    }

    fn listed(file: &ScoreFile) -> Vec<String> {
        let mut scores = Vec::new();
        file.list(&mut |reply| scores.extend(reply.get("score"))).unwrap();
        scores
    }

    #[test]
    fn a_version_1_file_opens_and_takes_a_new_score_in_its_place() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("scores.json"), VERSION_1).unwrap();
        let replies = record(&file_in(folder.path()), "8x8", 9);
        assert_eq!(replies[0].get("new").as_deref(), Some("yes"));
        assert_eq!(
            replies[1].to_string(),
            "score rank=2 score=7 steps=90 date=2026-01-02 settings=size=8x8"
        );
    }

    #[test]
    fn writers_at_once_lose_nothing_and_the_best_ten_stay() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for score in 1..=12 {
                let file = file_in(folder.path());
                scope.spawn(move || record(&file, "8x8", score));
            }
        });
        let expected: Vec<String> = (3..=12).rev().map(|score| score.to_string()).collect();
        assert_eq!(listed(&file_in(folder.path())), expected);
    }

    #[test]
    fn each_damaged_file_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let file = file_in(folder.path());
        for (count, damage) in [(1, "{\"version\": 1, \"tab"), (2, "")] {
            fs::write(folder.path().join("scores.json"), damage).unwrap();
            assert_eq!(record(&file, "8x8", 3)[0].keyword(), "warning");
            let aside = folder.path().join(format!("scores.damaged-{count}.json"));
            assert_eq!(fs::read_to_string(aside).unwrap(), damage);
        }
        assert_eq!(listed(&file), ["3"]);
    }

    #[test]
    fn a_later_version_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores.json");
        fs::write(&path, "{\"version\": 2}").unwrap();
        assert_eq!(record(&file_in(folder.path()), "8x8", 3)[0].keyword(), "warning");
        assert_eq!(fs::read_to_string(path).unwrap(), "{\"version\": 2}");
    }
}
