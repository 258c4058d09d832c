//! `set`: the options, and those of them that outlast a game.

use strum::{IntoEnumIterator, VariantNames};

use crate::games::AnyConfig;
use crate::games::snake::Pilot;
use crate::library::Book;
use crate::locale::{Language, Locale};
use crate::model::{
    Colour, DisplayOptions, Domain, Notation, SettingError, SettingValue, Style, check_number,
    read_choice, read_name, read_number, read_switch,
};
use crate::records::NewGame;
use crate::records::print::Edition;
use crate::search::{DEFAULT_HASH_MIB, Limits, MAX_HASH_MIB, MAX_THREADS};
use crate::session::{AnalystKind, CommandName, ExternalEngines, OptionInfo, OptionName};

const MAX_LINES: usize = 256;
const OPPONENTS: [(&str, Option<Colour>); 4] = [
    ("black", Some(Colour::Black)),
    ("white", Some(Colour::White)),
    ("none", None),
    ("red", Some(Colour::Red)),
];

/// An option with its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetOption {
    Threads(usize),
    Hash(usize),
    MultiPv(usize),
    Show(bool),
    Style(Style),
    Color(bool),
    Flip(bool),
    Notation(Notation),
    Numbers(bool),
    /// The engine's colour at the start.
    Opponent(Option<Colour>),
    Level(u8),
    Pilot(Pilot),
    Observe(bool),
    Language(Language),
    /// A path.
    Book(Option<String>),
    Analyst(AnalystKind),
}

impl SetOption {
    pub fn read(name: OptionName, text: &str) -> Result<Self, SettingError> {
        use OptionName as O;
        let key = name.name();
        Ok(match name {
            O::Threads => Self::Threads(read_number(key, text, 1..=MAX_THREADS)?),
            O::Hash => Self::Hash(read_number(key, text, 1..=MAX_HASH_MIB)?),
            O::MultiPv => Self::MultiPv(read_number(key, text, 1..=MAX_LINES)?),
            O::Show => Self::Show(read_switch(key, text)?),
            O::Style => Self::Style(read_name(key, text)?),
            O::Color => Self::Color(read_switch(key, text)?),
            O::Flip => Self::Flip(read_switch(key, text)?),
            O::Notation => Self::Notation(read_name(key, text)?),
            O::Numbers => Self::Numbers(read_switch(key, text)?),
            O::Opponent => Self::Opponent(read_choice(key, text, &OPPONENTS)?),
            O::Level => Self::Level(read_number(key, text, 1..=Limits::TOP_LEVEL)?),
            O::Pilot => Self::Pilot(read_name(key, text)?),
            O::Observe => Self::Observe(read_switch(key, text)?),
            O::Language => Self::Language(read_name(key, text)?),
            O::Analyst => Self::Analyst(read_name(key, text)?),
            O::Book if text.eq_ignore_ascii_case("none") => Self::Book(None),
            O::Book => Self::Book(Some(text.to_owned())),
        })
    }

    /// Its name, and its value as `read` takes it.
    pub fn written(&self) -> (OptionName, SettingValue) {
        use OptionName as O;
        use SettingValue::{Number, Switch};
        match *self {
            Self::Threads(count) => (O::Threads, Number(count as u64)),
            Self::Hash(mib) => (O::Hash, Number(mib as u64)),
            Self::MultiPv(count) => (O::MultiPv, Number(count as u64)),
            Self::Show(is_on) => (O::Show, Switch(is_on)),
            Self::Style(style) => (O::Style, SettingValue::choice(style)),
            Self::Color(is_on) => (O::Color, Switch(is_on)),
            Self::Flip(is_on) => (O::Flip, Switch(is_on)),
            Self::Notation(notation) => (O::Notation, SettingValue::choice(notation)),
            Self::Numbers(is_on) => (O::Numbers, Switch(is_on)),
            Self::Opponent(Some(colour)) => (O::Opponent, SettingValue::choice(colour)),
            Self::Opponent(None) => (O::Opponent, SettingValue::NONE),
            Self::Level(level) => (O::Level, Number(level.into())),
            Self::Pilot(pilot) => (O::Pilot, SettingValue::choice(pilot)),
            Self::Observe(is_on) => (O::Observe, Switch(is_on)),
            Self::Language(language) => (O::Language, SettingValue::choice(language)),
            Self::Book(Some(ref path)) => (O::Book, SettingValue::Text(path.clone())),
            Self::Analyst(kind) => (O::Analyst, SettingValue::choice(kind)),
            Self::Book(None) => (O::Book, SettingValue::NONE),
        }
    }
}

pub struct Options {
    pub threads: usize,
    pub hash_mib: usize,
    pub multipv: usize,
    pub show: bool,
    pub observe: bool,
    pub look: DisplayOptions,
    pub language: Language,
    /// The opening book, and its path as it was given.
    pub book: Option<(String, Book)>,
    pub analyst: AnalystKind,
    /// No command can change these.
    pub external: ExternalEngines,
    pub max_threads: usize,
    pub max_hash_mib: usize,
    /// Whether the commands that reach files are taken away.
    pub is_confined: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            threads: 1,
            hash_mib: DEFAULT_HASH_MIB,
            multipv: 1,
            show: false,
            observe: false,
            look: DisplayOptions::default(),
            language: Language::default(),
            book: None,
            analyst: AnalystKind::Builtin,
            external: ExternalEngines::default(),
            max_threads: MAX_THREADS,
            max_hash_mib: MAX_HASH_MIB,
            is_confined: false,
        }
    }
}

impl Options {
    pub fn locale(&self) -> Locale {
        Locale { language: self.language, notation: self.look.notation }
    }

    pub fn edition(&self) -> Edition {
        self.language.edition(self.look)
    }

    /// The commands that the engine takes.
    pub fn commands(&self) -> Vec<CommandName> {
        CommandName::iter().filter(|name| !(self.is_confined && name.reaches_files())).collect()
    }

    /// Refuses a number above what this engine allows.
    pub fn allowed(&self, name: OptionName, number: usize) -> Result<usize, SettingError> {
        if let Some((min, max)) = self.domain(name).bounds() {
            check_number(name.name(), number as u64, min..=max)?;
        }
        Ok(number)
    }

    pub fn describe(&self, name: OptionName, game: Option<NewGame>) -> OptionInfo {
        let usual = match name {
            OptionName::Pilot => NewGame::of(AnyConfig::Snake(Default::default())),
            _ => NewGame::of(AnyConfig::Gomoku(Default::default())),
        };
        let value = |options: &Self, game| options.get(name, game).map(|it| it.written().1);
        let default = value(&Self::default(), Some(usual)).unwrap_or(SettingValue::NONE);
        OptionInfo { name, domain: self.domain(name), default, value: value(self, game) }
    }

    /// `None` for an option that the game lacks.
    fn get(&self, name: OptionName, game: Option<NewGame>) -> Option<SetOption> {
        use OptionName as O;
        let game_of_two = game.filter(|game| game.kind().has_two_sides());
        Some(match name {
            O::Threads => SetOption::Threads(self.threads),
            O::Hash => SetOption::Hash(self.hash_mib),
            O::MultiPv => SetOption::MultiPv(self.multipv),
            O::Show => SetOption::Show(self.show),
            O::Style => SetOption::Style(self.look.style),
            O::Color => SetOption::Color(self.look.color),
            O::Flip => SetOption::Flip(self.look.flip),
            O::Notation => SetOption::Notation(self.look.notation),
            O::Numbers => SetOption::Numbers(self.look.numbers),
            O::Opponent => SetOption::Opponent(game_of_two?.opponent_colour()),
            O::Level => SetOption::Level(game_of_two?.level),
            O::Pilot => match game?.config {
                AnyConfig::Snake(config) => SetOption::Pilot(config.pilot),
                _ => return None,
            },
            O::Observe => SetOption::Observe(self.observe),
            O::Language => SetOption::Language(self.language),
            O::Analyst => SetOption::Analyst(self.analyst),
            O::Book => SetOption::Book(self.book.as_ref().map(|(path, _)| path.clone())),
        })
    }

    fn domain(&self, option: OptionName) -> Domain {
        use OptionName as O;
        let up_to = |max: usize| Domain::Number { min: 1, max: max as u64 };
        match option {
            O::Threads => up_to(self.max_threads),
            O::Hash => up_to(self.max_hash_mib),
            O::MultiPv => up_to(MAX_LINES),
            O::Level => up_to(Limits::TOP_LEVEL.into()),
            O::Show | O::Color | O::Flip | O::Numbers | O::Observe => Domain::Switch,
            O::Style => Domain::Choice(Style::VARIANTS),
            O::Notation => Domain::Choice(Notation::VARIANTS),
            O::Opponent => {
                Domain::Choice(&[OPPONENTS[0].0, OPPONENTS[1].0, OPPONENTS[2].0, OPPONENTS[3].0])
            }
            O::Pilot => Domain::Choice(Pilot::VARIANTS),
            O::Language => Domain::Choice(Language::VARIANTS),
            O::Book => Domain::Other,
            O::Analyst if self.external.is_empty() => Domain::Choice(&AnalystKind::VARIANTS[..1]),
            O::Analyst => Domain::Choice(AnalystKind::VARIANTS),
        }
    }
}
