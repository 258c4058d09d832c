//! A reply line that a script expects, and how well a reply's fields fit it.

use std::fmt;

use super::fields::{Fields, Form, Value};
use super::reply::{Content, Encoding};
use super::schema;
use super::typed::Typed;
use crate::locale::Locale;
use crate::model::printable;
use crate::model::words::{self, Word};

/// Its line has pairs of words in the place of keys, so a pattern's words may start anywhere in it.
const INFO: &str = "info";
/// An `info` line's score can be asked for by these, as by keys.
const UNITS: [&str; 2] = ["cp", "mate"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// In lower case, as the keys are.
    keyword: Word,
    /// The line's first words, or any run of those of `info`.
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
        let matcher = self.compare(reply, locale, 0);
        let mut found = matcher.found;
        if self.keyword == INFO && !self.words.is_empty() {
            for first_word in 1..matcher.next_word {
                found = found.max(self.compare(reply, locale, first_word).found);
            }
        }
        if found == self.words.len() + self.keys.len() { Fit::Whole } else { Fit::Part(found) }
    }

    fn compare(&self, reply: Content<'_>, locale: Locale, first_word: usize) -> Matcher<'_> {
        let mut matcher =
            Matcher { pattern: self, first_word, next_word: 0, found: 0, unseen: Vec::new() };
        reply.describe(locale, &mut matcher);
        matcher
    }

    /// The reply's first line of text, and then those of the pattern's keys that only JSON has.
    pub fn show(&self, reply: Content<'_>, locale: Locale) -> String {
        let mut text = String::new();
        Encoding::Text.write(reply, locale, &mut text);
        let mut parts = vec![text.lines().next().unwrap_or_default().to_owned()];
        parts.extend(self.compare(reply, locale, 0).unseen);
        parts.join(" ")
    }

    pub fn expects_error(&self) -> bool {
        self.keyword == "error"
    }

    /// The keyword, or that and a key, if no reply can ever have it.
    pub fn impossible_part(&self) -> Option<String> {
        let Some(mut known) = schema::keys_of(&self.keyword) else {
            return Some(self.keyword.to_string());
        };
        if self.keyword == INFO {
            known.extend(UNITS.map(String::from));
        }
        let (key, _) = self.keys.iter().find(|(key, _)| !known.contains(&key.to_string()))?;
        Some(format!("{} {key}=", self.keyword))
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
    /// The reply's word that the pattern's first is compared with.
    first_word: usize,
    next_word: usize,
    found: usize,
    /// Each `key=value` that the pattern asks about, and the text protocol leaves out.
    unseen: Vec<String>,
}

impl Matcher<'_> {
    fn word(&mut self, value: Value<'_>) {
        if let Some(index) = self.next_word.checked_sub(self.first_word)
            && let Some(written) = self.pattern.words.get(index)
        {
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
            if wanted == key {
                self.found += usize::from(spells_list(written, items));
                if form == Form::JsonOnly {
                    let items: Vec<_> = items.iter().map(Value::to_string).collect();
                    self.unseen.push(format!("{key}={}", words::quote(&items.join(";"))));
                }
            } else if let (Form::Spaced, &[Value::Measure(unit, amount)]) = (form, items) {
                self.found += usize::from(wanted == unit && spells(written, Value::Signed(amount)));
            }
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
