//! Commands, typed.

use std::path::PathBuf;

use encoding_rs::Encoding;

use super::expect::Expect;
use super::options::SetOption;
use crate::library::{Filter, Query, SaveOptions, Selection};
use crate::model::words::Word;
use crate::model::{GameKind, Mark};
use crate::records::{Format, NewGame, ReadOptions};
use crate::search::{Limits, Method};
use crate::session::{
    ClockAction, Count, Go, ModeChoice, Moves, Problem, Subtree, Target, Transformation,
};

/// A parsed line. What only a game can read, such as a move or a side, is still a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Hello,
    IsReady,
    Help(Option<Word>),
    Stop,
    Quit,
    Set(SetOption),
    Use(Word),
    Scores,
    Expect(Box<Expect>),
    /// The line after `expect … from`, where that is no command. It fails so when it is run.
    Malformed(Box<Problem>),

    NewGame(Box<NewGame>),
    Settings(Option<GameKind>),
    Load(PathBuf, Box<ReadOptions>),
    Import(String, Box<ReadOptions>),
    /// A file that a client has read.
    Upload(Vec<u8>, Box<ReadOptions>),
    Save(PathBuf, SaveOptions),
    Export(Format),
    List(PathBuf, Box<Selection>),

    Move(Moves),
    /// The point as it was typed, with plain spaces.
    Place(Word),
    /// One move that the opponent does not answer, for a client that asks for the answer itself.
    /// No line spells it.
    MoveUnanswered(crate::games::AnyMove),
    /// A line that starts with no command's name: moves, or a mistake.
    Bare(Moves),
    /// `fen` is `None` for `startpos`.
    Position {
        fen: Option<String>,
        moves: Moves,
    },
    Undo(Count),
    Redo(Count),
    Resign(Option<Word>),
    Draw,
    Forfeit(Word),
    Clocks(ClockAction),

    Goto(Target),
    Variation(Moves),
    Try(Moves),
    Comment(String),
    Mark(Option<Mark>),
    Label {
        point: Word,
        text: String,
    },
    Promote,
    PlayOn,
    Mode(ModeChoice),
    Delete,
    Next,
    Merge(PathBuf, Box<Filter>, Option<&'static Encoding>),
    Transform(Transformation),
    Tag {
        name: Word,
        value: String,
    },

    Legal(Option<Word>),
    Board,
    State,
    History,
    Fen,
    Tree(Subtree),
    /// With the most moves of a tree that is listed whole.
    MoveList(usize),
    Tags,
    Opening,
    Book(Box<Filter>),
    Find(Box<Query>),

    Go(Box<Go>),
    /// `count` is `None` for `all`.
    Auto {
        count: Option<u64>,
        go: Box<Go>,
    },
    Review {
        annotate: bool,
        limits: Box<Limits>,
    },
    Solve {
        method: Method,
        annotate: bool,
        limits: Box<Limits>,
    },
    Guess(Moves),
    /// The line that guesses are to find, as a `solution`, for a client's hints.
    Reveal,
    Perft {
        depth: u32,
        divide: bool,
    },
    Eval,
}

impl Command {
    /// The command that does the work: this one, or the one that it checks.
    #[inline]
    pub fn subject(&self) -> &Self {
        match self {
            Self::Expect(expect) => &expect.command,
            _ => self,
        }
    }

    pub fn changes_position(&self) -> bool {
        matches!(
            self.subject(),
            Self::NewGame(..)
                | Self::Load(..)
                | Self::Import(..)
                | Self::Upload(..)
                | Self::Move(_)
                | Self::MoveUnanswered(_)
                | Self::Place(_)
                | Self::Bare(_)
                | Self::Position { .. }
                | Self::Undo(_)
                | Self::Redo(_)
                | Self::Resign(_)
                | Self::Draw
                | Self::Forfeit(_)
                | Self::Goto(_)
                | Self::Variation(_)
                | Self::Try(_)
                | Self::Guess(_)
                | Self::Mode(ModeChoice::Play | ModeChoice::Open)
                | Self::Delete
                | Self::Transform(_)
                | Self::Auto { .. }
        )
    }

    pub fn reaches_files(&self) -> bool {
        match self.subject() {
            Self::Load(..) | Self::Save(..) | Self::List(..) | Self::Merge(..) => true,
            Self::Set(SetOption::Book(path)) => path.is_some(),
            _ => false,
        }
    }
}
