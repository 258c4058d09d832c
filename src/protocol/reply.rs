//! Reply lines, and how they are written as text and as JSON.

use std::borrow::Cow;
use std::fmt::{self, Write};

use serde_json::{Map, Value as Json, json};

use super::words;
use crate::game::{Error, Facts, Form, Outcome, Value};

/// One reply line, or one text block. It displays as the text protocol writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    keyword: &'static str,
    pub(crate) facts: Facts,
}

impl Reply {
    /// The first word, such as `played` or `bestmove`.
    pub fn keyword(&self) -> &str {
        self.keyword
    }

    /// The value that the JSON form has under `key`, as text: `move`, `outcome`, `score` and so
    /// on. A list's items are joined by `;`.
    pub fn get(&self, key: &str) -> Option<String> {
        self.facts.get(key).map(Value::to_string)
    }

    /// The reply as one JSON object, as `--json` prints it.
    pub fn to_json(&self) -> String {
        let keyword = ("type".to_owned(), self.keyword.into());
        let facts = self.facts.iter().map(|fact| (fact.key.to_owned(), to_json(&fact.value)));
        Json::Object(Map::from_iter([keyword].into_iter().chain(facts))).to_string()
    }

    pub(crate) fn new(keyword: &'static str) -> Self {
        Self { keyword, facts: Facts::default() }
    }

    /// Adds a word, or a list of words, which JSON calls `name`.
    pub(crate) fn word(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.facts.add_as(Form::Bare, name, value);
        self
    }

    /// Adds `key=value`.
    pub(crate) fn with(mut self, key: &'static str, value: impl Into<Value>) -> Self {
        self.facts.add(key, value);
        self
    }

    /// A text block. A line that could pass for a closing line is indented.
    pub(crate) fn block(keyword: &'static str, text: &str) -> Self {
        let line = |line: &str| match line.replace('\r', " ") {
            line if line == "ok" || line.starts_with("error ") => Value::from(format!(" {line}")),
            line => Value::from(line),
        };
        let mut reply = Self::new(keyword);
        reply.facts.add_as(Form::Block, "lines", text.lines().map(line).collect::<Value>());
        reply
    }

    pub(crate) fn result(outcome: &Outcome) -> Self {
        let mut reply =
            Self::new("result").word("outcome", outcome.name).with("reason", outcome.reason);
        for fact in outcome.facts.iter() {
            reply.facts.add(fact.key, fact.value.clone());
        }
        reply
    }

    /// `ok`, or `error <code> <message>`.
    pub(crate) fn closing(result: &Result<(), Error>) -> Self {
        match result {
            Ok(()) => Self::new("ok"),
            Err(error) => Self::new("error")
                .word("code", error.code().name())
                .word("message", error.to_string()),
        }
    }

    /// Appends the text form, with no final line end.
    pub(crate) fn write_text(&self, out: &mut String) {
        out.push_str(self.keyword);
        for fact in self.facts.iter() {
            if matches!(fact.form, Form::Keyed | Form::Spaced) {
                out.push(' ');
                out.push_str(fact.key);
            }
            match (fact.form, &fact.value) {
                (Form::Keyed, value) => {
                    out.push('=');
                    write_quoted(value, out);
                }
                (Form::Block, Value::List(lines)) => {
                    write_after(' ', &lines.len().into(), out);
                    lines.iter().for_each(|line| write_after('\n', line, out));
                }
                (_, Value::List(items)) => {
                    items.iter().for_each(|item| write_after(' ', item, out))
                }
                (_, value) => write_after(' ', value, out),
            }
        }
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.write_text(&mut text);
        f.write_str(&text)
    }
}

fn write_value(value: &Value, out: &mut String) {
    // The common kinds skip the formatting machinery, which would take a third of a bulk pipe's time.
    match value {
        Value::Text(text) => out.push_str(text),
        &Value::Number(number) if number >= 0 => {
            out.push_str(itoa::Buffer::new().format(number as u64))
        }
        _ => drop(write!(out, "{value}")),
    }
}

fn write_after(separator: char, value: &Value, out: &mut String) {
    out.push(separator);
    write_value(value, out);
}

fn write_quoted(value: &Value, out: &mut String) {
    let start = out.len();
    write_value(value, out);
    if let Cow::Owned(quoted) = words::quote(&out[start..]) {
        out.replace_range(start.., &quoted);
    }
}

fn to_json(value: &Value) -> Json {
    match value {
        Value::None => Json::Null,
        Value::Number(number) => serde_json::Number::from_i128(*number).into(),
        Value::Flag(truth) | Value::Switch(truth) => (*truth).into(),
        Value::Text(text) => text.as_str().into(),
        Value::Cell(row, col) => json!([row, col]),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Measure(unit, amount) => json!({ *unit: amount }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_reply_has_a_text_form_and_a_typed_form() {
        let reply = Reply::new("played")
            .word("move", "u")
            .with("body", Value::from_iter([Value::cell(1, 2), Value::cell(1, 3)]))
            .with("food", Value::None)
            .with("check", true)
            .with("by", "a \"b\"");
        assert_eq!(reply.to_string(), r#"played u body=1,2;1,3 food=none check=yes by="a ""b""""#);
        assert_eq!(
            reply.to_json(),
            r#"{"type":"played","move":"u","body":[[1,2],[1,3]],"food":null,"check":true,"by":"a \"b\""}"#
        );
    }

    #[test]
    fn no_line_of_a_block_closes_the_reply() {
        let block = Reply::block("export", "ok\nerror io x\nokay");
        assert_eq!(block.to_string(), "export 3\n ok\n error io x\nokay");
    }
}
