//! A game as it is kept: its settings, its tags and its tree of moves.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::time::Instant;

use encoding_rs::Encoding;

use super::tags::{RESULT, RESULT_TAGS, TERMINATION, Tags, Verdict};
use crate::games::{Gomoku, Snake, Xiangqi};
use crate::model::{
    Clocks, Colour, Domain, Ending, Game, GameKind, GameResult, GameTree, NameKind, NodeId,
    Outcome, Seat, Setting, SettingError, SettingValue, Settings, Side, read_choice, read_number,
};
use crate::search::Limits;

/// Random seeds stay below this, so that a JavaScript number holds them.
const RANDOM_SEEDS: u64 = 1 << 53;
/// The settings that version 1 of the native save lacks. They come last in the `game` line, and
/// each is `none` by default.
pub const LATER_SETTINGS: [&str; 3] = ["opening", "handicap", "clock"];

#[derive(Clone)]
pub struct Record<G: Game> {
    /// The position at the root.
    pub start: G,
    /// Whether `start` came from a FEN, and not from the settings alone.
    pub is_set_up: bool,
    pub tree: GameTree<G::Move>,
    pub cursor: NodeId,
    pub seed: u64,
    /// The side that the engine has at the start.
    pub opponent: Option<Side>,
    pub level: u8,
    pub clocks: Option<Clocks>,
    /// That of the RenLib file which it came from. Its reader has no other way to tell it.
    pub code_page: Option<&'static Encoding>,
    tags: Tags,
    /// The main line that the result tags describe.
    described: Option<Fingerprint>,
    tag_edits: u64,
}

/// Tells a line of moves, with its ending, from any other.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Fingerprint {
    plies: usize,
    hash: u64,
}

impl<G: Game> Record<G> {
    /// Every key that `newgame` takes for this game.
    pub fn keys() -> Vec<Setting> {
        let mut keys = G::SETTINGS.to_vec();
        if G::KIND.has_two_sides() {
            let opponents: &[&str] = match G::KIND {
                GameKind::Xiangqi => &["red", "black", "none"],
                _ => &["black", "white", "none"],
            };
            keys.extend([
                Setting::new("opponent", Domain::Choice(opponents)),
                Setting::new("level", Domain::Number { min: 1, max: Limits::TOP_LEVEL.into() }),
                Setting::new("clock", Domain::Other),
            ]);
        }
        keys.push(Setting::new("seed", Domain::Number { min: 0, max: u64::MAX }));
        keys.sort_by_key(|setting| LATER_SETTINGS.contains(&setting.key));
        keys
    }

    /// A game in which nobody has moved.
    pub fn new(settings: &Settings) -> Result<Self, SettingError> {
        let keys: Vec<&str> = Self::keys().iter().map(|setting| setting.key).collect();
        settings.check_keys(NameKind::Setting, &keys)?;
        let seed = settings.number("seed", 0..=u64::MAX)?;
        let seed = seed.unwrap_or_else(|| rand::random_range(0..RANDOM_SEEDS));
        let mut record = Self {
            start: G::start(settings, seed)?,
            is_set_up: false,
            tree: GameTree::default(),
            cursor: NodeId::ROOT,
            seed,
            opponent: None,
            level: Limits::TOP_LEVEL,
            clocks: settings.time_control()?.map(Clocks::new),
            code_page: None,
            tags: Tags::default(),
            described: None,
            tag_edits: 0,
        };
        if let Some(text) = settings.text("opponent") {
            record.set_opponent(text)?;
        }
        if let Some(text) = settings.text("level") {
            record.set_level(text)?;
        }
        Ok(record)
    }

    /// A record with the same settings and no moves or tags, from `position` or else from the start.
    pub fn restarted(&self, position: Option<G>) -> Self {
        Self {
            is_set_up: position.is_some(),
            start: position.unwrap_or_else(|| self.start.restart()),
            tree: GameTree::default(),
            cursor: NodeId::ROOT,
            clocks: self.clocks.as_ref().map(|clocks| Clocks::new(clocks.control)),
            tags: Tags::default(),
            described: None,
            ..*self
        }
    }

    /// Takes a colour of this game, or `none`.
    pub fn set_opponent(&mut self, text: &str) -> Result<(), SettingError> {
        let sides = Side::BOTH.into_iter();
        let mut choices: Vec<_> =
            sides.filter_map(|side| Some((G::KIND.colour(side)?.name(), Some(side)))).collect();
        choices.push(("none", None));
        self.opponent = read_choice("opponent", text, &choices)?;
        Ok(())
    }

    pub fn set_level(&mut self, text: &str) -> Result<(), SettingError> {
        self.level = read_number("level", text, 1..=Limits::TOP_LEVEL)?;
        Ok(())
    }

    pub fn opponent_colour(&self) -> Option<Colour> {
        G::KIND.colour(self.opponent?)
    }

    /// The engine's seat, if it is an opponent.
    pub fn engine_seat(&self) -> Option<Seat> {
        self.opponent.map(|side| self.start.seat(side))
    }

    /// A count that grows with each change to the tree or the tags.
    pub fn edits(&self) -> u64 {
        self.tree.edits() + self.tag_edits
    }

    /// Every setting in force, such that `new` would make the same game of them.
    pub fn settings(&self) -> Vec<(&'static str, SettingValue)> {
        let mut settings = self.start.settings();
        if G::KIND.has_two_sides() {
            let opponent = self.opponent_colour().map(SettingValue::choice);
            let clock =
                self.clocks.as_ref().map(|clocks| SettingValue::Text(clocks.control.to_string()));
            settings.extend([
                ("opponent", opponent.unwrap_or(SettingValue::NONE)),
                ("level", SettingValue::Number(self.level.into())),
                ("clock", clock.unwrap_or(SettingValue::NONE)),
            ]);
        }
        settings.push(("seed", SettingValue::Number(self.seed)));
        settings.sort_by_key(|(key, _)| LATER_SETTINGS.contains(key));
        settings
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

    /// The last node of the main line. If it has the result, its children are analysis.
    pub fn end(&self) -> NodeId {
        self.line_end(NodeId::ROOT)
    }

    /// The moves of the game itself.
    pub fn main_line(&self) -> impl Iterator<Item = G::Move> {
        self.continuation(NodeId::ROOT).filter_map(|id| self.tree.mv(id).copied())
    }

    /// The nodes that follow `id` by first children, as far as one that has a result.
    pub fn continuation(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.tree.first_child(id), |&id| {
            self.tree.first_child(id).filter(|_| !self.is_result_at(id))
        })
    }

    /// The last node of the line through `id`. A record with no moves has no game to keep, so a
    /// result at the root ends no line.
    pub fn line_end(&self, id: NodeId) -> NodeId {
        if id != NodeId::ROOT && self.is_result_at(id) {
            return id;
        }
        self.continuation(id).last().unwrap_or(id)
    }

    /// Whether an ending or the `Result` tag gives the node a result.
    pub fn is_result_at(&self, id: NodeId) -> bool {
        self.tree.annotation(id).ending.is_some() || self.stated_result_at(id).is_some()
    }

    /// What the `Result` tag says, if this is the node that it was given for.
    pub fn stated_result_at(&self, id: NodeId) -> Option<GameResult> {
        let described = self.described.filter(|line| line.plies == self.tree.ply(id))?;
        let verdict = self.tags.verdict()?;
        let is_last = match id {
            NodeId::ROOT => self.tree.first_child(id).is_none(),
            _ => self.is_on_main_line(id),
        };
        (is_last && self.fingerprint(id) == described).then_some(verdict.into())
    }

    /// Whether first children lead to the node, past no ending.
    fn is_on_main_line(&self, id: NodeId) -> bool {
        let mut line = self.tree.continuation(NodeId::ROOT);
        line.find(|&node| node == id || self.tree.annotation(node).ending.is_some()) == Some(id)
    }

    /// How the main line ends off the board, if it does.
    pub fn ending(&self) -> Option<Ending> {
        self.tree.annotation(self.end()).ending
    }

    /// Ends the game at a node.
    pub fn end_at(&mut self, id: NodeId, ending: Ending) {
        self.tree.annotate(id, |note| note.ending = Some(ending));
        self.stop_clocks_at(id);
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

    /// The main line's result: as the tags state it, or else as the game ends.
    pub fn result(&self) -> Option<GameResult> {
        let end = self.end();
        self.stated_result_at(end)
            .or_else(|| Some(self.outcome_at(end, &self.game_at(end))?.result))
    }

    /// Makes the line through the node the main line. It goes on past any result on the way.
    pub fn promote(&mut self, id: NodeId) {
        for node in self.tree.ancestors(id).skip(1).collect::<Vec<_>>() {
            self.remove_result_at(node);
        }
        self.tree.promote(id);
    }

    fn remove_result_at(&mut self, id: NodeId) {
        if self.stated_result_at(id).is_some() {
            self.tags.drop_result();
            self.described = None;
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
        self.tag_edits += 1;
    }

    /// The record as other programs' formats hold it. There a line ends only where its moves do, so
    /// analysis after the result hangs on a repeat of the last move.
    pub fn with_analysis_apart(&self) -> Cow<'_, Self> {
        let end = self.end();
        if self.tree.first_child(end).is_none() {
            return Cow::Borrowed(self);
        }
        let mut record = self.clone();
        record.tree.split_off_children(end);
        Cow::Owned(record)
    }

    /// Whether a move from the node goes on with the game that the clocks time.
    pub fn is_timed(&self, id: NodeId) -> bool {
        let Some(clocks) = &self.clocks else { return false };
        let is_last = clocks.node() == id || clocks.running().is_none() && self.end() == id;
        is_last && (id == NodeId::ROOT || !self.is_result_at(id))
    }

    /// Stops the clocks if this is their node.
    pub fn stop_clocks_at(&mut self, id: NodeId) {
        if let Some(clocks) = self.clocks.as_mut().filter(|clocks| clocks.node() == id) {
            clocks.stop(Instant::now());
        }
    }

    /// The tags that are true: those that state a result are left out while the main line differs
    /// from the one that they came with.
    pub fn tags(&self) -> Tags {
        let mut tags = self.tags.clone();
        if self.described.is_some_and(|line| line != self.fingerprint(self.end())) {
            tags.drop_result();
        }
        tags
    }

    /// Replaces the tags with ones that describe the main line as it now stands.
    pub fn set_tags(&mut self, tags: Tags) {
        let end = self.end();
        self.set_tags_of(end, &self.game_at(end), tags);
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
        self.described = states_result.then(|| self.fingerprint(end));
        self.tags = tags;
        self.tag_edits += 1;
        if self.is_result_at(end) {
            self.stop_clocks_at(end);
        }
        overruled
    }

    /// Sets one tag to exactly `value`, or clears it if that is empty.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        if name.eq_ignore_ascii_case(RESULT) && value.is_empty() {
            self.remove_result();
        } else if RESULT_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name)) {
            let mut tags = self.tags();
            tags.replace(name, value);
            self.set_tags(tags);
        } else {
            self.tags.replace(name, value);
            self.tag_edits += 1;
        }
    }

    /// Of the line that leads to the node.
    fn fingerprint(&self, id: NodeId) -> Fingerprint {
        let mut hasher = Fnv::default();
        for mv in self.tree.ancestors(id).filter_map(|node| self.tree.mv(node)) {
            mv.hash(&mut hasher);
        }
        self.tree.annotation(id).ending.hash(&mut hasher);
        Fingerprint { plies: self.tree.ply(id), hash: hasher.finish() }
    }
}

/// The FNV-1a hash, which is quick on the byte or two of a move.
struct Fnv(u64);

impl Default for Fnv {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn finish(&self) -> u64 {
        self.0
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

impl AnyRecord {
    pub fn new(kind: GameKind, settings: &Settings) -> Result<Self, SettingError> {
        Ok(match kind {
            GameKind::Snake => Self::Snake(Record::new(settings)?.into()),
            GameKind::Gomoku => Self::Gomoku(Record::new(settings)?.into()),
            GameKind::Xiangqi => Self::Xiangqi(Record::new(settings)?.into()),
        })
    }

    /// Every key that `newgame` takes for a game.
    pub fn keys(kind: GameKind) -> Vec<Setting> {
        match kind {
            GameKind::Snake => Record::<Snake>::keys(),
            GameKind::Gomoku => Record::<Gomoku>::keys(),
            GameKind::Xiangqi => Record::<Xiangqi>::keys(),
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
    #[cfg(feature = "clients")]
    pub fn cloned(self) -> AnyRecord {
        match self {
            Self::Snake(record) => AnyRecord::Snake(record.clone().into()),
            Self::Gomoku(record) => AnyRecord::Gomoku(record.clone().into()),
            Self::Xiangqi(record) => AnyRecord::Xiangqi(record.clone().into()),
        }
    }

    pub fn kind(self) -> GameKind {
        match self {
            Self::Snake(_) => GameKind::Snake,
            Self::Gomoku(_) => GameKind::Gomoku,
            Self::Xiangqi(_) => GameKind::Xiangqi,
        }
    }
}

/// Evaluates `$body` with `$record` bound to the record that a [`RecordRef`] holds.
macro_rules! with_record {
    ($any:expr, $record:ident => $body:expr) => {
        match $any {
            $crate::record::RecordRef::Snake($record) => $body,
            $crate::record::RecordRef::Gomoku($record) => $body,
            $crate::record::RecordRef::Xiangqi($record) => $body,
        }
    };
}
pub(crate) use with_record;
