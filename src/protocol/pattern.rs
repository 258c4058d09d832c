//! A reply line that a script expects, and how well a reply's fields fit it.

use std::fmt;

use super::fields::{Fields, Form, Value};
use super::reply::Content;
use super::typed::Typed;
use crate::locale::Locale;
use crate::model::printable;
use crate::model::words::{self, Word};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// In lower case, as the keys are.
    keyword: Word,
    /// The line's first words.
    words: Vec<Word>,
    keys: Vec<(Word, Word)>,
}

/// From the farthest to the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    None,
    /// The keyword, and so many of the words and keys.
    Part(usize),
    Whole,
}

impl Pattern {
    pub fn new(keyword: Word, words: &[Word], keys: Vec<(Word, Word)>) -> Self {
        // A reply does not quote a FEN or a message, so neither do quotes join words here.
        let words = words.iter().flat_map(|text| text.split_whitespace()).map(Word::new).collect();
        Self { keyword, words, keys }
    }

    pub fn fit(&self, reply: Content<'_>, locale: Locale) -> Fit {
        if reply.keyword() != self.keyword {
            return Fit::None;
        }
        let mut matcher = Matcher { pattern: self, next_word: 0, found: 0 };
        reply.describe(locale, &mut matcher);
        match matcher.found {
            found if found == self.words.len() + self.keys.len() => Fit::Whole,
            found => Fit::Part(found),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.keyword)?;
        for word in &self.words {
            write!(f, " {word}")?;
        }
        for (key, value) in &self.keys {
            write!(f, " {key}={}", words::quote(value))?;
        }
        Ok(())
    }
}

/// Counts the words and keys of a pattern that one reply has.
struct Matcher<'a> {
    pattern: &'a Pattern,
    next_word: usize,
    found: usize,
}

impl Matcher<'_> {
    fn word(&mut self, value: Value<'_>) {
        if let Some(written) = self.pattern.words.get(self.next_word) {
            self.found += usize::from(spells(written, value));
        }
        self.next_word += 1;
    }

    /// Takes a value that the text protocol writes without a key.
    fn words(&mut self, value: Value<'_>) {
        match value {
            Value::Text(text) => {
                for word in text.split_whitespace() {
                    self.word(Value::Text(word));
                }
            }
            Value::Word(text) => {
                for word in text.split_whitespace() {
                    self.word(Value::Word(word));
                }
            }
            Value::Measure(unit, amount) => {
                self.word(Value::Word(unit));
                self.word(Value::Signed(amount));
            }
            _ => self.word(value),
        }
    }

    fn field(&mut self, form: Form, key: &'static str, items: &[Value<'_>]) {
        if form == Form::Spaced {
            self.word(Value::Word(key));
        }
        match form {
            Form::Bare | Form::Spaced => {
                for &item in items {
                    self.words(item);
                }
            }
            Form::Block => self.word(items.len().value()),
            Form::Keyed | Form::JsonOnly => {}
        }
        for (wanted, written) in &self.pattern.keys {
            self.found += usize::from(wanted == key && spells_list(written, items));
        }
    }
}

impl Fields for Matcher<'_> {
    fn one(&mut self, form: Form, key: &'static str, value: Value<'_>) {
        let value = match value {
            // As in a FEN, the case of a letter tells whose piece it is.
            Value::Word(letters) if key == "cells" => Value::Text(letters),
            _ => value,
        };
        self.field(form, key, &[value]);
    }

    fn many(&mut self, form: Form, key: &'static str, items: impl Iterator<Item: Typed>) {
        let items: Vec<_> = items.collect();
        self.field(form, key, &items.iter().map(Typed::value).collect::<Vec<_>>());
    }
}

fn spells_list(written: &str, items: &[Value<'_>]) -> bool {
    match *items {
        [] => spells(written, Value::None),
        [only] => spells(written, only),
        _ => {
            let mut parts = written.split([';', '；']);
            items.iter().all(|&item| parts.next().is_some_and(|part| spells(part, item)))
                && parts.next().is_none()
        }
    }
}

/// Whether `written` is the value as the text protocol or JSON has it.
fn spells(written: &str, value: Value<'_>) -> bool {
    let narrow = words::narrow(written);
    let is_any = |names: &[&str]| names.iter().any(|name| narrow.eq_ignore_ascii_case(name));
    match value {
        Value::Text(text) => written == text || written == printable(text),
        Value::None => is_any(&["none", "null"]),
        Value::Flag(true) | Value::Switch(true) => is_any(&["yes", "on", "true"]),
        Value::Flag(false) | Value::Switch(false) => is_any(&["no", "off", "false"]),
        Value::Count(count) => narrow.parse() == Ok(count),
        Value::Signed(number) => narrow.parse() == Ok(number),
        Value::Size(size) if size.width == size.height && narrow.parse() == Ok(size.width) => true,
        _ => is_any(&[&words::narrow(&value.to_string())]),
    }
}
