//! The high scores' file, in the user's data folder. A lock on a file beside it lets programs take
//! turns.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::context::Sink;
use super::problem::{ScoreError, Warning};
use super::scores::{HighScores, NewScore, ScoreStore};
use crate::games::snake;
use crate::library::files;
use crate::model::Quoted;

/// How long a new score waits for another program's lock, and how often it looks.
const LOCK_PATIENCE: Duration = Duration::from_secs(3);
const LOCK_INTERVAL: Duration = Duration::from_millis(5);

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
}

impl ScoreStore for ScoreFile {
    fn list(&self, current: Option<snake::Config>, sink: &mut dyn Sink) -> Result<(), ScoreError> {
        let Some(path) = self.path.as_deref().filter(|path| path.exists()) else { return Ok(()) };
        // The file is only ever replaced whole, so it can be read where no lock can be made.
        let _turn = lock(path, Duration::ZERO);
        read(path, sink)?.list(current, sink);
        Ok(())
    }

    fn record(&self, score: NewScore, sink: &mut dyn Sink) -> Result<(), ScoreError> {
        let path = self.path.as_deref().ok_or(ScoreError::NoFolder)?;
        let _turn = lock(path, LOCK_PATIENCE)?;
        let store = |json: &str| files::replace(path, json.as_bytes()).map_err(failed(path));
        read(path, sink)?.enter(score, store, sink)
    }
}

fn failed(path: &Path) -> impl FnOnce(io::Error) -> ScoreError {
    move |error| ScoreError::Io { path: Quoted::path(path), message: error.to_string() }
}

fn lock(path: &Path, patience: Duration) -> Result<File, ScoreError> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed(path))?;
    let lock_path = path.with_extension("lock");
    let opened = File::options().append(true).create(true).read(true).open(&lock_path);
    let file = opened.map_err(failed(path))?;
    let started = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(failed(path)(error)),
            Err(TryLockError::WouldBlock) if started.elapsed() >= patience => {
                return Err(ScoreError::Locked(Quoted::path(&lock_path)));
            }
            Err(TryLockError::WouldBlock) => thread::sleep(LOCK_INTERVAL),
        }
    }
}

/// A damaged file is set aside, with a warning, and the tables start empty.
fn read(path: &Path, sink: &mut dyn Sink) -> Result<HighScores, ScoreError> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(HighScores::default()),
        result => result.map_err(failed(path))?,
    };
    if let Some(scores) = HighScores::read(&bytes, Quoted::path(path))? {
        return Ok(scores);
    }
    let mut names = (1..).map(|count| path.with_extension(format!("damaged-{count}.json")));
    let aside = names.find(|name| !name.exists()).unwrap_or_default();
    fs::rename(path, &aside).map_err(failed(path))?;
    sink.send(Warning::DamagedScores(Quoted::path(&aside)).into());
    Ok(HighScores::default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Snake;
    use crate::model::Game;
    use crate::model::testing::started;
    use crate::session::Event;

    const VERSION_1: &str =
        r#"{"version": 1, "tables": {"TABLE": [{"score": 7, "steps": 90, "date": "2026-01-02"}]}}"#;

    fn file_in(folder: &Path) -> ScoreFile {
        ScoreFile { path: Some(folder.join("scores.json")) }
    }

    fn record(file: &ScoreFile, size: &'static str, score: u64) -> Result<Vec<Event>, ScoreError> {
        let config = started::<Snake>(&format!("size={size}"), 0).unwrap().config();
        let mut events = Vec::new();
        file.record(NewScore::new(config, score, 100), &mut |event| events.push(event))?;
        Ok(events)
    }

    fn listed(file: &ScoreFile) -> Vec<u64> {
        let mut scores = Vec::new();
        let mut collect = |event| {
            if let Event::HighScore(row) = event {
                scores.push(row.score);
            }
        };
        file.list(None, &mut collect).unwrap();
        scores
    }

    #[test]
    fn a_version_1_file_opens_and_takes_a_new_score_in_its_place() {
        let folder = tempfile::tempdir().unwrap();
        let table =
            "size=8x8 length=1 head=4,4 limit=0 wrap=off obstacles=0 tail=free difficulty=normal";
        fs::write(folder.path().join("scores.json"), VERSION_1.replace("TABLE", table)).unwrap();
        let events = record(&file_in(folder.path()), "8x8", 9).unwrap();
        let [Event::HighScore(new), Event::HighScore(old)] = &events[..] else { panic!() };
        assert_eq!((new.rank, new.score, new.is_new), (1, 9, true));
        assert_eq!((old.rank, old.score, old.steps, old.is_new), (2, 7, 90, false));
        assert_eq!((&*old.date, &*old.settings), ("2026-01-02", table));
    }

    #[test]
    fn a_held_lock_leaves_the_list_readable_and_is_not_waited_for_without_end() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores.json");
        fs::write(&path, VERSION_1).unwrap();
        let _held = lock(&path, Duration::ZERO).unwrap();
        assert_eq!(listed(&file_in(folder.path())), [7]);
        let locked = ScoreError::Locked(Quoted::path(&path.with_extension("lock")));
        assert_eq!(record(&file_in(folder.path()), "8x8", 9), Err(locked));
    }

    #[test]
    fn writers_at_once_lose_nothing_and_the_best_ten_stay() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for score in 1..=12 {
                let file = file_in(folder.path());
                scope.spawn(move || record(&file, "8x8", score).unwrap());
            }
        });
        let expected: Vec<u64> = (3..=12).rev().collect();
        assert_eq!(listed(&file_in(folder.path())), expected);
    }

    #[test]
    fn each_damaged_file_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let file = file_in(folder.path());
        for (count, damage) in [(1, "{\"version\": 1, \"tab"), (2, "")] {
            fs::write(folder.path().join("scores.json"), damage).unwrap();
            assert!(matches!(record(&file, "8x8", 3).unwrap()[0], Event::Warning(_)));
            let aside = folder.path().join(format!("scores.damaged-{count}.json"));
            assert_eq!(fs::read_to_string(aside).unwrap(), damage);
        }
        assert_eq!(listed(&file), [3]);
    }

    #[test]
    fn a_later_version_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("scores.json");
        fs::write(&path, "{\"version\": 2}").unwrap();
        assert!(matches!(record(&file_in(folder.path()), "8x8", 3), Err(ScoreError::Newer(_))));
        assert_eq!(fs::read_to_string(path).unwrap(), "{\"version\": 2}");
    }
}
