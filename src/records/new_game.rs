//! All that a game is started with.

use rand::TryRng;
use rand::rngs::SysRng;

use super::game_record::{AnyRecord, Record};
use super::play::Play;
use crate::games::{AnyConfig, Gomoku, Snake, Xiangqi};
use crate::model::{
    Clocks, Colour, Domain, GameKind, NameKind, Pairs, Setting, SettingError, SettingValue, Side,
    TimeControl, read_choice,
};
use crate::search::Limits;

/// Random seeds stay below this, so that a JavaScript number holds them.
const RANDOM_SEEDS: u64 = 1 << 53;

/// The settings of `newgame`. A game of one player has no use for `opponent`, `level` or `clock`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NewGame {
    pub config: AnyConfig,
    /// The side that the engine has at the start.
    pub opponent: Option<Side>,
    pub level: u8,
    pub clock: Option<TimeControl>,
    /// `None` for a random one.
    pub seed: Option<u64>,
}

impl NewGame {
    pub fn of(config: impl Into<AnyConfig>) -> Self {
        let config = config.into();
        Self { config, opponent: None, level: Limits::TOP_LEVEL, clock: None, seed: None }
    }

    pub fn usual(kind: GameKind) -> Self {
        Self::of(AnyConfig::usual(kind))
    }

    pub fn kind(&self) -> GameKind {
        self.config.kind()
    }

    pub fn opponent_colour(&self) -> Option<Colour> {
        self.kind().colour(self.opponent?)
    }

    /// A game in which nobody has moved.
    pub fn start(&self) -> Result<(AnyRecord, Play), SettingError> {
        let play = self.play();
        let record = match self.config {
            AnyConfig::Snake(config) => Record::<Snake>::start(config, play.seed)?.into(),
            AnyConfig::Gomoku(config) => Record::<Gomoku>::start(config, play.seed)?.into(),
            AnyConfig::Xiangqi(config) => Record::<Xiangqi>::start(config, play.seed)?.into(),
        };
        Ok((record, play))
    }

    /// From the system: a generator of our own would give the same seeds in each forked process.
    pub fn random_seed() -> u64 {
        SysRng.try_next_u64().expect("the system has random numbers") % RANDOM_SEEDS
    }

    pub fn play(&self) -> Play {
        Play {
            seed: self.seed.unwrap_or_else(Self::random_seed),
            opponent: self.opponent,
            level: self.level,
            clocks: self.clock.map(Clocks::new),
        }
    }

    /// What would start this game again.
    pub fn again(config: AnyConfig, play: &Play) -> Self {
        let clock = play.clocks.as_ref().map(|clocks| clocks.control);
        Self { config, opponent: play.opponent, level: play.level, clock, seed: Some(play.seed) }
    }
}

/// As `key=value` words.
impl NewGame {
    /// Every key that `newgame` takes for a game.
    pub fn keys(kind: GameKind) -> Vec<Setting> {
        let mut keys = AnyConfig::keys(kind).to_vec();
        if kind.has_two_sides() {
            let opponents: &[&str] = match kind {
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
        keys
    }

    /// Refuses a key that is neither the game's nor one of `others`.
    pub fn check_keys(
        kind: GameKind,
        pairs: &Pairs,
        others: &[&'static str],
    ) -> Result<(), SettingError> {
        let mut keys: Vec<&str> = Self::keys(kind).iter().map(|setting| setting.key).collect();
        keys.extend(others);
        pairs.check_keys(NameKind::Setting, &keys)
    }

    pub fn read(kind: GameKind, pairs: &Pairs) -> Result<Self, SettingError> {
        Self::check_keys(kind, pairs, &[])?;
        Self::of(AnyConfig::read(kind, pairs)?).with_play(pairs)
    }

    /// The same, but for the seed, level, clock and opponent that `pairs` gives.
    pub fn with_play(mut self, pairs: &Pairs) -> Result<Self, SettingError> {
        self.seed = pairs.number("seed", 0..=u64::MAX)?.or(self.seed);
        self.level = pairs.number("level", 1..=Limits::TOP_LEVEL)?.unwrap_or(self.level);
        if let Some(text) = pairs.text("clock") {
            self.clock = TimeControl::read("clock", text)?;
        }
        if let Some(text) = pairs.text("opponent") {
            self.opponent = read_opponent(self.kind(), text)?;
        }
        Ok(self)
    }

    /// Every setting, such that `read` would give it back.
    pub fn list(&self) -> Vec<(&'static str, SettingValue)> {
        let mut settings = self.config.list();
        if self.kind().has_two_sides() {
            let opponent = self.opponent_colour().map(SettingValue::choice);
            let clock = self.clock.map(|control| SettingValue::Text(control.to_string()));
            settings.extend([
                ("opponent", opponent.unwrap_or(SettingValue::NONE)),
                ("level", SettingValue::Number(self.level.into())),
                ("clock", clock.unwrap_or(SettingValue::NONE)),
            ]);
        }
        if let Some(seed) = self.seed {
            settings.push(("seed", SettingValue::Number(seed)));
        }
        settings
    }

    /// The value that `list` has for a key.
    pub fn value_of(&self, key: &str) -> Option<SettingValue> {
        self.list().into_iter().find(|(listed, _)| *listed == key).map(|(_, value)| value)
    }
}

/// Takes a colour of this game, or `none`.
pub fn read_opponent(kind: GameKind, text: &str) -> Result<Option<Side>, SettingError> {
    let sides = Side::BOTH.into_iter();
    let mut choices: Vec<_> =
        sides.filter_map(|side| Some((kind.colour(side)?.name(), Some(side)))).collect();
    choices.push(("none", None));
    read_choice("opponent", text, &choices)
}

/// The side that has this colour at the start, if the game has it.
pub fn opponent_side(kind: GameKind, colour: Option<Colour>) -> Result<Option<Side>, SettingError> {
    read_opponent(kind, colour.map_or("none", Colour::name))
}
