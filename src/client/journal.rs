//! The edits of a large tree, as lines that go on from its native save. To add them to the kept
//! copy costs the same whatever the size of the tree.

use serde_json::Value;

use super::kept_games::Stamp;
use crate::games::AnyMove;
use crate::model::words::quote;
use crate::model::{Mark, NodeId};
use crate::protocol::{Command, Engine};
use crate::records::{MAX_COMMAND_BYTES, NewGame, Recorded};
use crate::session::{Mode, Session, with_session};

/// A smaller tree is written whole in no time to speak of. The laws play small games, and must
/// meet both ways.
const MAX_REWRITTEN: usize = if cfg!(test) { 2 } else { 10_000 };

pub struct Journal {
    /// Of the file that the lines go on from.
    pub stamp: Stamp,
    /// Those that the file lacks.
    lines: String,
    /// The game that the file and the lines come to.
    game: Outline,
}

/// As much of a game as tells what a command has done to it.
struct Outline {
    settings: NewGame,
    revision: u64,
    note_edits: u64,
    nodes: usize,
    /// Whether each move and `undo` is followed by `playon`.
    is_in_play: bool,
    /// To the cursor. A save numbers its nodes anew, so lines find them by their moves.
    path: Vec<Step>,
}

struct Step {
    mv: AnyMove,
    is_last_child: bool,
}

impl Outline {
    /// `None` for a game that is written whole. Clocks change with no command, and Snake's one line
    /// is as long as its tree.
    fn of(engine: &Engine) -> Option<Self> {
        fn of<G: Recorded>(session: &Session<G>) -> Option<Outline> {
            let (settings, record) = (session.saved().settings(), session.record());
            let tree = &record.tree;
            let is_small = tree.move_count() <= MAX_REWRITTEN;
            if is_small || settings.clock.is_some() || !G::KIND.has_two_sides() {
                return None;
            }
            let mut path = Vec::new();
            for id in tree.path(NodeId::ROOT, record.cursor) {
                let is_last_child = tree.next_sibling(id).is_none();
                path.push(Step { mv: G::any_move(*tree.mv(id)?), is_last_child });
            }
            Some(Outline {
                settings,
                revision: session.revision(),
                note_edits: tree.note_edits(),
                nodes: tree.move_count(),
                is_in_play: session.mode() == Some(Mode::Play),
                path,
            })
        }
        with_session!(engine.session().ok()?, session => of(session))
    }
}

/// A command with these moves, or nothing if there are none.
fn with_moves(command: &str, steps: &[Step]) -> String {
    if steps.is_empty() {
        return String::new();
    }
    let moves: Vec<String> = steps.iter().map(|step| step.mv.to_string()).collect();
    format!("{command} {}\n", moves.join(" "))
}

/// It adds any moves of the path that are new.
fn go_along(path: &[Step]) -> String {
    format!("goto start\n{}", with_moves("variation", path))
}

/// The lines that do what the command has done; `None` if there are no such.
fn lines_of(command: &Command, before: &Outline, after: &Outline) -> Option<String> {
    use Command as C;
    let play_on = if after.is_in_play { "playon\n" } else { "" };
    let edit = match command {
        C::Comment(text) => format!("comment {}\n", Value::from(text.as_str())),
        C::Mark(mark) => format!("mark {}\n", mark.map_or("none", Mark::symbol)),
        C::Label { point, text } => format!("label {} {}\n", quote(point), quote(text)),
        C::Tag { name, value } => format!("tag {} {}\n", quote(name), quote(value)),
        C::Promote => "promote\n".into(),
        C::PlayOn => "playon\n".into(),
        C::Delete => "delete\n".into(),
        C::Variation(_) => with_moves("variation", &after.path[before.path.len()..]),
        C::Try(_) => with_moves("try", &after.path[before.path.len()..]),
        // Moves and `undo` may also take away a result, or shift the game's end.
        _ if after.note_edits != before.note_edits => return None,
        C::Move(_) | C::Bare(_) | C::Place(_) | C::MoveUnanswered(_) | C::Redo(_) => {
            let first_new = after.path.len().checked_sub(after.nodes.checked_sub(before.nodes)?)?;
            // `redo` may put a variation back among its rivals.
            if !after.path.get(first_new)?.is_last_child {
                return None;
            }
            return Some(go_along(&after.path) + play_on);
        }
        C::Undo(_) => {
            let first_gone = before.path.len().checked_sub(before.nodes - after.nodes)?;
            return Some(go_along(before.path.get(..=first_gone)?) + "delete\n" + play_on);
        }
        _ => return None,
    };
    Some(go_along(&before.path) + &edit).filter(|_| edit.len() <= MAX_COMMAND_BYTES)
}

impl Journal {
    /// For a game that has just been written whole; `None` if it is to be written so each time.
    pub fn begin(stamp: Stamp, engine: &Engine) -> Option<Self> {
        Some(Self { stamp, lines: String::new(), game: Outline::of(engine)? })
    }

    /// Finds the cursor again. `None` if the game has changed unnoted.
    pub fn follow(self, engine: &Engine) -> Option<Self> {
        let game = Outline::of(engine)?;
        let is_same = game.revision == self.game.revision && game.settings == self.game.settings;
        if is_same { Some(Self { game, ..self }) } else { None }
    }

    /// Takes note of the command that has run since `follow`. `None` if it cannot.
    pub fn note(mut self, command: &Command, engine: &Engine) -> Option<Self> {
        let mut game = Outline::of(engine)?;
        game.settings = self.game.settings;
        if game.revision != self.game.revision {
            self.lines += &lines_of(command, &self.game, &game)?;
        }
        Some(Self { game, ..self })
    }

    /// What the file lacks, down to where the cursor is.
    pub fn take_lines(&mut self) -> String {
        std::mem::take(&mut self.lines) + &go_along(&self.game.path)
    }
}
