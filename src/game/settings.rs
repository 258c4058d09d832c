//! `key=value` pairs, read into typed values.

use std::ops::RangeInclusive;

use super::{ErrorCode, Fault, Quoted, one_of, suggest, token};

/// A key of `newgame`, as `help` and completion present it.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub key: &'static str,
    /// The words that it takes; none for a number, size or cell.
    pub choices: &'static [&'static str],
    /// What it means, with its range and default, in at most 60 characters.
    pub about: &'static str,
}

#[derive(Debug, thiserror::Error)]
pub enum SettingError {
    #[error("{key} {value}: expected {expected}")]
    Value { key: &'static str, value: Quoted, expected: String },
    #[error("unknown {kind} {key}: {hint}")]
    Unknown { kind: &'static str, key: Quoted, hint: String },
    #[error("{0} is given twice: give it once")]
    Repeated(Quoted),
}

impl SettingError {
    pub fn value(key: &'static str, value: &str, expected: impl Into<String>) -> Self {
        Self::Value { key, value: Quoted::new(value), expected: expected.into() }
    }

    pub fn unknown(kind: &'static str, key: &str, known: &[&str]) -> Self {
        let hint = match suggest(key, known.iter().copied()) {
            Some(name) => format!("did you mean \"{name}\"?"),
            None => format!("expected {}", one_of(known.iter().copied())),
        };
        Self::Unknown { kind, key: Quoted::new(key), hint }
    }
}

impl Fault for SettingError {
    fn code(&self) -> ErrorCode {
        ErrorCode::BadOption
    }
}

type Read<T> = Result<T, SettingError>;

pub fn read_number<T>(key: &'static str, value: &str, range: RangeInclusive<T>) -> Read<T>
where
    T: TryFrom<i128> + PartialOrd + std::fmt::Display,
{
    token::whole(token::integer, value)
        .and_then(|number| T::try_from(number).ok())
        .filter(|number| range.contains(number))
        .ok_or_else(|| {
            let expected = format!("a whole number from {} to {}", range.start(), range.end());
            SettingError::value(key, value, expected)
        })
}

pub fn read_choice<T: Copy>(key: &'static str, value: &str, choices: &[(&str, T)]) -> Read<T> {
    choices
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(value))
        .map(|&(_, choice)| choice)
        .ok_or_else(|| SettingError::value(key, value, one_of(choices.iter().map(|c| c.0))))
}

pub fn read_switch(key: &'static str, value: &str) -> Read<bool> {
    match value.to_ascii_lowercase().as_str() {
        "on" | "true" | "yes" | "1" => Ok(true),
        "off" | "false" | "no" | "0" => Ok(false),
        _ => Err(SettingError::value(key, value, "on or off")),
    }
}

/// The pairs of one command. Each reader gives `None` for a key that is absent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings(Vec<(String, String)>);

impl Settings {
    /// Refuses a key that is not in `known`, or is there twice.
    pub fn check_keys(&self, kind: &'static str, known: &[&str]) -> Read<()> {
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

    pub fn text(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    pub fn number<T>(&self, key: &'static str, range: RangeInclusive<T>) -> Read<Option<T>>
    where
        T: TryFrom<i128> + PartialOrd + std::fmt::Display,
    {
        self.text(key).map(|value| read_number(key, value, range)).transpose()
    }

    pub fn choice<T: Copy>(&self, key: &'static str, choices: &[(&str, T)]) -> Read<Option<T>> {
        self.text(key).map(|value| read_choice(key, value, choices)).transpose()
    }

    pub fn switch(&self, key: &'static str) -> Read<Option<bool>> {
        self.text(key).map(|value| read_switch(key, value)).transpose()
    }

    /// The width and height that `size` gives.
    pub fn size(&self, sides: RangeInclusive<usize>) -> Read<Option<(usize, usize)>> {
        let side = |length| usize::try_from(length).ok().filter(|length| sides.contains(length));
        let read = |value| {
            token::whole(token::size, value)
                .and_then(|(width, height)| side(width).zip(side(height)))
                .ok_or_else(|| {
                    let (least, most) = (sides.start(), sides.end());
                    let expected = format!("N or WxH, with sides from {least} to {most}");
                    SettingError::value("size", value, expected)
                })
        };
        self.text("size").map(read).transpose()
    }
}

impl<K: AsRef<str>, V: Into<String>> FromIterator<(K, V)> for Settings {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let lower = |(key, value): (K, V)| (key.as_ref().to_ascii_lowercase(), value.into());
        Self(pairs.into_iter().map(lower).collect())
    }
}
