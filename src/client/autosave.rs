//! Keeping the games that a person leaves, so that no slip of a finger loses one.
//!
//! They are native saves in the data folder: `last-xiangqi.txt`, then `last-xiangqi-2.txt` and so
//! on, the latest first.

use std::path::PathBuf;
use std::time::SystemTime;
use std::{fs, io};

use super::ask::Ask;
use crate::library::files;
use crate::model::{GameKind, Settings};
use crate::protocol::Command;
use crate::session;

/// Of each kind of game.
const MAX_KEPT: usize = 20;

#[derive(Clone)]
pub struct KeptGame {
    pub text: String,
    pub left_at: SystemTime,
}

impl KeptGame {
    /// The command that brings it back.
    pub fn command(&self) -> Command {
        Command::Import(self.text.clone(), Settings::default())
    }
}

/// It is told of each command that may change the game, before and after.
#[derive(Default)]
pub struct Autosave {
    /// Whether the game has work that the data folder lacks. A record that was only read has none.
    is_edited: bool,
    /// The game as the data folder has it.
    text: Option<String>,
}

impl Autosave {
    /// Keeps the game if the command would take something from it.
    pub fn before(&mut self, command: &Command, engine: &mut impl Ask) {
        if replaces_game(command) || matches!(command, Command::Undo(_)) {
            self.keep(engine);
        }
    }

    /// Takes note of a command that has succeeded.
    pub fn after(&mut self, command: &Command) {
        if replaces_game(command) {
            *self = Self::default();
        }
        self.is_edited |= edits_game(command);
    }

    /// Takes note that the game on the board is this one, so that it is not kept twice.
    pub fn resumed(&mut self, game: KeptGame) {
        *self = Self { is_edited: false, text: Some(game.text) };
    }

    /// Whether the data folder has the game on the board.
    pub fn has_game(&self) -> bool {
        self.text.is_some()
    }

    /// Nobody asked for this copy, so its failure stands in nobody's way.
    pub fn keep(&mut self, engine: &mut impl Ask) {
        if self.is_edited
            && let Ok(game) = engine.game()
            && let Ok(text) = engine.export("native")
            && put_first(game.kind, &text, self.text.as_deref()).is_ok()
        {
            *self = Self { is_edited: false, text: Some(text) };
        }
    }

    /// The kept games of these kinds, but for the one on the board; the latest first.
    pub fn others(&self, kinds: impl IntoIterator<Item = GameKind>) -> Vec<KeptGame> {
        let read = |path| {
            let left_at = fs::metadata(&path).and_then(|file| file.modified()).ok()?;
            Some(KeptGame { text: fs::read_to_string(path).ok()?, left_at })
        };
        let mut games: Vec<_> = kinds.into_iter().flat_map(places).filter_map(read).collect();
        games.retain(|game| Some(&game.text) != self.text.as_ref());
        games.sort_by_key(|game| std::cmp::Reverse(game.left_at));
        games
    }
}

pub fn has_any(game: GameKind) -> bool {
    places(game).iter().any(|path| path.exists())
}

pub fn replaces_game(command: &Command) -> bool {
    use Command as C;
    matches!(command, C::NewGame(..) | C::Load(..) | C::Import(..) | C::Position { .. } | C::Use(_))
}

/// `undo` is no edit: what it takes back stays in the data folder until another move is played.
fn edits_game(command: &Command) -> bool {
    use Command as C;
    match command {
        C::Move(_) | C::MoveUnanswered(_) | C::Place(_) | C::Bare(_) | C::Auto { .. } => true,
        C::Resign(_) | C::Draw | C::Forfeit(_) => true,
        // What was pasted has no file of its own.
        C::Position { .. } | C::Import(..) => true,
        C::Variation(_) | C::Comment(_) | C::Mark(_) | C::Promote | C::Delete | C::Tag { .. } => {
            true
        }
        C::Solve { annotate, .. } | C::Review { annotate, .. } => *annotate,
        _ => false,
    }
}

/// The files for one kind of game, the latest first.
fn places(game: GameKind) -> Vec<PathBuf> {
    let Some(folder) = session::data_folder() else { return Vec::new() };
    let name = |number| match number {
        1 => format!("last-{}.txt", game.name()),
        _ => format!("last-{}-{number}.txt", game.name()),
    };
    (1..=MAX_KEPT).map(|number| folder.join(name(number))).collect()
}

/// Makes `text` the latest game. The others move down, as far as the place of its `earlier` form,
/// a free place, or the oldest game.
fn put_first(game: GameKind, text: &str, earlier: Option<&str>) -> io::Result<()> {
    let places = places(game);
    let first = places.first().ok_or(io::ErrorKind::NotFound)?;
    if let Some(folder) = first.parent() {
        fs::create_dir_all(folder)?;
    }
    let is_spare = |path: &PathBuf| {
        !path.exists() || fs::read_to_string(path).is_ok_and(|old| Some(old.as_str()) == earlier)
    };
    let spare = places.iter().position(is_spare).unwrap_or(MAX_KEPT - 1);
    for pair in places[..=spare].windows(2).rev() {
        fs::rename(&pair[0], &pair[1])?;
    }
    files::replace(first, text.as_bytes())
}
