//! What the engine has to tell. Dialects and clients match on these.

use std::fmt;
use std::time::Duration;

use super::external::{NamedEngine, Thinker};
use super::grade::Grade;
use super::mode::Mode;
use super::movelist::{Listed, MoveList};
use super::names::{CommandName, OptionName};
use super::problem::Warning;
use crate::games::{AnyMove, Effect, NamedOpening, View};
use crate::library::{Entry, MergeCounts, Tally};
use crate::model::{
    Annotation, Cell, Colour, Domain, GameKind, GameResult, Label, Mark, NodeId, Outcome, Seat,
    Setting, SettingValue,
};
use crate::records::{NewGame, Summary};
use crate::search::{Chance, Progress, Score, Verdict};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Ready,
    Id,
    Games,
    Commands(Vec<CommandName>),
    Option(OptionInfo),
    Engine(NamedEngine),
    Setting(SettingInfo),
    Help(String),

    Game(NewGame),
    Opened(Summary),
    Played(Played),
    Over(Over),
    /// The opponent turns down a draw.
    Declined,
    /// `auto all` gave up after this many steps without an apple.
    Stalled(u64),

    At(At),
    Node(Box<Node>),
    Next(Box<Next>),
    Merged(MergeCounts),
    MoveList(Box<MoveList>),
    Listed(Box<Listed>),
    Tag {
        name: String,
        value: String,
    },
    State(Box<State>),
    Legal(Legal),
    History(Vec<NotatedMove>),
    Fen(String),
    Opening(NamedOpening),
    Board(Box<Board>),
    Export(String),
    Entry(Box<Entry>),
    /// How many games `find` has found.
    Found(usize),
    Book(NotatedMove, Tally),

    /// Whose thinking the events after it are.
    Analyst(Thinker),
    Info(SearchInfo),
    BestMove(BestMove),
    Reviewed(Box<Reviewed>),
    Accuracy(Accuracy),
    Solved(Solved),
    Guessed(Box<Guessed>),
    Eval(Score),
    Divide {
        mv: AnyMove,
        nodes: u64,
    },
    Perft(Perft),

    HighScore(HighScore),
    Warning(Box<Warning>),
}

impl Event {
    /// Whether it comes in the midst of long work, and so should be shown at once.
    pub fn is_progress(&self) -> bool {
        matches!(self, Self::Info(_) | Self::Divide { .. })
    }
}

impl From<Warning> for Event {
    fn from(warning: Warning) -> Self {
        Self::Warning(warning.into())
    }
}

/// A move, with its text if a notation is chosen. It displays as people want to read it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotatedMove {
    pub mv: AnyMove,
    pub text: Option<String>,
}

impl fmt::Display for NotatedMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.text {
            Some(text) => f.write_str(text),
            None => self.mv.fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionInfo {
    pub name: OptionName,
    pub domain: Domain,
    pub default: SettingValue,
    /// `None` for an option of a game other than the current one.
    pub value: Option<SettingValue>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingInfo {
    pub game: GameKind,
    pub setting: Setting,
    /// `None` if it has no fixed one.
    pub default: Option<SettingValue>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    pub mv: NotatedMove,
    pub by: Option<Colour>,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Over {
    pub game: GameKind,
    pub outcome: Outcome,
    /// In a game that is played for points.
    pub score: Option<u32>,
    /// The stones that won.
    pub line: Vec<Cell>,
    /// How many moves of the command came after the end.
    pub dropped: usize,
}

/// Where the cursor is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct At {
    pub node: NodeId,
    pub ply: usize,
    pub last: Option<AnyMove>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub game: GameKind,
    pub id: NodeId,
    pub parent: Option<NodeId>,
    pub ply: usize,
    pub mv: Option<NotatedMove>,
    /// Only at the root.
    pub fen: Option<String>,
    pub annotation: Annotation,
    /// What the annotation's ending comes to, or how a game of two has ended on the board.
    pub outcome: Option<Outcome>,
    /// What the `Result` tag says, at the node that it was given for, unless the board shows it.
    pub stated_result: Option<GameResult>,
}

impl Node {
    /// The result that ends a line here. The node's children are then analysis.
    pub fn result(&self) -> Option<GameResult> {
        self.outcome.map(|outcome| outcome.result).or(self.stated_result)
    }
}

/// A move that the tree has from the cursor's position, by any order of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Next {
    pub mv: NotatedMove,
    pub node: NodeId,
    /// The leaves at or below the node.
    pub lines: usize,
    pub label: Option<String>,
    pub mark: Option<Mark>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub view: View,
    pub over: Option<Over>,
    pub node: NodeId,
    pub ply: usize,
    /// The moves of the cursor's children.
    pub next: Vec<AnyMove>,
    pub labels: Vec<Label>,
    /// How many plies were taken back to here.
    pub redo: usize,
    /// By seat.
    pub clocks: Option<[Duration; 2]>,
    /// Only in a game that is played for points.
    pub aid: Option<Aid>,
    /// The player who has each side now.
    pub seats: [Seat; 2],
    /// The present colour of the player who is to act; `None` in a game of one player.
    pub actor: Option<Colour>,
    /// The `opponent`'s present colour.
    pub engine: Option<Colour>,
    /// The present colour of the player whose clock runs.
    pub running: Option<Colour>,
    /// `None` until a client has given the game one.
    pub mode: Option<Mode>,
    /// Changes whenever the tree or the tags do, and is never reused in a process.
    pub revision: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legal {
    pub moves: Vec<NotatedMove>,
    /// In Snake, the moves that survive.
    pub safe: Option<Vec<AnyMove>>,
    pub may_pass: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub rows: Vec<String>,
    /// These two make the caption.
    pub view: View,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchInfo {
    pub progress: Progress,
    /// From 1, when several lines were asked for.
    pub rank: Option<usize>,
    pub score: Score,
    pub chance: Chance,
    pub line: Vec<NotatedMove>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestMove {
    pub best: NotatedMove,
    /// The answer that the engine expects.
    pub ponder: Option<AnyMove>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reviewed {
    pub node: NodeId,
    pub ply: usize,
    pub mv: NotatedMove,
    pub by: Option<Colour>,
    /// The mover's, as `go` would give it for this move. Snake has none.
    pub score: Option<Score>,
    /// The same, for `best`.
    pub best_score: Option<Score>,
    /// The mover's expected points after the move, from 0 to 100.
    pub chance: u8,
    /// How far `chance` is below the best move's.
    pub loss: u8,
    pub best: NotatedMove,
    /// The better line, from `best` on; `best` alone if that was played.
    pub line: Vec<NotatedMove>,
    pub grade: Grade,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accuracy {
    pub colour: Colour,
    /// `None` if a stop has left none of its moves judged.
    pub percent: Option<u8>,
    pub inaccuracies: usize,
    pub mistakes: usize,
    pub blunders: usize,
    /// Whether the review was stopped before it was whole.
    pub is_stopped: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solved {
    pub verdict: Verdict,
    /// How many moves the winner needs.
    pub moves: Option<usize>,
    pub line: Vec<NotatedMove>,
    pub is_shortest: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guessed {
    pub mv: NotatedMove,
    pub verdict: GuessVerdict,
    /// Whether it wins, but more slowly than another move.
    pub is_longer: bool,
    /// Whether a proved win was at stake, rather than the record's move or expected points.
    pub is_by_proof: bool,
    /// The play that follows a wrong move.
    pub refutation: Option<Vec<NotatedMove>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum GuessVerdict {
    Right,
    /// Right, and the last move that there is to find.
    Solved,
    Wrong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Perft {
    pub depth: u32,
    pub nodes: u64,
    pub time: Duration,
    pub is_stopped: bool,
}

/// A row of a table of Snake's best scores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HighScore {
    pub rank: usize,
    pub score: u64,
    pub steps: u64,
    pub date: String,
    /// Seconds since 1970, if known.
    pub time: Option<u64>,
    /// The table's `key=value` words.
    pub settings: String,
    /// Whether it is the game that has just ended.
    pub is_new: bool,
    /// Whether its table is that of the current game.
    pub is_current: bool,
}

/// Why a game cannot make a high score. It converts to the word after `aid`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Aid {
    Engine,
    GoingBack,
    SetUp,
    Record,
}
