//! Someone's input, as the evidence in an error.

use std::borrow::Cow;
use std::fmt;

/// Whether `c` could break a line or drive a terminal.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

/// `text` on one line, with a space for each line break and control character.
pub fn printable(text: &str) -> Cow<'_, str> {
    if text.contains(is_unprintable) {
        text.replace("\r\n", " ").replace(is_unprintable, " ").into()
    } else {
        text.into()
    }
}

/// `text` with each line break and control character spelt out, as `\u{1b}`.
pub fn escaped(text: &str) -> String {
    let spell = |c: char| if is_unprintable(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect()
}

/// Someone's input as a message echoes it: quoted, cut short, with control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quoted(Box<str>);

impl Quoted {
    const MAX_CHARS: usize = 40;

    /// Long enough for any real path, and for the state of a board.
    const MAX_LONG_CHARS: usize = 1024;

    pub fn new(token: &str) -> Self {
        Self::within(token, Self::MAX_CHARS)
    }

    /// A path as it was given.
    pub fn path(path: &std::path::Path) -> Self {
        Self::within(&path.to_string_lossy(), Self::MAX_LONG_CHARS)
    }

    /// A line of the protocol.
    pub fn line(line: &str) -> Self {
        Self::within(line, Self::MAX_LONG_CHARS)
    }

    fn within(token: &str, mut room: usize) -> Self {
        let mut text = String::new();
        for c in token.chars() {
            let width = if is_unprintable(c) { c.escape_default().len() } else { 1 };
            if width > room {
                text.push_str("...");
                break;
            }
            room -= width;
            if is_unprintable(c) {
                text.extend(c.escape_default());
            } else {
                text.push(c);
            }
        }
        Self(text.into())
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.0)
    }
}

/// The name that `token` is probably a misspelling of.
pub fn suggest<'a>(token: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if token.len() > Quoted::MAX_CHARS {
        return None;
    }
    let token = token.to_lowercase();
    names
        .into_iter()
        .map(|name| (strsim::osa_distance(&token, name), name))
        .filter(|&(distance, name)| distance <= (name.len() / 3).clamp(1, 2))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}
