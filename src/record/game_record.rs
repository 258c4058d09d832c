//! A game as it is kept: its settings, its tags and its tree of moves.

use std::hash::{Hash, Hasher};

use super::tags::{RESULT_TAGS, Tags, Verdict};
use crate::games::{Gomoku, Snake, Xiangqi};
use crate::model::{
    Clocks, Colour, Domain, Ending, Game, GameKind, GameResult, GameTree, NameKind, NodeId,
    Outcome, Setting, SettingError, SettingValue, Settings, Side, read_choice, read_number,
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
    tags: Tags,
    /// The `main_line_digest` of the game that the result tags describe.
    result_describes: Option<u64>,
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
            tags: Tags::default(),
            result_describes: None,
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
            clocks: self.clocks.map(|clocks| Clocks::new(clocks.control)),
            tags: Tags::default(),
            result_describes: None,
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

    /// Every setting in force, such that `new` would make the same game of them.
    pub fn settings(&self) -> Vec<(&'static str, SettingValue)> {
        let mut settings = self.start.settings();
        if G::KIND.has_two_sides() {
            let opponent = self.opponent_colour().map(SettingValue::choice);
            let clock = self.clocks.map(|clocks| SettingValue::Text(clocks.control.to_string()));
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

    /// The last node of the main line.
    pub fn end(&self) -> NodeId {
        self.tree.line_end(NodeId::ROOT)
    }

    /// How the main line ends off the board, if it does.
    pub fn ending(&self) -> Option<Ending> {
        self.tree.annotation(self.end()).ending
    }

    /// How the game stands at the node where `game` is.
    pub fn outcome_at(&self, id: NodeId, game: &G) -> Option<Outcome> {
        self.tree.annotation(id).ending.map(G::outcome_of).or_else(|| game.judge())
    }

    /// The tags that are true: those that state a result are left out while the main line differs
    /// from the one that they came with.
    pub fn tags(&self) -> Tags {
        let mut tags = self.tags.clone();
        if self.is_result_stale() {
            tags.drop_result();
        }
        tags
    }

    fn is_result_stale(&self) -> bool {
        self.result_describes.is_some_and(|digest| digest != self.main_line_digest())
    }

    /// The main line's result: as the tags state it, or else as the game ends.
    pub fn result(&self) -> Option<GameResult> {
        match self.tags.verdict().filter(|_| !self.is_result_stale()) {
            Some(Verdict::Win(winner)) => Some(GameResult::Win(winner)),
            Some(Verdict::Draw) => Some(GameResult::Draw),
            None => Some(self.outcome_at(self.end(), &self.game_at(self.end()))?.result),
        }
    }

    /// Replaces the tags with ones that describe the main line as it now stands.
    pub fn set_tags(&mut self, tags: Tags) {
        let states_result = RESULT_TAGS.iter().any(|name| tags.get(name).is_some());
        self.result_describes = states_result.then(|| self.main_line_digest());
        self.tags = tags;
    }

    /// Sets one tag to exactly `value`, or clears it if that is empty.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        if RESULT_TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name)) {
            let mut tags = self.tags();
            tags.replace(name, value);
            self.set_tags(tags);
        } else {
            self.tags.replace(name, value);
        }
    }

    fn main_line_digest(&self) -> u64 {
        let mut hasher = Fnv::default();
        self.tree.main_line().for_each(|mv| mv.hash(&mut hasher));
        self.ending().hash(&mut hasher);
        hasher.finish()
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
