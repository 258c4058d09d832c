//! `set`: the options that outlast a game.

use strum::VariantNames;

use crate::games::snake::Pilot;
use crate::library::Book;
use crate::locale::{Language, Locale};
use crate::model::{
    Domain, Look, Notation, SettingError, SettingValue, Style, read_name, read_number, read_switch,
};
use crate::search::Limits;
use crate::session::{GameInfo, OptionInfo, OptionName};

const MOST_THREADS: usize = 256;
const MOST_HASH_MIB: usize = 65_536;
const MOST_LINES: usize = 256;

pub struct Options {
    pub threads: usize,
    pub hash_mib: usize,
    pub multipv: usize,
    pub show: bool,
    pub observe: bool,
    pub look: Look,
    pub language: Language,
    /// The opening book, and its path as it was given.
    pub book: Option<(String, Book)>,
    pub most_threads: usize,
    pub most_hash_mib: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            threads: 1,
            hash_mib: 32,
            multipv: 1,
            show: false,
            observe: false,
            look: Look::default(),
            language: Language::default(),
            book: None,
            most_threads: MOST_THREADS,
            most_hash_mib: MOST_HASH_MIB,
        }
    }
}

impl Options {
    pub fn locale(&self) -> Locale {
        Locale { language: self.language, notation: self.look.notation }
    }

    /// Says whether the option is one of these, and not the book or one of the current game's.
    pub fn set(&mut self, option: OptionName, text: &str) -> Result<bool, SettingError> {
        use OptionName as O;
        let key = option.name();
        match option {
            O::Threads => self.threads = read_number(key, text, 1..=self.most_threads)?,
            O::Hash => self.hash_mib = read_number(key, text, 1..=self.most_hash_mib)?,
            O::MultiPv => self.multipv = read_number(key, text, 1..=MOST_LINES)?,
            O::Show => self.show = read_switch(key, text)?,
            O::Style => self.look.style = read_name(key, text)?,
            O::Color => self.look.color = read_switch(key, text)?,
            O::Flip => self.look.flip = read_switch(key, text)?,
            O::Notation => self.look.notation = read_name(key, text)?,
            O::Numbers => self.look.numbers = read_switch(key, text)?,
            O::Observe => self.observe = read_switch(key, text)?,
            O::Language => self.language = read_name(key, text)?,
            O::Opponent | O::Level | O::Pilot | O::Book => return Ok(false),
        }
        Ok(true)
    }

    pub fn describe(&self, name: OptionName, game: Option<&GameInfo>) -> OptionInfo {
        let value = match name {
            OptionName::Opponent | OptionName::Level | OptionName::Pilot => {
                game.and_then(|game| game.setting(name.name())).cloned()
            }
            _ => Some(self.value(name)),
        };
        OptionInfo { name, domain: self.domain(name), default: Self::default().value(name), value }
    }

    /// For an option of a game, its default.
    fn value(&self, option: OptionName) -> SettingValue {
        use OptionName as O;
        let number = |number: usize| SettingValue::Number(number as u64);
        match option {
            O::Threads => number(self.threads),
            O::Hash => number(self.hash_mib),
            O::MultiPv => number(self.multipv),
            O::Show => SettingValue::Switch(self.show),
            O::Style => SettingValue::choice(self.look.style),
            O::Color => SettingValue::Switch(self.look.color),
            O::Flip => SettingValue::Switch(self.look.flip),
            O::Notation => SettingValue::choice(self.look.notation),
            O::Numbers => SettingValue::Switch(self.look.numbers),
            O::Opponent => SettingValue::NONE,
            O::Level => number(Limits::TOP_LEVEL.into()),
            O::Pilot => SettingValue::choice(Pilot::Perfect),
            O::Observe => SettingValue::Switch(self.observe),
            O::Language => SettingValue::choice(self.language),
            O::Book => match &self.book {
                Some((path, _)) => SettingValue::Text(path.clone()),
                None => SettingValue::NONE,
            },
        }
    }

    fn domain(&self, option: OptionName) -> Domain {
        use OptionName as O;
        let up_to = |max: usize| Domain::Number { min: 1, max: max as u64 };
        match option {
            O::Threads => up_to(self.most_threads),
            O::Hash => up_to(self.most_hash_mib),
            O::MultiPv => up_to(MOST_LINES),
            O::Level => up_to(Limits::TOP_LEVEL.into()),
            O::Show | O::Color | O::Flip | O::Numbers | O::Observe => Domain::Switch,
            O::Style => Domain::Choice(Style::VARIANTS),
            O::Notation => Domain::Choice(Notation::VARIANTS),
            O::Opponent => Domain::Choice(&["black", "white", "none", "red"]),
            O::Pilot => Domain::Choice(Pilot::VARIANTS),
            O::Language => Domain::Choice(Language::VARIANTS),
            O::Book => Domain::Other,
        }
    }
}
