//! `key=value` pairs, read into typed values.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::VariantNames;

use super::english::alternatives;
use super::geometry::{Cell, Size};
use super::quoted::{Quoted, suggest};
use super::token;

/// A key of `newgame`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    pub key: &'static str,
    pub domain: Domain,
}

impl Setting {
    pub const fn new(key: &'static str, domain: Domain) -> Self {
        Self { key, domain }
    }
}

/// The values that a setting or an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    Number {
        min: u64,
        max: u64,
    },
    /// The bounds are those of a side.
    Size {
        min: u64,
        max: u64,
    },
    Switch,
    Choice(&'static [&'static str]),
    /// A cell, a time control or a path.
    Other,
}

impl Domain {
    /// The words that it takes, if it takes only words.
    pub const fn choices(self) -> &'static [&'static str] {
        match self {
            Self::Choice(names) => names,
            Self::Switch => &["on", "off"],
            _ => &[],
        }
    }

    pub const fn bounds(self) -> Option<(u64, u64)> {
        match self {
            Self::Number { min, max } | Self::Size { min, max } => Some((min, max)),
            _ => None,
        }
    }
}

/// The value of a setting or an option. It displays as it is typed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SettingValue {
    Number(u64),
    Switch(bool),
    Choice(&'static str),
    Size(Size),
    Cell(Cell),
    Text(String),
}

impl SettingValue {
    pub const NONE: Self = Self::Choice("none");

    /// The name of one of an enum's variants.
    pub fn choice(variant: impl Into<&'static str>) -> Self {
        Self::Choice(variant.into())
    }
}

impl fmt::Display for SettingValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Switch(on) => f.write_str(if *on { "on" } else { "off" }),
            Self::Choice(name) => f.write_str(name),
            Self::Size(size) => size.fmt(f),
            Self::Cell(cell) => cell.fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    #[error("{key} {found}: expected {expected}")]
    Value { key: &'static str, found: Quoted, expected: Expected },
    #[error("unknown {kind} {found}: {}", hint(*.near, .known))]
    Unknown { kind: NameKind, found: Quoted, near: Option<&'static str>, known: Vec<&'static str> },
    #[error("{0} is given twice: give it once")]
    Repeated(Quoted),
}

fn hint(near: Option<&str>, known: &[&str]) -> String {
    match near {
        Some(near) => format!("did you mean \"{near}\"?"),
        None => format!("expected {}", alternatives(known)),
    }
}

/// What a refused value should have been.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Expected {
    #[error("a whole number from {min} to {max}")]
    Number { min: i64, max: u64 },
    #[error("{}", alternatives(.0))]
    OneOf(Vec<&'static str>),
    #[error("N or WxH, with sides from {min} to {max}")]
    Size { min: usize, max: usize },
    #[error("row,col from 0,0 to {0}")]
    CellUpTo(Cell),
    #[error("none, or seconds and an increment, as in 10:00+5 or 0.5")]
    TimeControl,
    #[error("a year or a date, such as 2019 or 2019-06-15")]
    Date,
    #[error("an opening's code or its beginning: A0 to E4 in Xiangqi, D1 to I13 in Renju")]
    OpeningCode,
    /// A limit other than `infinite`.
    #[error("a limit that ends by itself")]
    FiniteLimit,
    /// A Snake's length, which must fit left of its head.
    #[error("a whole number from 1 to {most}, to fit left of the head at {head}")]
    BodyLength { most: usize, head: Cell },
    /// The value that another setting, given as `key=value`, calls for.
    #[error("{value} with {key}={other}")]
    ValueWith { value: SettingValue, key: &'static str, other: &'static str },
    /// A board that holds the win length, under a rule that fixes it.
    #[error("a side of at least {0}")]
    RoomForLine(usize),
    /// A board that holds the win length; or else a win length that the board holds.
    #[error("a side of at least {win}, or a shorter line such as win={shorter}")]
    RoomOrShorterLine { win: usize, shorter: usize },
    /// A board on which an opening rule can be followed.
    #[error("sides of at least {side} with opening={opening}")]
    RoomForOpening { side: usize, opening: &'static str },
}

/// What an unknown name was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum NameKind {
    Game,
    Setting,
    Option,
    Limit,
    Topic,
}

impl SettingError {
    pub fn value(key: &'static str, found: impl fmt::Display, expected: Expected) -> Self {
        Self::Value { key, found: Quoted::new(&found.to_string()), expected }
    }

    /// Quotes the refused value as it was typed, if it is one of `settings`.
    pub fn quoting(mut self, settings: &Pairs) -> Self {
        if let Self::Value { key, found, .. } = &mut self
            && let Some(text) = settings.text(key)
        {
            *found = Quoted::new(text);
        }
        self
    }

    pub fn unknown(kind: NameKind, found: &str, known: &[&'static str]) -> Self {
        let near = suggest(found, known.iter().copied());
        Self::Unknown { kind, found: Quoted::new(found), near, known: known.to_vec() }
    }
}

type Read<T> = Result<T, SettingError>;

pub fn read_number<T>(key: &'static str, text: &str, range: RangeInclusive<T>) -> Read<T>
where
    T: Copy + TryFrom<i128> + TryInto<i128> + PartialOrd,
{
    let widen = |bound: &T| (*bound).try_into().unwrap_or_default();
    token::whole(token::integer, text)
        .and_then(|number| T::try_from(number).ok())
        .filter(|number| range.contains(number))
        .ok_or_else(|| {
            let expected = Expected::Number {
                min: widen(range.start()) as i64,
                max: widen(range.end()) as u64,
            };
            SettingError::value(key, text, expected)
        })
}

pub fn check_number(key: &'static str, number: u64, range: RangeInclusive<u64>) -> Read<()> {
    if range.contains(&number) {
        return Ok(());
    }
    let expected = Expected::Number { min: *range.start() as i64, max: *range.end() };
    Err(SettingError::value(key, number, expected))
}

pub fn check_size(key: &'static str, size: Size, sides: RangeInclusive<usize>) -> Read<()> {
    if sides.contains(&size.width) && sides.contains(&size.height) {
        return Ok(());
    }
    Err(SettingError::value(key, size, Expected::Size { min: *sides.start(), max: *sides.end() }))
}

impl Size {
    /// `15` or `20x12`. A side that no number can hold reads as 0.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let (width, height) = token::whole(token::size, text)?;
        let side = |length| usize::try_from(length).unwrap_or(0);
        Some(Self { width: side(width), height: side(height) })
    }
}

/// Reads the name of one of an enum's variants.
pub fn read_name<T: FromStr + VariantNames>(key: &'static str, text: &str) -> Read<T> {
    text.parse().map_err(|_| SettingError::value(key, text, Expected::OneOf(T::VARIANTS.to_vec())))
}

pub fn read_choice<T: Copy>(
    key: &'static str,
    text: &str,
    choices: &[(&'static str, T)],
) -> Read<T> {
    let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    chosen.map(|&(_, choice)| choice).ok_or_else(|| {
        let names = choices.iter().map(|&(name, _)| name).collect();
        SettingError::value(key, text, Expected::OneOf(names))
    })
}

pub fn read_switch(key: &'static str, text: &str) -> Read<bool> {
    match text.to_ascii_lowercase().as_str() {
        "on" | "true" | "yes" | "1" => Ok(true),
        "off" | "false" | "no" | "0" => Ok(false),
        _ => Err(SettingError::value(key, text, Expected::OneOf(Domain::Switch.choices().into()))),
    }
}

/// `key=value` words as they were typed, to be read into values at once. Each reader gives `None` for a key that is absent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pairs(Vec<(String, String)>);

impl Pairs {
    /// Refuses a key that is not in `known`, or is there twice.
    pub fn check_keys(&self, kind: NameKind, known: &[&'static str]) -> Read<()> {
        for (index, (key, _)) in self.0.iter().enumerate() {
            if !known.contains(&key.as_str()) {
                return Err(SettingError::unknown(kind, key, known));
            }
            if self.0[..index].iter().any(|(earlier, _)| earlier == key) {
                return Err(SettingError::Repeated(Quoted::new(key)));
            }
        }
        Ok(())
    }

    pub fn with(&self, key: &str, value: &str) -> Self {
        let mut pairs = self.without(key);
        pairs.0.push((key.into(), value.into()));
        pairs
    }

    pub fn without(&self, key: &str) -> Self {
        Self(self.0.iter().filter(|(name, _)| name != key).cloned().collect())
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    pub fn number<T>(&self, key: &'static str, range: RangeInclusive<T>) -> Read<Option<T>>
    where
        T: Copy + TryFrom<i128> + TryInto<i128> + PartialOrd,
    {
        self.text(key).map(|text| read_number(key, text, range)).transpose()
    }

    pub fn name<T: FromStr + VariantNames>(&self, key: &'static str) -> Read<Option<T>> {
        self.text(key).map(|text| read_name(key, text)).transpose()
    }

    pub fn choice<T: Copy>(
        &self,
        key: &'static str,
        choices: &[(&'static str, T)],
    ) -> Read<Option<T>> {
        self.text(key).map(|text| read_choice(key, text, choices)).transpose()
    }

    pub fn switch(&self, key: &'static str) -> Read<Option<bool>> {
        self.text(key).map(|text| read_switch(key, text)).transpose()
    }

    /// A text that is no size reads as 0x0, which `check_size` refuses.
    pub fn size(&self, key: &str) -> Option<Size> {
        Some(Size::read(self.text(key)?).unwrap_or(Size::square(0)))
    }
}

impl<K: AsRef<str>, V: fmt::Display> FromIterator<(K, V)> for Pairs {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let lower = |(key, value): (K, V)| (key.as_ref().to_ascii_lowercase(), value.to_string());
        Self(pairs.into_iter().map(lower).collect())
    }
}
