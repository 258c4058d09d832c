//! The games that the data folder keeps.
//!
//! They are native saves: `last-xiangqi.txt`, then `last-xiangqi-2.txt` and so on. The latest twenty
//! of each kind are in that order. Older ones stay only if they have notes, under any free number.
//! A large tree's save goes on with the lines of its journal.

use std::cmp::Reverse;
use std::io::Write;
use std::path::PathBuf;
use std::time::SystemTime;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::games::Hosted;
use crate::library::{Origin, files};
use crate::model::{GameKind, NodeId};
use crate::records::{self, Loaded, Record, RecordError, RecordRef};
use crate::session::Undone;

/// Of each kind of game.
const MAX_RECENT: usize = 20;
const LOCK_FILE: &str = ".last-games.lock";
/// Starts a line with a [`Tie`], of which the last holds. To the save's reader it is a comment.
const TIE_PREFIX: &str = "# from ";
/// Starts a line with the moves that were taken back. It holds only if no command follows it.
const UNDONE_PREFIX: &str = "# taken back ";
/// A line of a journal. All that comes before it is a version that can be brought back.
pub const BEFORE_DELETE: &str = "# the game before a delete\n";

/// The game in a person's own file that a kept game is a version of.
#[derive(Serialize, Deserialize)]
pub struct Tie {
    pub origin: Origin,
    /// Whether that file has all the changes.
    pub is_saved: bool,
}

impl Tie {
    /// JSON cannot hold a path that is not Unicode. Such a game is kept without its tie.
    pub fn line(&self) -> Option<String> {
        Some(format!("{TIE_PREFIX}{}\n", serde_json::to_string(self).ok()?))
    }
}

pub fn undone_line(undone: &Undone) -> Option<String> {
    Some(format!("{UNDONE_PREFIX}{}\n", serde_json::to_string(undone).ok()?))
}

/// Tells a file from the others without reading it, whatever its number has become.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    kind: GameKind,
    bytes: u64,
    modified: SystemTime,
}

#[derive(Clone)]
pub struct KeptGame {
    pub kind: GameKind,
    /// All of its file, by which it is found again: other programs renumber the files.
    pub text: String,
    pub left_at: SystemTime,
}

impl KeptGame {
    pub fn new(kind: GameKind, text: String) -> Self {
        Self { kind, text, left_at: SystemTime::now() }
    }

    pub fn tie(&self) -> Option<Tie> {
        let json = self.text.lines().rev().find_map(|line| line.strip_prefix(TIE_PREFIX))?;
        serde_json::from_str(json).ok()
    }

    pub fn undone(&self) -> Option<Undone> {
        let mut last_comments = self.text.lines().rev().take_while(|line| line.starts_with('#'));
        let json = last_comments.find_map(|line| line.strip_prefix(UNDONE_PREFIX))?;
        serde_json::from_str(json).ok()
    }

    pub fn read(&self) -> Result<Loaded, RecordError> {
        // The reader would tell of them as notes that it has skipped.
        let is_ours = |line: &str| {
            line.starts_with(TIE_PREFIX) || line.starts_with(UNDONE_PREFIX) || line == BEFORE_DELETE
        };
        let save: String = self.text.split_inclusive('\n').filter(|line| !is_ours(line)).collect();
        records::import(&save, &Default::default())
    }

    /// The game as it was before each run of deletes in its journal, the latest first.
    fn earlier_versions(&self) -> Vec<Self> {
        let mut versions = Vec::new();
        for (end, _) in self.text.rmatch_indices(&format!("\n{BEFORE_DELETE}")) {
            let text = self.text[..=end].replace(&format!("\n{BEFORE_DELETE}"), "\n");
            versions.push(Self { kind: self.kind, text, left_at: self.left_at });
        }
        versions
    }
}

/// Whether there is more to the record than one line of moves.
pub fn has_notes(record: RecordRef<'_>) -> bool {
    fn of<G: Hosted>(record: &Record<G>) -> bool {
        record.tree.move_count() > record.tree.ply(record.end())
            || record.tree.annotations().any(|(_, annotation)| annotation.has_notes())
            || record.tree.has_labels()
            || record.tags().iter().next().is_some()
    }
    records::with_record!(record, record => of(record))
}

/// Whether the record has nothing that its settings would not make again.
pub fn is_blank(record: RecordRef<'_>) -> bool {
    !has_notes(record)
        && records::with_record!(record, record => !record.is_set_up && record.end() == NodeId::ROOT)
}

pub struct KeptGames {
    /// `None` on a system that gives its user none.
    pub folder: Option<PathBuf>,
}

impl KeptGames {
    fn path(&self, kind: GameKind, number: usize) -> PathBuf {
        let name = match number {
            1 => format!("last-{}.txt", kind.name()),
            _ => format!("last-{}-{number}.txt", kind.name()),
        };
        self.folder.clone().unwrap_or_default().join(name)
    }

    /// Those that have a file, in order.
    fn numbers(&self, kind: GameKind) -> Vec<usize> {
        let Some(Ok(entries)) = self.folder.as_ref().map(fs::read_dir) else { return Vec::new() };
        let mut numbers = Vec::new();
        for entry in entries.flatten() {
            let name = entry.file_name();
            let digits: String = name.to_string_lossy().matches(char::is_numeric).collect();
            let number = digits.parse().unwrap_or(1);
            if number > 0 && self.path(kind, number) == entry.path() {
                numbers.push(number);
            }
        }
        numbers.sort_unstable();
        numbers
    }

    /// Holds off other programs until the file is dropped.
    fn lock(&self) -> io::Result<fs::File> {
        let folder = self.folder.as_ref().ok_or(io::ErrorKind::NotFound)?;
        let file = fs::File::create(folder.join(LOCK_FILE))?;
        // Where a file system has no locks, a game is still better kept than not.
        let _ = file.lock();
        Ok(file)
    }

    fn read(&self, kind: GameKind, number: usize) -> io::Result<KeptGame> {
        let path = self.path(kind, number);
        let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
        Ok(KeptGame { kind, text, left_at: fs::metadata(path)?.modified()? })
    }

    fn stamp(&self, kind: GameKind, number: usize) -> io::Result<Stamp> {
        let file = fs::metadata(self.path(kind, number))?;
        Ok(Stamp { kind, bytes: file.len(), modified: file.modified()? })
    }

    pub fn has_any(&self, kind: GameKind) -> bool {
        !self.numbers(kind).is_empty()
    }

    /// The latest first.
    pub fn list(&self, kind: GameKind) -> Vec<KeptGame> {
        // A folder that cannot be written can still be read.
        let _lock = self.lock();
        let mut games = Vec::new();
        for game in self.numbers(kind).into_iter().filter_map(|it| self.read(kind, it).ok()) {
            let versions = game.earlier_versions();
            games.push(game);
            games.extend(versions);
        }
        games.sort_by_key(|game| Reverse(game.left_at));
        games
    }

    /// Makes `game` the latest, in place of its `earlier` text if that is still there. Each step
    /// leaves every game whole under some number, so a kill at any moment loses none.
    pub fn put(&self, game: &KeptGame, earlier: Option<&str>) -> io::Result<Stamp> {
        fs::create_dir_all(self.folder.as_ref().ok_or(io::ErrorKind::NotFound)?)?;
        let _lock = self.lock()?;
        let kind = game.kind;
        let own = match earlier.and_then(|text| self.find(kind, text)) {
            Some((number, earlier)) => {
                for version in earlier.earlier_versions().iter().rev() {
                    let free = self.first_free(kind, MAX_RECENT + 1);
                    files::replace(&self.path(kind, free), version.text.as_bytes())?;
                }
                number
            }
            None => self.first_free(kind, 1),
        };
        files::replace(&self.path(kind, own), game.text.as_bytes())?;
        self.make_latest(kind, own)?;
        self.stamp(kind, 1)
    }

    /// Adds lines to the game that has this stamp, and makes it the latest.
    pub fn append(&self, stamp: Stamp, lines: &str) -> io::Result<Stamp> {
        let _lock = self.lock()?;
        let kind = stamp.kind;
        let has_stamp = |&number: &usize| self.stamp(kind, number).ok() == Some(stamp);
        let own = self.numbers(kind).into_iter().find(has_stamp).ok_or(io::ErrorKind::NotFound)?;
        self.make_latest(kind, own)?;
        let path = self.path(kind, 1);
        let mut file = fs::File::options().append(true).open(&path)?;
        if let Err(error) = file.write_all(lines.as_bytes()).and_then(|()| file.sync_data()) {
            // Half a line would spoil the save.
            fs::File::options().write(true).open(&path)?.set_len(stamp.bytes)?;
            return Err(error);
        }
        self.stamp(kind, 1)
    }

    fn make_latest(&self, kind: GameKind, mut own: usize) -> io::Result<()> {
        if own == 1 {
            return Ok(());
        }
        if own <= MAX_RECENT {
            own = self.set_aside(kind, own)?;
        }
        if self.first_free(kind, 1) > MAX_RECENT {
            self.retire(kind, MAX_RECENT)?;
        }
        for number in (1..self.first_free(kind, 1)).rev() {
            fs::rename(self.path(kind, number), self.path(kind, number + 1))?;
        }
        fs::rename(self.path(kind, own), self.path(kind, 1))
    }

    fn find(&self, kind: GameKind, text: &str) -> Option<(usize, KeptGame)> {
        let numbers = self.numbers(kind).into_iter();
        let mut games = numbers.filter_map(|number| Some((number, self.read(kind, number).ok()?)));
        games.find(|(_, game)| game.text == text)
    }

    fn first_free(&self, kind: GameKind, mut number: usize) -> usize {
        while self.path(kind, number).exists() {
            number += 1;
        }
        number
    }

    /// Moves a game out of the recent ones, and gives its new number.
    fn set_aside(&self, kind: GameKind, number: usize) -> io::Result<usize> {
        let free = self.first_free(kind, MAX_RECENT + 1);
        fs::rename(self.path(kind, number), self.path(kind, free))?;
        Ok(free)
    }

    /// Frees a number. What cannot be read may have notes, and so it stays.
    fn retire(&self, kind: GameKind, number: usize) -> io::Result<()> {
        if let Ok(game) = self.read(kind, number)
            && let Ok(loaded) = game.read()
            && !has_notes(loaded.record.borrowed())
        {
            return fs::remove_file(self.path(kind, number));
        }
        self.set_aside(kind, number)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::thread;

    use super::*;

    const KIND: GameKind = GameKind::Xiangqi;

    fn game(seed: usize, lines: &str) -> KeptGame {
        KeptGame::new(KIND, format!("newgame xiangqi seed={seed}\nvariation h2e2\n{lines}\n"))
    }

    fn texts(kept: &KeptGames) -> Vec<String> {
        kept.list(KIND).into_iter().map(|game| game.text).collect()
    }

    #[test]
    fn only_plain_games_are_dropped_and_only_after_the_latest_twenty() {
        let folder = tempfile::tempdir().unwrap();
        let kept = KeptGames { folder: Some(folder.path().into()) };
        let notes = [
            "comment \"a\"",
            "mark !",
            "goto 0\nvariation b2e2",
            "tag Red Ann",
            "resign\nvariation h9g7",
            "a command of a later release",
        ];
        let noted = notes.map(|lines| game(0, lines));
        let plain: Vec<_> = (0..30).map(|seed| game(seed, "")).collect();
        for game in noted.iter().chain(&plain) {
            kept.put(game, None).unwrap();
        }
        let texts = texts(&kept);
        assert_eq!(texts.len(), MAX_RECENT + noted.len());
        assert!(noted.iter().chain(&plain[10..]).all(|game| texts.contains(&game.text)));

        let changed = game(0, "comment \"b\"");
        kept.put(&changed, Some(&noted[0].text)).unwrap();
        assert_eq!(kept.read(KIND, 1).unwrap().text, changed.text);
        assert_eq!(kept.read(KIND, 2).unwrap().text, plain[29].text);
        assert!(kept.find(KIND, &noted[0].text).is_none());
    }

    #[test]
    fn programs_that_keep_games_at_once_lose_none() {
        let folder = tempfile::tempdir().unwrap();
        let kept = &KeptGames { folder: Some(folder.path().into()) };
        thread::scope(|scope| {
            for program in 0..3 {
                scope.spawn(move || {
                    for seed in program * 10..(program + 1) * 10 {
                        let draft = game(seed, "comment \"draft\"");
                        kept.put(&draft, None).unwrap();
                        kept.put(&game(seed, "comment \"done\""), Some(&draft.text)).unwrap();
                    }
                });
            }
        });
        let texts = texts(kept);
        assert_eq!(texts.len(), 30);
        assert!((0..30).all(|seed| texts.contains(&game(seed, "comment \"done\"").text)));
    }
}
