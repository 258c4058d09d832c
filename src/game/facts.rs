//! Typed, named values: what a game says of itself, and what a reply line is made of.

use std::fmt::{self, Display};

use compact_str::{CompactString, ToCompactString};

/// One value of a reply. It displays as the text protocol writes it, without quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// `none`; `null` in JSON.
    None,
    Number(i128),
    /// `yes` or `no`.
    Flag(bool),
    /// `on` or `off`.
    Switch(bool),
    Text(CompactString),
    /// Row and column.
    Cell(u16, u16),
    /// Joined by `;`, or `none` if empty.
    List(Vec<Value>),
    /// A named number, as in `cp 31`.
    Measure(&'static str, i32),
}

impl Value {
    /// The text of anything that displays, such as a move.
    pub fn text(item: impl Display) -> Self {
        Self::Text(item.to_compact_string())
    }

    pub fn cell(row: usize, col: usize) -> Self {
        Self::Cell(row as u16, col as u16)
    }

    /// `WxH`.
    pub fn size(width: usize, height: usize) -> Self {
        Self::text(format_args!("{width}x{height}"))
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Number(number) => number.fmt(f),
            Self::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Self::Switch(on) => f.write_str(if *on { "on" } else { "off" }),
            Self::Text(text) => f.write_str(text),
            Self::Cell(row, col) => write!(f, "{row},{col}"),
            Self::Measure(unit, amount) => write!(f, "{unit} {amount}"),
            Self::List(items) => match items.split_first() {
                None => f.write_str("none"),
                Some((first, rest)) => {
                    first.fmt(f)?;
                    rest.iter().try_for_each(|item| write!(f, ";{item}"))
                }
            },
        }
    }
}

macro_rules! numbers_are_values {
    ($($number:ty),*) => {$(
        impl From<$number> for Value {
            fn from(number: $number) -> Self {
                Self::Number(number as i128)
            }
        }
    )*};
}
numbers_are_values!(u8, u16, u32, u64, usize, i32, i64);

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Into::into)
    }
}

impl FromIterator<Value> for Value {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Self::List(items.into_iter().collect())
    }
}

/// How the text protocol writes a fact. JSON writes them all as `"key": value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `key=value`.
    Keyed,
    /// The value alone, unquoted; a list's items are words.
    Bare,
    /// `key value`, as UCI's `info` lines have it; a list's items are words.
    Spaced,
    /// A list of lines: their count, then each on a line of its own.
    Block,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    pub key: &'static str,
    pub value: Value,
    pub form: Form,
}

/// Facts in the order that they are written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts(Vec<Fact>);

impl Facts {
    /// Adds `key=value`.
    pub fn add(&mut self, key: &'static str, value: impl Into<Value>) -> &mut Self {
        self.add_as(Form::Keyed, key, value)
    }

    pub fn add_as(&mut self, form: Form, key: &'static str, value: impl Into<Value>) -> &mut Self {
        self.0.push(Fact { key, value: value.into(), form });
        self
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.iter().find(|fact| fact.key == key).map(|fact| &fact.value)
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Fact> {
        self.0.iter()
    }
}
