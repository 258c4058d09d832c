//! The parts of a reply line, and the two ways to write them: as text and as JSON.

use std::fmt::{self, Write};

use crate::games::{AnyMove, gomoku};
use crate::model::{Cell, SettingValue, Size, printable, words};

/// It displays as the text protocol writes it, without quotes.
#[derive(Clone, Copy, Debug)]
pub enum Value<'a> {
    /// `none`; `null` in JSON.
    None,
    Count(u64),
    Signed(i32),
    /// `yes` or `no`.
    Flag(bool),
    /// `on` or `off`.
    Switch(bool),
    /// One of the engine's own words, which needs no quotes.
    Word(&'a str),
    /// Anything else. The text protocol keeps it to one line.
    Text(&'a str),
    Move(AnyMove),
    Cell(Cell),
    Size(Size),
    /// A named number, as in `cp 31`.
    Measure(&'static str, i32),
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Count(count) => count.fmt(f),
            Self::Signed(number) => number.fmt(f),
            Self::Flag(flag) => f.write_str(if *flag { "yes" } else { "no" }),
            Self::Switch(on) => f.write_str(if *on { "on" } else { "off" }),
            Self::Word(text) | Self::Text(text) => f.write_str(text),
            Self::Move(mv) => mv.fmt(f),
            Self::Cell(cell) => cell.fmt(f),
            Self::Size(size) => size.fmt(f),
            Self::Measure(unit, amount) => write!(f, "{unit} {amount}"),
        }
    }
}

macro_rules! values_from {
    ($($source:ty => $make:expr),+ $(,)?) => {$(
        impl<'a> From<$source> for Value<'a> {
            fn from(source: $source) -> Self {
                $make(source)
            }
        }
    )+};
}
values_from!(
    u64 => Value::Count,
    u8 => |count| Value::Count(u64::from(count)),
    u32 => |count| Value::Count(u64::from(count)),
    usize => |count| Value::Count(count as u64),
    i32 => Value::Signed,
    bool => Value::Flag,
    &'a str => Value::Word,
    &'a String => |text: &'a String| Value::Text(text),
    AnyMove => Value::Move,
    Cell => Value::Cell,
    Size => Value::Size,
);

impl<'a> From<&'a SettingValue> for Value<'a> {
    fn from(value: &'a SettingValue) -> Self {
        match value {
            &SettingValue::Number(number) => Self::Count(number),
            &SettingValue::Switch(on) => Self::Switch(on),
            SettingValue::Choice(name) => Self::Word(name),
            &SettingValue::Size(size) => Self::Size(size),
            &SettingValue::Cell(cell) => Self::Cell(cell),
            SettingValue::Text(text) => Self::Text(text),
        }
    }
}

impl<'a, T: Into<Value<'a>>> From<Option<T>> for Value<'a> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::None, Into::into)
    }
}

/// How the text protocol writes a field. JSON writes them all as `"key": value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `key=value`; a list is joined by `;`, or is `none` if empty.
    Keyed,
    /// The value alone, unquoted; a list's items are words.
    Bare,
    /// `key value`, as UCI's `info` lines have it; a list's items are words.
    Spaced,
    /// A list of lines: their count, then each on a line of its own.
    Block,
    /// Not at all, where the line's form leaves no room for it.
    JsonOnly,
}

/// Takes the fields of one reply, in order.
pub trait Fields: Sized {
    fn one(&mut self, form: Form, key: &'static str, value: Value<'_>);

    fn many<'a>(&mut self, form: Form, key: &'static str, items: impl Iterator<Item = Value<'a>>);

    /// Adds `key=value`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with<'a>(&mut self, key: &'static str, value: impl Into<Value<'a>>) -> &mut Self {
        self.one(Form::Keyed, key, value.into());
        self
    }

    /// Adds `key=value` if there is a value.
    fn maybe<'a>(&mut self, key: &'static str, value: Option<impl Into<Value<'a>>>) -> &mut Self {
        if let Some(value) = value {
            self.with(key, value);
        }
        self
    }

    /// Adds a key that only JSON has, if there is a value.
    fn in_json<'a>(&mut self, key: &'static str, value: Option<impl Into<Value<'a>>>) -> &mut Self {
        if let Some(value) = value {
            self.one(Form::JsonOnly, key, value.into());
        }
        self
    }

    /// Adds `key=yes` if the flag is set.
    fn flag(&mut self, key: &'static str, is_set: bool) -> &mut Self {
        self.maybe(key, is_set.then_some(true))
    }

    /// Adds a word, which JSON calls `name`.
    fn word<'a>(&mut self, name: &'static str, value: impl Into<Value<'a>>) -> &mut Self {
        self.one(Form::Bare, name, value.into());
        self
    }

    fn list<'a>(
        &mut self,
        form: Form,
        key: &'static str,
        items: impl IntoIterator<Item = impl Into<Value<'a>>>,
    ) -> &mut Self {
        self.many(form, key, items.into_iter().map(Into::into));
        self
    }
}

/// Appends the fields as the text protocol has them.
pub struct Text<'a>(pub &'a mut String);

impl Text<'_> {
    // The common kinds skip the formatting machinery, which would take much of a bulk pipe's time.
    #[inline]
    fn push(&mut self, value: Value<'_>) {
        match value {
            Value::Word(word) => self.0.push_str(word),
            Value::Text(text) => self.0.push_str(&printable(text)),
            Value::Count(count) => self.push_count(count),
            Value::Cell(Cell { row, col }) => self.push_pair(row.into(), ',', col.into()),
            Value::Size(Size { width, height }) => self.push_pair(width as u64, 'x', height as u64),
            Value::Move(AnyMove::Snake(way)) => self.0.push(way.initial()),
            Value::Move(AnyMove::Gomoku(gomoku::Move::Stone(point))) => {
                self.push(Value::Cell(point.cell()))
            }
            Value::Move(AnyMove::Xiangqi(mv)) => {
                for letter in [mv.from().letters(), mv.to().letters()].as_flattened() {
                    self.0.push(char::from(*letter));
                }
            }
            Value::None => self.0.push_str("none"),
            _ => drop(write!(self.0, "{value}")),
        }
    }

    /// Most numbers have one digit or two, for which a copy costs more than the digits do.
    #[inline]
    fn push_count(&mut self, count: u64) {
        let digit = |number: u64| char::from(b'0' + (number % 10) as u8);
        match count {
            0..10 => self.0.push(digit(count)),
            10..100 => {
                self.0.push(digit(count / 10));
                self.0.push(digit(count));
            }
            _ => self.0.push_str(itoa::Buffer::new().format(count)),
        }
    }

    #[inline]
    fn push_pair(&mut self, first: u64, separator: char, second: u64) {
        self.push_count(first);
        self.0.push(separator);
        self.push_count(second);
    }

    #[inline]
    fn push_key(&mut self, form: Form, key: &str) {
        if matches!(form, Form::Keyed | Form::Spaced) {
            self.0.push(' ');
            self.0.push_str(key);
        }
    }

    /// Puts what was written from `start` on in quotes, if it needs them.
    fn quote_from(&mut self, start: usize) {
        if let std::borrow::Cow::Owned(quoted) = words::quote(&self.0[start..]) {
            self.0.replace_range(start.., &quoted);
        }
    }

    /// A line that could pass for a closing line is indented.
    fn push_block<'a>(&mut self, lines: impl Iterator<Item = Value<'a>>) {
        let lines: Vec<String> = lines.map(|line| line.to_string().replace('\r', " ")).collect();
        self.one(Form::Bare, "", lines.len().into());
        for line in lines {
            let could_close = line == "ok" || line.starts_with("error ");
            self.0.push_str(if could_close { "\n " } else { "\n" });
            self.0.push_str(&line);
        }
    }
}

impl Fields for Text<'_> {
    // Inlined, the form and the kind of value are known, and the key is a copy of fixed length.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn one(&mut self, form: Form, key: &'static str, value: Value<'_>) {
        if form == Form::JsonOnly {
            return;
        }
        self.push_key(form, key);
        self.0.push(if form == Form::Keyed { '=' } else { ' ' });
        let start = self.0.len();
        self.push(value);
        if form == Form::Keyed && matches!(value, Value::Text(_)) {
            self.quote_from(start);
        }
    }

    fn many<'a>(&mut self, form: Form, key: &'static str, items: impl Iterator<Item = Value<'a>>) {
        self.push_key(form, key);
        match form {
            Form::Keyed => {
                self.0.push('=');
                let start = self.0.len();
                let mut has_text = false;
                for item in items {
                    self.push(item);
                    self.0.push(';');
                    has_text |= matches!(item, Value::Text(_));
                }
                if self.0.len() == start {
                    return self.push(Value::None);
                }
                self.0.pop();
                if has_text {
                    self.quote_from(start);
                }
            }
            Form::Bare | Form::Spaced => items.for_each(|item| self.one(Form::Bare, key, item)),
            Form::Block => self.push_block(items),
            Form::JsonOnly => {}
        }
    }
}

/// Appends the fields to a JSON object that has been opened, and has a member.
pub struct Json<'a>(pub &'a mut String);

impl Json<'_> {
    fn push(&mut self, value: Value<'_>) {
        let _ = match value {
            Value::None => write!(self.0, "null"),
            Value::Count(_) | Value::Signed(_) => write!(self.0, "{value}"),
            Value::Flag(truth) | Value::Switch(truth) => write!(self.0, "{truth}"),
            Value::Word(text) | Value::Text(text) => {
                write!(self.0, "{}", serde_json::Value::from(text))
            }
            Value::Move(_) | Value::Size(_) => write!(self.0, "\"{value}\""),
            Value::Cell(cell) => write!(self.0, "[{cell}]"),
            Value::Measure(unit, amount) => write!(self.0, "{{\"{unit}\":{amount}}}"),
        };
    }
}

impl Fields for Json<'_> {
    fn one(&mut self, _: Form, key: &'static str, value: Value<'_>) {
        self.0.extend([",\"", key, "\":"]);
        self.push(value);
    }

    fn many<'a>(&mut self, _: Form, key: &'static str, items: impl Iterator<Item = Value<'a>>) {
        self.0.extend([",\"", key, "\":["]);
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.0.push(',');
            }
            self.push(item);
        }
        self.0.push(']');
    }
}

/// Keeps the text of one field.
pub struct Lookup<'a> {
    pub key: &'a str,
    pub found: Option<String>,
}

impl Fields for Lookup<'_> {
    fn one(&mut self, _: Form, key: &'static str, value: Value<'_>) {
        if key == self.key {
            self.found = Some(value.to_string());
        }
    }

    fn many<'a>(&mut self, _: Form, key: &'static str, items: impl Iterator<Item = Value<'a>>) {
        if key == self.key {
            let items: Vec<String> = items.map(|item| item.to_string()).collect();
            self.found = Some(if items.is_empty() { "none".into() } else { items.join(";") });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(fields: &mut impl Fields) {
        fields
            .word("move", "u")
            .list(Form::Keyed, "body", [Cell::new(1, 2), Cell::new(1, 3)])
            .with("food", Value::None)
            .flag("check", true)
            .with("by", Value::Text("a \"b\"\nc"));
    }

    #[test]
    fn fields_have_a_text_form_and_a_typed_form() {
        let (mut text, mut json) = (String::new(), String::new());
        sample(&mut Text(&mut text));
        sample(&mut Json(&mut json));
        assert_eq!(text, r#" u body=1,2;1,3 food=none check=yes by="a ""b"" c""#);
        assert_eq!(
            json,
            r#","move":"u","body":[[1,2],[1,3]],"food":null,"check":true,"by":"a \"b\"\nc""#
        );
    }

    #[test]
    fn no_line_of_a_block_closes_the_reply() {
        let mut text = String::new();
        Text(&mut text).list(Form::Block, "lines", ["ok", "error io x", "okay"]);
        assert_eq!(text, " 3\n ok\n error io x\nokay");
    }
}
