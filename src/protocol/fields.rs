//! The parts of a reply line, and the two ways to write them: as text and as JSON.

use std::fmt::{self, Write};

use super::typed::Typed;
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
    /// A text on a cell, as in `6,7:a`.
    Label(Cell, &'a str),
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
            Self::Label(cell, text) => write!(f, "{cell}:{text}"),
            Self::Size(size) => size.fmt(f),
            Self::Measure(unit, amount) => write!(f, "{unit} {amount}"),
        }
    }
}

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

    fn many(&mut self, form: Form, key: &'static str, items: impl Iterator<Item: Typed>);

    /// Takes a field that a reply may have. Only the schema has a use for it.
    fn declare(
        &mut self,
        _key: &'static str,
        _is_required: bool,
        _schema: impl FnOnce() -> serde_json::Value,
    ) {
    }
}

/// Appends the fields as the text protocol has them.
pub struct Text<'a>(pub &'a mut String);

impl Text<'_> {
    // The common kinds skip the formatting machinery, which would take much of a bulk pipe's time.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push(&mut self, value: Value<'_>) {
        match value {
            Value::Word(word) => self.0.push_str(word),
            Value::Text(text) => self.0.push_str(&printable(text)),
            Value::Count(count) => self.push_count(count),
            Value::Cell(cell) => self.push_cell(cell),
            Value::Size(Size { width, height }) => {
                self.push_count(width as u64);
                self.0.push('x');
                self.push_count(height as u64);
            }
            Value::Move(AnyMove::Snake(way)) => self.push_ascii(way.initial() as u8),
            Value::Move(AnyMove::Gomoku(gomoku::Move::Stone(point))) => {
                self.push_cell(point.cell())
            }
            Value::Move(AnyMove::Xiangqi(mv)) => {
                for letter in [mv.from().letters(), mv.to().letters()].as_flattened() {
                    self.push_ascii(*letter);
                }
            }
            Value::None => self.0.push_str("none"),
            _ => drop(write!(self.0, "{value}")),
        }
    }

    /// The mask tells the compiler that the character is one byte long.
    #[inline(always)]
    fn push_ascii(&mut self, byte: u8) {
        self.0.push(char::from(byte & 0x7f));
    }

    /// Most numbers have one digit or two. Both are written and the spare one is cut off, since a
    /// branch on the length could not be predicted.
    #[inline]
    fn push_count(&mut self, count: u64) {
        if count >= 100 {
            return self.0.push_str(itoa::Buffer::new().format(count));
        }
        let (count, start) = (count as u8, self.0.len());
        let has_tens = count >= 10;
        self.push_ascii(b'0' + if has_tens { count / 10 } else { count });
        self.push_ascii(b'0' + count % 10);
        self.0.truncate(start + 1 + usize::from(has_tens));
    }

    #[inline(always)]
    fn push_cell(&mut self, Cell { row, col }: Cell) {
        if row < 10 && col < 10 {
            self.0.reserve(3);
            for byte in [b'0' + row as u8, b',', b'0' + col as u8] {
                self.push_ascii(byte);
            }
        } else {
            self.push_count(row.into());
            self.0.push(',');
            self.push_count(col.into());
        }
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
    fn push_block(&mut self, lines: impl Iterator<Item: Typed>) {
        let lines: Vec<String> =
            lines.map(|line| line.value().to_string().replace('\r', " ")).collect();
        self.one(Form::Bare, "", lines.len().value());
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

    fn many(&mut self, form: Form, key: &'static str, items: impl Iterator<Item: Typed>) {
        self.push_key(form, key);
        match form {
            Form::Keyed => {
                self.0.push('=');
                let start = self.0.len();
                let mut has_text = false;
                for item in items {
                    let item = item.value();
                    self.push(item);
                    self.0.push(';');
                    has_text |= matches!(item, Value::Text(_) | Value::Label(..));
                }
                if self.0.len() == start {
                    return self.push(Value::None);
                }
                self.0.pop();
                if has_text {
                    self.quote_from(start);
                }
            }
            Form::Bare | Form::Spaced => {
                for item in items {
                    self.one(Form::Bare, key, item.value());
                }
            }
            Form::Block => self.push_block(items),
            Form::JsonOnly => {}
        }
    }
}

/// Appends the fields to a JSON object that has been opened, and has a member.
pub struct Json<'a>(pub &'a mut String);

impl Json<'_> {
    #[inline]
    fn push(&mut self, value: Value<'_>) {
        match value {
            Value::None => self.0.push_str("null"),
            Value::Count(_) | Value::Signed(_) => Text(self.0).push(value),
            Value::Flag(truth) | Value::Switch(truth) => {
                self.0.push_str(if truth { "true" } else { "false" })
            }
            Value::Word(text) | Value::Text(text) => {
                _ = write!(self.0, "{}", serde_json::Value::from(text))
            }
            Value::Move(_) | Value::Size(_) => self.push_between('"', value, '"'),
            Value::Cell(_) => self.push_between('[', value, ']'),
            Value::Label(cell, text) => {
                let text = serde_json::Value::from(text);
                _ = write!(self.0, "{{\"cell\":[{cell}],\"text\":{text}}}");
            }
            Value::Measure(unit, amount) => _ = write!(self.0, "{{\"{unit}\":{amount}}}"),
        }
    }

    /// Adds a value whose text needs no escapes.
    #[inline]
    fn push_between(&mut self, open: char, value: Value<'_>, close: char) {
        self.0.push(open);
        Text(self.0).push(value);
        self.0.push(close);
    }
}

impl Fields for Json<'_> {
    fn one(&mut self, _: Form, key: &'static str, value: Value<'_>) {
        self.0.extend([",\"", key, "\":"]);
        self.push(value);
    }

    fn many(&mut self, _: Form, key: &'static str, items: impl Iterator<Item: Typed>) {
        self.0.extend([",\"", key, "\":["]);
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.0.push(',');
            }
            self.push(item.value());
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

    fn many(&mut self, _: Form, key: &'static str, items: impl Iterator<Item: Typed>) {
        if key == self.key {
            let items: Vec<String> = items.map(|item| item.value().to_string()).collect();
            self.found = Some(if items.is_empty() { "none".into() } else { items.join(";") });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(fields: &mut impl Fields) {
        fields.one(Form::Bare, "move", Value::Word("u"));
        fields.many(Form::Keyed, "body", [Cell::new(1, 2), Cell::new(1, 3)].iter());
        fields.one(Form::Keyed, "food", Value::None);
        fields.one(Form::Keyed, "check", Value::Flag(true));
        fields.one(Form::Keyed, "by", Value::Text("a \"b\"\nc"));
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
        Text(&mut text).many(Form::Block, "lines", ["ok", "error io x", "okay"].iter());
        assert_eq!(text, " 3\n ok\n error io x\nokay");
    }
}
