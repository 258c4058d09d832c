//! A game as it is kept: its start, its tags and its tree of moves.

use std::borrow::Cow;

use encoding_rs::Encoding;

use super::tags::{NO_RESULT, RESULT, RESULT_TAGS, TERMINATION, Tags, Verdict};
use crate::games::{AnyConfig, Gomoku, Hosted, Snake, Xiangqi};
use crate::model::{
    ConfigText, Ending, Game, GameKind, GameResult, GameText, GameTree, NodeId, Outcome,
    SettingError,
};

#[derive(Clone)]
pub struct Record<G: Game> {
    /// The position at the root.
    pub start: G,
    /// Whether `start` was set up, and does not follow from its config alone.
    pub is_set_up: bool,
    pub tree: GameTree<G::Move>,
    pub cursor: NodeId,
    /// That of the RenLib file which it came from. Its reader has no other way to tell it.
    pub code_page: Option<&'static Encoding>,
    tags: Tags,
    /// The main line that the result tags describe.
    described: Option<EndedLine<G::Move>>,
    /// Whether they were set before any move, for the game that is to be entered.
    is_result_foretold: bool,
    /// Whether it is a copy for a format in which tried moves have had to become the main line.
    is_all_analysis: bool,
    tag_edits: u64,
}

/// The moves that lead to a node, the last first, and how the game ends there.
#[derive(Clone)]
struct EndedLine<M> {
    moves: Vec<M>,
    ending: Option<Ending>,
}

impl<G: Game> Record<G> {
    /// A game in which nobody has moved.
    pub fn new(start: G) -> Self {
        Self {
            start,
            is_set_up: false,
            tree: GameTree::default(),
            cursor: NodeId::ROOT,
            code_page: None,
            tags: Tags::default(),
            described: None,
            is_result_foretold: false,
            is_all_analysis: false,
            tag_edits: 0,
        }
    }

    pub fn start(config: G::Config, seed: u64) -> Result<Self, SettingError> {
        G::from_config(config.seeded(seed)).map(Self::new)
    }

    /// A record with the same config and no moves or tags, from `position` or else from the start.
    pub fn restarted(&self, position: Option<G>) -> Self {
        match position {
            Some(position) => Self { is_set_up: true, ..Self::new(position) },
            None => Self::new(self.start.restart()),
        }
    }

    /// Whether it starts from a position of its own, and not from the game's usual one.
    pub fn is_problem(&self) -> bool
    where
        G: GameText,
    {
        self.is_set_up && self.start.fen() != self.start.restart().fen()
    }

    /// A count that grows with each change to the tree or the tags.
    pub fn edits(&self) -> u64 {
        self.tree.edits() + self.tag_edits
    }

    /// The game as it stands at a node.
    pub fn game_at(&self, id: NodeId) -> G {
        let mut game = self.start.clone();
        self.walk(&mut game, NodeId::ROOT, id);
        game
    }

    /// Takes `game`, which stands at the node `from`, to the node `to`.
    pub fn walk(&self, game: &mut G, from: NodeId, to: NodeId) {
        let fork = self.tree.common_ancestor(from, to);
        for _ in self.tree.ply(fork)..self.tree.ply(from) {
            game.undo();
        }
        for &mv in self.tree.path(fork, to).into_iter().filter_map(|id| self.tree.mv(id)) {
            game.play(mv);
        }
    }

    /// The last node of the main line. Any children that it has are analysis.
    pub fn end(&self) -> NodeId {
        self.line_end(NodeId::ROOT)
    }

    /// The moves of the game itself.
    pub fn main_line(&self) -> impl Iterator<Item = G::Move> {
        let is_unplayed = self.is_last_played(NodeId::ROOT);
        self.continuation(NodeId::ROOT)
            .take_while(move |_| !is_unplayed)
            .filter_map(|id| self.tree.mv(id).copied())
    }

    /// The nodes that follow `id` by first children, as far as one that ends the line.
    pub fn continuation(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.tree.first_child(id), |&id| {
            self.tree.first_child(id).filter(|_| !self.ends_line(id))
        })
    }

    /// The last node of the line through `id`. A record with no moves has no game to keep, so a
    /// result at the root ends no line.
    pub fn line_end(&self, id: NodeId) -> NodeId {
        if self.is_last_played(id) || id != NodeId::ROOT && self.is_result_at(id) {
            return id;
        }
        self.continuation(id).last().unwrap_or(id)
    }

    /// Whether the node's children are analysis.
    pub fn ends_line(&self, id: NodeId) -> bool {
        self.is_last_played(id) || self.is_result_at(id)
    }

    pub fn is_last_played(&self, id: NodeId) -> bool {
        self.tree.annotation(id).is_last_played
    }

    /// Makes the game end at the node although it has children, or go on through them.
    pub fn set_last_played(&mut self, id: NodeId, is_last: bool) {
        let is_last = is_last && self.tree.first_child(id).is_some();
        if self.is_last_played(id) != is_last {
            self.tree.annotate(id, |note| note.is_last_played = is_last);
        }
    }

    /// Makes the move to the node the game's latest. What was tried before it, or follows it, is
    /// analysis.
    pub fn play_on_to(&mut self, id: NodeId) {
        let Some(parent) = self.tree.parent(id) else { return };
        self.set_last_played(parent, false);
        if self.tree.first_child(parent) != Some(id) {
            self.tree.promote(id);
        }
        self.set_last_played(id, self.stated_result_at(id).is_none());
    }

    /// Removes a node other than the root, and all below it.
    pub fn remove(&mut self, id: NodeId) {
        let parent = self.tree.parent(id);
        self.tree.remove(id);
        if let Some(parent) = parent {
            self.set_last_played(parent, self.is_last_played(parent));
        }
    }

    /// Whether the main line passes through the node, and goes on.
    pub fn is_before_end(&self, id: NodeId) -> bool {
        if self.tree.first_child(id).is_none() {
            return false;
        }
        let end = self.end();
        id != end && self.tree.common_ancestor(id, end) == id
    }

    /// Whether an ending or the `Result` tag gives the node a result.
    pub fn is_result_at(&self, id: NodeId) -> bool {
        self.tree.annotation(id).ending.is_some() || self.stated_result_at(id).is_some()
    }

    /// What the `Result` tag says, if this is the node that it was given for.
    pub fn stated_result_at(&self, id: NodeId) -> Option<GameResult> {
        self.described.as_ref().filter(|line| line.moves.len() == self.tree.ply(id))?;
        let verdict = self.tags.verdict()?;
        let is_last = match id {
            NodeId::ROOT => self.tree.first_child(id).is_none(),
            _ => self.is_on_main_line(id),
        };
        (is_last && self.is_described(id)).then_some(verdict.into())
    }

    /// Whether first children lead to the node, past no ending and no last move of the game.
    fn is_on_main_line(&self, id: NodeId) -> bool {
        let is_last =
            |node| self.tree.annotation(node).ending.is_some() || self.is_last_played(node);
        let mut line = self.tree.continuation(NodeId::ROOT);
        !self.is_last_played(NodeId::ROOT)
            && line.find(|&node| node == id || is_last(node)) == Some(id)
    }

    /// How the main line ends off the board, if it does.
    pub fn ending(&self) -> Option<Ending> {
        self.tree.annotation(self.end()).ending
    }

    /// How the game stands at the node where `game` is. A record's own referee may have ruled
    /// otherwise than ours.
    pub fn outcome_at(&self, id: NodeId, game: &G) -> Option<Outcome> {
        let is_upheld =
            |ruling: &Outcome| self.stated_result_at(id).is_none_or(|it| it == ruling.result);
        let ending = self.tree.annotation(id).ending.map(G::outcome_of);
        ending.or_else(|| game.outcome()).or_else(|| game.ruling().filter(is_upheld))
    }

    /// The outcome that keeps a move from being played at the node where `game` is. Where the tags
    /// state the result, any move that the board allows can be tried, as analysis.
    pub fn bar_to_moves(&self, id: NodeId, game: &G) -> Option<Outcome> {
        if self.stated_result_at(id).is_some() { game.outcome() } else { self.outcome_at(id, game) }
    }

    /// The main line's result: as the tags state it, or else as the game ends. A tree of theory has
    /// none.
    pub fn result(&self) -> Option<GameResult> {
        if self.is_theory() {
            return None;
        }
        let end = self.end();
        self.stated_result_at(end)
            .or_else(|| Some(self.outcome_at(end, &self.game_at(end))?.result))
            .or_else(|| Some(self.tags.verdict().filter(|_| self.is_result_foretold)?.into()))
    }

    /// Whether a tag or an ending gives the main line its result, and not only the board.
    pub fn states_result(&self) -> bool {
        self.is_result_foretold || self.is_result_at(self.end())
    }

    /// Whether it is a tree that says it has no result. Then a mate ends only the line that it is on.
    pub fn is_theory(&self) -> bool {
        if self.is_all_analysis {
            return true;
        }
        self.tags.get(RESULT) == Some(NO_RESULT)
            && self.is_described(self.end())
            && self.ending().is_none()
            && self.tree.has_variations()
    }

    /// Says so, if the first line happens to end on the board. It holds while that line does.
    pub fn disclaim_result(&mut self) {
        if !self.states_result() && self.result().is_some() {
            self.set_tag(RESULT, NO_RESULT);
        }
    }

    /// Makes the line through the node the main line. It goes on past any result on the way.
    pub fn promote(&mut self, id: NodeId) {
        let end = self.end();
        if self.tree.common_ancestor(id, end) != id {
            self.set_last_played(end, false);
        }
        for node in self.tree.ancestors(id).skip(1).collect::<Vec<_>>() {
            self.remove_result_at(node);
        }
        self.tree.promote(id);
    }

    fn remove_result_at(&mut self, id: NodeId) {
        if self.stated_result_at(id).is_some() {
            self.tags.drop_result();
            self.described = None;
            self.is_result_foretold = false;
            self.tag_edits += 1;
        }
        if self.tree.annotation(id).ending.is_some() {
            self.tree.annotate(id, |note| note.ending = None);
        }
    }

    /// Removes the main line's result, and lets the game go on.
    pub fn remove_result(&mut self) {
        self.remove_result_at(self.end());
        self.tags.drop_result();
        self.described = None;
        self.is_result_foretold = false;
        self.tag_edits += 1;
    }

    /// The record as other programs' formats hold it. There a line ends only where its moves do, so
    /// analysis after its end hangs on a repeat of the last move. Before any move it has no place
    /// but the main line, which then has no result.
    pub fn with_analysis_apart(&self) -> Cow<'_, Self> {
        let end = self.end();
        if self.tree.first_child(end).is_none() {
            return Cow::Borrowed(self);
        }
        let mut record = self.clone();
        if end == NodeId::ROOT {
            record.remove_result();
            record.is_all_analysis = true;
        } else {
            record.tree.split_off_children(end);
        }
        record.set_last_played(end, false);
        Cow::Owned(record)
    }

    /// The value of a tag that does not state the result.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// The tags that are true: those that state a result are left out while the main line differs
    /// from the one that they came with. A foretold result holds until the game ends otherwise.
    pub fn tags(&self) -> Tags {
        let mut tags = self.tags.clone();
        let is_outdated = if self.is_result_foretold {
            self.result() != tags.verdict().map(GameResult::from)
        } else {
            self.described.is_some() && !self.is_described(self.end())
        };
        if is_outdated {
            tags.drop_result();
        }
        tags
    }

    /// Whether the `Result` tag was set before any move, and so holds for any main line.
    pub fn is_result_foretold(&self) -> bool {
        self.is_result_foretold
    }

    /// Replaces the tags with ones that describe the main line as it now stands, as `set_tags_of`.
    pub fn set_tags(&mut self, tags: Tags) -> Option<Verdict> {
        let end = self.end();
        self.set_tags_of(end, &self.game_at(end), tags)
    }

    /// Replaces the tags with those of a game that ends at `end`, where `game` is. A result that
    /// they state gives way to an end on the board, or to an ending; it is then returned.
    pub fn set_tags_of(&mut self, end: NodeId, game: &G, mut tags: Tags) -> Option<Verdict> {
        let ending = self.tree.annotation(end).ending.map(G::outcome_of);
        let actual = ending.or_else(|| game.outcome()).and_then(|it| Verdict::of(it.result));
        let mut overruled = None;
        if let (Some(stated), Some(actual)) = (tags.verdict(), actual)
            && stated != actual
        {
            overruled = Some(stated);
            tags.take(TERMINATION);
            tags.set(RESULT, actual.text());
        }
        let states_result = RESULT_TAGS.iter().any(|name| tags.get(name).is_some());
        self.described = states_result.then(|| self.line_to(end));
        self.is_result_foretold = false;
        self.tags = tags;
        self.tag_edits += 1;
        overruled
    }

    /// Sets one tag to exactly `value`, or clears it if that is empty. Returns as `set_tags`.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Option<Verdict> {
        if name.eq_ignore_ascii_case(RESULT) && value.is_empty() {
            self.remove_result();
        } else if RESULT_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name)) {
            let mut tags = self.tags();
            tags.replace(name, value);
            let overruled = self.set_tags(tags);
            self.is_result_foretold =
                self.tags.verdict().is_some() && self.tree.first_child(NodeId::ROOT).is_none();
            return overruled;
        } else {
            self.tags.replace(name, value);
            self.tag_edits += 1;
        }
        None
    }

    fn moves_back_from(&self, id: NodeId) -> impl Iterator<Item = &G::Move> {
        self.tree.ancestors(id).filter_map(|node| self.tree.mv(node))
    }

    fn line_to(&self, id: NodeId) -> EndedLine<G::Move> {
        let mut moves = Vec::with_capacity(self.tree.ply(id));
        moves.extend(self.moves_back_from(id));
        EndedLine { moves, ending: self.tree.annotation(id).ending }
    }

    /// Whether the result tags were given for the line that leads to the node.
    fn is_described(&self, id: NodeId) -> bool {
        self.described.as_ref().is_some_and(|line| {
            line.ending == self.tree.annotation(id).ending
                && self.moves_back_from(id).eq(&line.moves)
        })
    }

    /// Replaces each move by its image. The result stays with its line.
    pub(super) fn map_moves(&mut self, image: impl Fn(G::Move) -> G::Move) {
        self.tree.map_moves(|&mv| image(mv));
        for mv in self.described.iter_mut().flat_map(|line| &mut line.moves) {
            *mv = image(*mv);
        }
    }
}

/// A record of any of the games.
#[derive(Clone)]
pub enum AnyRecord {
    Snake(Box<Record<Snake>>),
    Gomoku(Box<Record<Gomoku>>),
    Xiangqi(Box<Record<Xiangqi>>),
}

/// A borrowed record of any of the games.
#[derive(Clone, Copy)]
pub enum RecordRef<'a> {
    Snake(&'a Record<Snake>),
    Gomoku(&'a Record<Gomoku>),
    Xiangqi(&'a Record<Xiangqi>),
}

/// A game whose records can be told from the others'.
pub trait Recorded: Hosted {
    fn owned(record: Record<Self>) -> AnyRecord;
    fn borrowed(record: &Record<Self>) -> RecordRef<'_>;
    /// `None` for another game's record.
    fn of_any(record: RecordRef<'_>) -> Option<&Record<Self>>;
}

macro_rules! recorded {
    ($($game:ident),+) => {$(
        impl Recorded for $game {
            fn owned(record: Record<Self>) -> AnyRecord {
                AnyRecord::$game(record.into())
            }

            fn borrowed(record: &Record<Self>) -> RecordRef<'_> {
                RecordRef::$game(record)
            }

            fn of_any(record: RecordRef<'_>) -> Option<&Record<Self>> {
                if let RecordRef::$game(record) = record { Some(record) } else { None }
            }
        }
    )+};
}
recorded!(Snake, Gomoku, Xiangqi);

impl<G: Recorded> From<Record<G>> for AnyRecord {
    fn from(record: Record<G>) -> Self {
        G::owned(record)
    }
}

impl AnyRecord {
    /// As [`Record::set_tag`].
    pub fn set_tag(&mut self, name: &str, value: &str) -> Option<Verdict> {
        match self {
            Self::Snake(record) => record.set_tag(name, value),
            Self::Gomoku(record) => record.set_tag(name, value),
            Self::Xiangqi(record) => record.set_tag(name, value),
        }
    }

    /// As [`Record::disclaim_result`].
    pub fn disclaim_result(&mut self) {
        match self {
            Self::Snake(record) => record.disclaim_result(),
            Self::Gomoku(record) => record.disclaim_result(),
            Self::Xiangqi(record) => record.disclaim_result(),
        }
    }

    pub fn borrowed(&self) -> RecordRef<'_> {
        match self {
            Self::Snake(record) => RecordRef::Snake(record),
            Self::Gomoku(record) => RecordRef::Gomoku(record),
            Self::Xiangqi(record) => RecordRef::Xiangqi(record),
        }
    }
}

impl RecordRef<'_> {
    pub fn cloned(self) -> AnyRecord {
        with_record!(self, record => record.clone().into())
    }

    /// A record with the same rules and start, and nothing else.
    pub fn without_moves(self) -> AnyRecord {
        with_record!(self, record => {
            let Record { is_set_up, code_page, .. } = *record;
            Record { is_set_up, code_page, ..Record::new(record.start.clone()) }.into()
        })
    }

    pub fn config(self) -> AnyConfig {
        with_record!(self, record => record.start.config().into())
    }

    pub fn kind(self) -> GameKind {
        self.config().kind()
    }
}

/// Evaluates `$body` with `$record` bound to the record that a [`RecordRef`] holds.
macro_rules! with_record {
    ($any:expr, $record:ident => $body:expr) => {
        match $any {
            $crate::records::RecordRef::Snake($record) => $body,
            $crate::records::RecordRef::Gomoku($record) => $body,
            $crate::records::RecordRef::Xiangqi($record) => $body,
        }
    };
}
pub(crate) use with_record;
