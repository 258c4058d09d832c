//! Keeping the game on the board as it changes, so that no slip of a finger and no kill loses it.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::mem;
use std::path::PathBuf;

use strum::IntoEnumIterator;

use super::journal::Journal;
use super::kept_games::{self, BEFORE_DELETE, KeptGame, KeptGames, Tie};
use crate::library::{IoError, Origin};
use crate::locale::Phrases;
use crate::model::GameKind;
use crate::protocol::{Command, Engine};
use crate::records::{self, Format, RecordError, Summary};
use crate::session::{Event, Problem, Undone, with_session};

/// Why a game is not in the data folder.
#[derive(Debug)]
enum Failure {
    Record(RecordError),
    Io(IoError),
}

impl Failure {
    fn cause(&self, words: Phrases) -> String {
        match self {
            Self::Record(error) => words.of(error),
            Self::Io(error) => error.to_string(),
        }
    }
}

/// Which game is in no file, and would be lost with the program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AtRisk {
    OnBoard,
    Earlier,
}

/// What tells one state of a game from another.
#[derive(Clone, Default, PartialEq)]
struct Version {
    revision: u64,
    origin: Option<Origin>,
}

impl Version {
    fn of(engine: &Engine) -> Self {
        let Ok(any) = engine.session() else { return Self::default() };
        with_session!(any, it => Self { revision: it.revision(), origin: it.origin.clone() })
    }
}

/// How a game stands towards its copy in the data folder.
#[derive(Default)]
struct Tracked {
    /// When it was last looked at.
    version: Version,
    /// The text of its copy. A record that was only read has none.
    copy: Option<String>,
    /// While its edits can be added to the copy, which then need not be written again.
    journal: Option<Journal>,
    /// Whether it has work that the copy lacks.
    is_edited: bool,
    /// Whether it has work that its own file lacks.
    is_unsaved: bool,
    /// Whether the last try to write it failed.
    has_failed: bool,
    /// Whether its last edit was a `delete`.
    is_pruned: bool,
    /// The game, if the folder would not take it.
    unwritten: Option<KeptGame>,
    /// Its index in the last list, if it was brought back since.
    place: Option<usize>,
}

impl Tracked {
    fn is_at_risk(&self) -> bool {
        self.has_failed && (self.is_unsaved || self.version.origin.is_none())
    }
}

/// It is told of each command, before and after.
pub struct Autosave {
    kept: KeptGames,
    game: Tracked,
    /// The games that `use` has turned from, by their revisions.
    waiting: HashMap<u64, Tracked>,
    /// Games that were left, and that the folder would not take. They last as long as the program.
    unwritten: Vec<KeptGame>,
    /// The games in the order that they were last listed in, each as it was last written.
    listed: Option<Vec<KeptGame>>,
    /// That of the game before this one.
    last_origin: Option<Origin>,
    /// The latest.
    failure: Option<Failure>,
    /// Whether the person has yet to be told of it.
    is_failure_new: bool,
}

pub fn replaces_game(command: &Command) -> bool {
    use Command as C;
    matches!(command, C::NewGame(..) | C::Load(..) | C::Import(..) | C::Position { .. } | C::Use(_))
}

impl Autosave {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self {
            kept: KeptGames { folder },
            game: Tracked::default(),
            waiting: HashMap::new(),
            unwritten: Vec::new(),
            listed: None,
            last_origin: None,
            failure: None,
            is_failure_new: false,
        }
    }

    /// Keeps what the command would take from the game.
    pub fn before(&mut self, command: &Command, engine: &Engine) {
        match command {
            Command::Undo(_) | Command::Redo(_) | Command::Save(..) | Command::Guess(_) => {
                self.keep(engine)
            }
            Command::Delete => {
                self.notice_changes(engine);
                self.game.is_edited |= self.game.copy.is_none() && !self.game.is_pruned;
                self.keep(engine);
            }
            _ if replaces_game(command) => self.leave(engine),
            _ => {}
        }
        self.follow_journal(engine);
    }

    /// Takes note of a command that has succeeded.
    pub fn after(&mut self, command: &Command, engine: &Engine) {
        // The game as it was stays, as the way back from a run of deletes.
        if *command == Command::Delete && !self.game.is_pruned {
            if self.append(BEFORE_DELETE, engine).is_none() {
                self.game.copy = None;
                self.game.place = None;
            }
            self.unwritten.extend(self.game.unwritten.take());
        }
        self.game.journal = self.game.journal.take().and_then(|it| it.note(command, engine));
        match command {
            Command::Undo(_) | Command::Redo(_)
                if self.game.copy.is_some() || self.game.has_failed =>
            {
                self.game.is_edited = true;
            }
            // To step through a record is only to read it.
            Command::Undo(_) | Command::Redo(_) => self.game.version = Version::of(engine),
            // A pupil's tries are no work to keep, nor to bring back in the place of the file's game.
            Command::Guess(_) => self.game.version = Version::of(engine),
            Command::Save(..) => self.keep(engine),
            Command::Delete => {
                self.notice_changes(engine);
                self.game.is_pruned = true;
            }
            Command::Use(_) => {
                let left = mem::take(&mut self.game);
                self.waiting.insert(left.version.revision, left);
                let version = Version::of(engine);
                self.game = self.waiting.remove(&version.revision).unwrap_or_default();
                self.game.version = version;
            }
            _ if replaces_game(command) => {
                self.begin(engine);
                // What was pasted has no file of its own.
                self.game.is_edited =
                    matches!(command, Command::Position { .. } | Command::Import(..));
            }
            _ => {}
        }
    }

    fn begin(&mut self, engine: &Engine) {
        let new = Tracked { version: Version::of(engine), ..Tracked::default() };
        let left = mem::replace(&mut self.game, new);
        self.unwritten.extend(left.unwritten);
        self.last_origin = left.version.origin;
    }

    fn notice_changes(&mut self, engine: &Engine) {
        let version = Version::of(engine);
        let game = &mut self.game;
        if version.revision != game.version.revision {
            game.is_edited = true;
            game.is_unsaved = true;
            game.is_pruned = false;
        }
        // Only a save gives a game another origin.
        if version.origin != game.version.origin {
            game.is_edited |= game.copy.is_some();
            game.is_unsaved = false;
        }
        game.version = version;
    }

    /// Writes the game if it has changed.
    pub fn keep(&mut self, engine: &Engine) {
        self.notice_changes(engine);
        if self.game.is_edited {
            self.follow_journal(engine);
            if self.append("", engine).is_none() {
                self.write(engine);
            }
        }
    }

    /// As `keep`, and also for what is no edit: the time that has run, the opponent, the cursor.
    pub fn leave(&mut self, engine: &Engine) {
        self.unwritten.retain(|game| self.kept.put(game, None).is_err());
        self.notice_changes(engine);
        let game = &self.game;
        if game.is_edited || game.has_failed || game.copy.is_some() {
            self.write(engine);
        }
    }

    /// What a copy has beyond a save: the moves that were taken back, and the tie to a file.
    fn last_lines(&self, engine: &Engine) -> String {
        let is_saved = !self.game.is_unsaved;
        let tie = self.game.version.origin.clone().map(|origin| Tie { origin, is_saved });
        let undone = undone(engine).as_ref().and_then(kept_games::undone_line);
        undone.unwrap_or_default() + &tie.and_then(|tie| tie.line()).unwrap_or_default()
    }

    fn follow_journal(&mut self, engine: &Engine) {
        self.game.journal = self.game.journal.take().and_then(|journal| journal.follow(engine));
    }

    /// Adds the journal's lines to the copy, and then this one. `None` if the game must be written
    /// whole.
    fn append(&mut self, last_line: &str, engine: &Engine) -> Option<()> {
        let mut journal = self.game.journal.take()?;
        let lines = journal.take_lines() + &self.last_lines(engine) + last_line;
        journal.stamp = self.kept.append(journal.stamp, &lines).ok()?;
        self.game.copy.as_mut()?.push_str(&lines);
        if let Some(listed) = self.listed_as_on_board() {
            listed.text += &lines;
        }
        self.game.journal = Some(journal);
        self.game.is_edited = false;
        Some(())
    }

    fn listed_as_on_board(&mut self) -> Option<&mut KeptGame> {
        self.listed.as_mut()?.get_mut(self.game.place?)
    }

    fn write(&mut self, engine: &Engine) {
        let is_edited = mem::take(&mut self.game.is_edited);
        let Ok(any) = engine.session() else { return };
        let has_no_copy = self.game.copy.is_none() && !self.game.has_failed;
        if has_no_copy && kept_games::is_blank(any.saved().record) && undone(engine).is_none() {
            return;
        }
        let save = match records::written(any.saved(), Format::Native) {
            Ok((bytes, _)) => String::from_utf8_lossy(&bytes).into_owned(),
            Err(error) => return self.fail(Failure::Record(error), true),
        };
        let game = KeptGame::new(any.kind(), save + &self.last_lines(engine));
        if !is_edited && !self.game.has_failed && self.game.copy.as_ref() == Some(&game.text) {
            return;
        }
        if let Some(listed) = self.listed_as_on_board() {
            *listed = game.clone();
        }
        self.game.journal = None;
        match self.kept.put(&game, self.game.copy.as_deref()) {
            Ok(stamp) => {
                self.game.journal = Journal::begin(stamp, engine);
                self.game.copy = Some(game.text);
                self.game.unwritten = None;
                self.game.has_failed = false;
            }
            Err(error) => {
                self.game.unwritten = Some(game);
                // Once is enough for a plain game, where it would follow every move.
                let has_new_notes =
                    kept_games::has_notes(any.saved().record) && self.game.is_unsaved;
                self.fail(Failure::Io(error.into()), has_new_notes || !self.game.has_failed);
            }
        }
    }

    fn fail(&mut self, failure: Failure, is_to_be_told: bool) {
        self.failure = Some(failure);
        self.is_failure_new |= is_to_be_told;
        self.game.has_failed = true;
    }

    /// What the person has yet to be told.
    pub fn take_failure(&mut self, words: Phrases) -> Option<String> {
        let failure = self.failure.as_ref().filter(|_| mem::take(&mut self.is_failure_new))?;
        Some(words.not_kept(failure.cause(words)))
    }

    pub fn at_risk(&self) -> Option<AtRisk> {
        let is_unsaved = |game: &KeptGame| game.tie().is_none_or(|tie| !tie.is_saved);
        if self.game.is_at_risk() {
            Some(AtRisk::OnBoard)
        } else if self.unwritten.iter().any(is_unsaved)
            || self.waiting.values().any(Tracked::is_at_risk)
        {
            Some(AtRisk::Earlier)
        } else {
            None
        }
    }

    /// Why to quit now would lose a game, if it would.
    pub fn cause_of_risk(&self, words: Phrases) -> Option<String> {
        self.at_risk()?;
        Some(self.failure.as_ref()?.cause(words))
    }

    /// Whether the data folder has the game on the board.
    pub fn has_game(&self) -> bool {
        self.game.copy.is_some() && !self.game.has_failed
    }

    /// The file that the game on the board came from, or was last saved to.
    pub fn origin(&self) -> Option<&Origin> {
        self.game.version.origin.as_ref()
    }

    pub fn has_any(&self, kind: GameKind) -> bool {
        self.kept.has_any(kind) || self.unwritten.iter().any(|game| game.kind == kind)
    }

    /// The kept games of these kinds, but for the one on the board; the latest first.
    pub fn others(&self, kinds: impl IntoIterator<Item = GameKind>) -> Vec<KeptGame> {
        let mut games = Vec::new();
        for kind in kinds {
            games.extend(self.unwritten.iter().filter(|game| game.kind == kind).cloned());
            games.extend(self.kept.list(kind));
        }
        games.retain(|game| Some(&game.text) != self.game.copy.as_ref());
        games.sort_by_key(|game| Reverse(game.left_at));
        games
    }

    /// As `others`, of all kinds. Each keeps its place, for `listed`, until the next call.
    pub fn list(&mut self) -> &[KeptGame] {
        for game in self.waiting.values_mut().chain([&mut self.game]) {
            game.place = None;
        }
        self.listed.insert(self.others(GameKind::iter()))
    }

    /// The game that had this number in the last list, counting from 1; it may be on the board.
    pub fn listed(&mut self, number: usize, engine: &Engine) -> Option<KeptGame> {
        self.leave(engine);
        let index = number.checked_sub(1)?;
        match &self.listed {
            Some(games) => games.get(index).cloned(),
            None => self.others(GameKind::iter()).into_iter().nth(index),
        }
    }

    /// Whether a `load` that read this turned to a collection's game from another game. To load
    /// the one that is on the board, or a file of one game, asks for what the file has.
    pub fn is_back_in_collection(&self, summary: &Summary) -> bool {
        self.last_origin.as_ref() != self.origin() && summary.games > 1
    }

    /// The latest kept version of the game that was just loaded, if its file lacks those changes.
    pub fn unsaved_version(&self, kind: GameKind) -> Option<KeptGame> {
        let origin = self.origin()?;
        for game in self.others([kind]) {
            if let Some(tie) = game.tie()
                && tie.origin == *origin
            {
                return if tie.is_saved { None } else { Some(game) };
            }
        }
        None
    }

    /// Puts a kept game on the board, tied to its file as it was.
    pub fn resume(&mut self, game: KeptGame, engine: &mut Engine) -> Result<Vec<Event>, Problem> {
        let loaded = game.read()?;
        let origin = game.tie().map(|tie| tie.origin);
        self.leave(engine);
        let mut events = Vec::new();
        engine.take_game(loaded, origin, &mut |event| events.push(event));
        if let Some(undone) = game.undone() {
            with_session!(engine.session_mut()?, session => session.set_undone(&undone));
        }
        self.begin(engine);
        self.unwritten.retain(|other| other.text != game.text);
        self.game.is_unsaved = game.tie().is_none_or(|tie| !tie.is_saved);
        self.game.place = self.listed.iter().flatten().position(|it| it.text == game.text);
        self.game.copy = Some(game.text);
        // It is the latest again.
        self.game.is_edited = true;
        self.write(engine);
        Ok(events)
    }
}

fn undone(engine: &Engine) -> Option<Undone> {
    with_session!(engine.session().ok()?, session => session.undone())
}
