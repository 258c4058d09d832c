//! Reply lines, as text and as JSON.

use std::fmt;

use super::describe;
use super::fields::{Fields, Json, Lookup, Text};
use super::outline::Outline;
use crate::locale::Locale;
use crate::session::{Event, Problem};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Text,
    Json,
}

impl Encoding {
    /// Appends an event's reply, with no final line end.
    pub fn write_event(self, event: &Event, locale: Locale, out: &mut String) {
        self.write(Content::Event(event), locale, out);
    }

    /// Appends `ok`, or `error <code> <message>`.
    pub fn write_closing(self, result: &Result<(), Problem>, locale: Locale, out: &mut String) {
        self.write(Content::closing(result), locale, out);
    }

    #[inline]
    pub(super) fn write(self, content: Content<'_>, locale: Locale, out: &mut String) {
        match self {
            Self::Text => {
                out.push_str(content.keyword());
                content.describe(locale, &mut Text(out));
            }
            Self::Json => {
                out.extend(["{\"type\":\"", content.keyword(), "\""]);
                content.describe(locale, &mut Json(out));
                out.push('}');
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Content<'a> {
    Event(&'a Event),
    Ok,
    Error(&'a Problem),
}

impl<'a> Content<'a> {
    pub fn closing(result: &'a Result<(), Problem>) -> Self {
        result.as_ref().map_or_else(Self::Error, |()| Self::Ok)
    }

    pub fn keyword(self) -> &'static str {
        match self {
            Self::Event(event) => describe::keyword(event),
            Self::Ok => "ok",
            Self::Error(_) => "error",
        }
    }

    #[inline]
    pub fn describe(self, locale: Locale, out: &mut impl Fields) {
        match self {
            Self::Event(event) => describe::event(event, locale, out),
            Self::Ok => {}
            Self::Error(problem) => {
                describe::problem(&mut Outline::new(Some(problem), locale, out))
            }
        }
    }
}

/// One reply line, or one text block. It displays as the text protocol writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    event: Event,
    locale: Locale,
}

impl Reply {
    pub(crate) fn new(event: Event, locale: Locale) -> Self {
        Self { event, locale }
    }

    /// The first word, such as `played` or `bestmove`.
    pub fn keyword(&self) -> &str {
        describe::keyword(&self.event)
    }

    /// The value that the JSON form has under `key`, as text: `move`, `outcome`, `score` and so
    /// on. A list's items are joined by `;`.
    pub fn get(&self, key: &str) -> Option<String> {
        let mut lookup = Lookup { key, found: None };
        describe::event(&self.event, self.locale, &mut lookup);
        lookup.found
    }

    /// The reply as one JSON object, as `--json` prints it.
    pub fn to_json(&self) -> String {
        self.encode(Encoding::Json)
    }

    fn encode(&self, encoding: Encoding) -> String {
        let mut text = String::new();
        encoding.write_event(&self.event, self.locale, &mut text);
        text
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.encode(Encoding::Text))
    }
}
