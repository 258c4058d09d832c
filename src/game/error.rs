//! The protocol's error codes, and the helpers that word its messages.

use std::fmt::{self, Write};

/// The word after `error` on a closing line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorCode {
    /// The first word is neither a command nor a move.
    UnknownCommand,
    /// The command's arguments are malformed.
    Syntax,
    /// A setting, option or limit is unknown or out of range.
    BadOption,
    /// The command needs a game, and none was started.
    NoGame,
    /// The rules do not allow the move.
    IllegalMove,
    /// A stone is already on the point.
    Occupied,
    /// The cell lies outside the board.
    OffBoard,
    /// Renju bars Black from the point.
    Forbidden,
    /// The game has ended.
    GameOver,
    /// The position is malformed or impossible.
    BadPosition,
    /// There are too few moves to undo or redo.
    NoHistory,
    /// The command does not apply to this game or this client.
    Unsupported,
    /// A game record cannot be read.
    BadRecord,
    /// A file cannot be read or written.
    Io,
    /// The line is over the size limit.
    TooLong,
    /// The line is not text in a known encoding.
    Encoding,
}

impl ErrorCode {
    /// The code as the protocol writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::UnknownCommand => "unknown-command",
            Self::Syntax => "syntax",
            Self::BadOption => "bad-option",
            Self::NoGame => "no-game",
            Self::IllegalMove => "illegal-move",
            Self::Occupied => "occupied",
            Self::OffBoard => "off-board",
            Self::Forbidden => "forbidden",
            Self::GameOver => "game-over",
            Self::BadPosition => "bad-position",
            Self::NoHistory => "no-history",
            Self::Unsupported => "unsupported",
            Self::BadRecord => "bad-record",
            Self::Io => "io",
            Self::TooLong => "too-long",
            Self::Encoding => "encoding",
        }
    }
}

/// An error enum whose variants each have a protocol code; `?` turns it into an [`Error`].
pub trait Fault: std::error::Error {
    fn code(&self) -> ErrorCode;
}

/// Why a command failed. It displays as the message, on one line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    code: ErrorCode,
    message: String,
}

impl Error {
    pub(crate) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        let mut message = message.into();
        // A message is one line of the protocol, whatever the system or a file put into it.
        if message.contains(is_unprintable) {
            message = message.replace(is_unprintable, " ");
        }
        Self { code, message }
    }

    /// The kind of failure.
    pub fn code(&self) -> ErrorCode {
        self.code
    }
}

impl<F: Fault> From<F> for Error {
    fn from(fault: F) -> Self {
        Self::new(fault.code(), fault.to_string())
    }
}

fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

/// Someone's input as a message echoes it: quoted, cut short, with control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quoted(String);

impl Quoted {
    const MOST_CHARS: usize = 40;

    pub fn new(token: &str) -> Self {
        let mut text = String::new();
        let mut room = Self::MOST_CHARS;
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
        Self(text)
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.0)
    }
}

/// `a, b or c`.
pub fn one_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter().peekable();
    let mut text = names.next().unwrap_or_default().to_owned();
    while let Some(name) = names.next() {
        let joint = if names.peek().is_some() { "," } else { " or" };
        let _ = write!(text, "{joint} {name}");
    }
    text
}

/// The name that `token` is probably a misspelling of.
pub fn suggest<'a>(token: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if token.len() > Quoted::MOST_CHARS {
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
