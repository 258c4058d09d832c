//! The nom combinators that commands are made of, and the faults that they find.

use std::ops::RangeInclusive;

use nom::branch::alt;
use nom::combinator::{opt, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::many0;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::quoted::Quoted;
use super::settings::{Pairs, SettingError, read_number};
use super::token;
use super::words::{self, Word};

/// What is wrong with the words after a command's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Missing(Argument),
    Unexpected(Quoted),
    Quote(Quoted),
    Json(Quoted),
    /// A word that is none of those that the command takes there.
    Choice(SettingError),
    /// A name that is unknown, or a value that is out of range.
    Setting(SettingError),
}

impl Fault {
    pub fn unexpected(word: &str) -> Self {
        Self::Unexpected(Quoted::new(word))
    }
}

impl From<SettingError> for Fault {
    fn from(error: SettingError) -> Self {
        Self::Setting(error)
    }
}

impl From<Fault> for nom::Err<Error> {
    fn from(fault: Fault) -> Self {
        Self::Failure(Error(Some(fault.into())))
    }
}

/// A part of a command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Argument {
    #[error("the game")]
    Game,
    #[error("the depth")]
    Depth,
    #[error("the name")]
    Name,
    #[error("the file")]
    File,
    #[error("the format")]
    Format,
    #[error("the FEN")]
    Fen,
    #[error("the record")]
    Record,
    #[error("the place to go to")]
    Target,
    #[error("the mark")]
    Mark,
    #[error("the point")]
    Point,
    #[error("mirror or rotate")]
    Transformation,
    #[error("the mode")]
    Mode,
    #[error("the side")]
    Side,
    #[error("a time")]
    Time,
    #[error("the move")]
    Move,
    #[error("the reply to expect")]
    Reply,
    #[error("the command")]
    Command,
    #[error("\"{0}\"")]
    Keyword(&'static str),
    #[error("the value of {0}")]
    ValueOf(Quoted),
}

/// nom's error. With no fault, a parser has only not matched, and another may be tried.
pub struct Error(Option<Box<Fault>>);

impl ParseError<&str> for Error {
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self(None)
    }

    fn append(_: &str, _: ErrorKind, error: Self) -> Self {
        error
    }
}

pub type Parsed<'a, T> = IResult<&'a str, T, Error>;

/// A parser of a part of a command.
pub trait Syntax<'a, T>: Parser<&'a str, Output = T, Error = Error> + Sized {
    /// Where this does not match, the command lacks `what`.
    fn or_missing(mut self, what: Argument) -> impl Syntax<'a, T> {
        move |input| match self.parse(input) {
            Err(nom::Err::Error(_)) => refuse(Fault::Missing(what.clone())),
            result => result,
        }
    }

    /// Makes a value of what this has matched, or refuses the command.
    fn read<U, E: Into<Fault>>(mut self, read: impl Fn(T) -> Result<U, E>) -> impl Syntax<'a, U> {
        move |input| {
            let (rest, matched) = self.parse(input)?;
            read(matched).map_or_else(|fault| refuse(fault.into()), |value| Ok((rest, value)))
        }
    }

    /// Parses all of `text`, up to its comment.
    #[inline]
    fn whole(self, text: &'a str) -> Result<T, Fault> {
        match terminated(self, opt(stray::<()>)).parse(text) {
            Ok((_, value)) => Ok(value),
            Err(nom::Err::Failure(Error(Some(fault)))) => Err(*fault),
            Err(_) => Err(Fault::unexpected(text.trim())),
        }
    }
}

impl<'a, T, P: Parser<&'a str, Output = T, Error = Error>> Syntax<'a, T> for P {}

fn refuse<'a, T>(fault: Fault) -> Parsed<'a, T> {
    Err(fault.into())
}

fn no_match<'a, T>() -> Parsed<'a, T> {
    Err(nom::Err::Error(Error(None)))
}

/// Only the end of the line does not match.
#[inline]
fn word_by<'a>(
    input: &'a str,
    parser: impl Fn(&'a str) -> IResult<&'a str, Word>,
) -> Parsed<'a, Word> {
    if input.is_empty() {
        return no_match();
    }
    parser(input).or_else(|_| match input.trim_start_matches(words::is_space) {
        rest if words::is_blank(rest) => no_match(),
        rest if rest.starts_with('"') => refuse(Fault::Quote(Quoted::new(rest))),
        rest => refuse(Fault::unexpected(rest)),
    })
}

#[inline]
pub fn word(input: &str) -> Parsed<'_, Word> {
    word_by(input, words::word)
}

/// A word that may end at `=`.
pub fn key(input: &str) -> Parsed<'_, Word> {
    word_by(input, words::key)
}

/// Refuses any word.
#[inline]
pub fn stray<T>(input: &str) -> Parsed<'_, T> {
    refuse(Fault::unexpected(&word(input)?.1))
}

pub fn keyword<'a>(name: &'static str) -> impl Syntax<'a, ()> {
    verify(word, move |word: &Word| word.eq_ignore_ascii_case(name)).map(drop)
}

/// Whether the keyword comes next.
pub fn flag<'a>(name: &'static str) -> impl Syntax<'a, bool> {
    opt(keyword(name)).map(|found| found.is_some())
}

/// A keyword that must come next.
pub fn expected<'a>(name: &'static str) -> impl Syntax<'a, ()> {
    alt((keyword(name), stray)).or_missing(Argument::Keyword(name))
}

pub fn value_of<'a>(key: &str) -> impl Syntax<'a, Word> + use<'a> {
    word.or_missing(Argument::ValueOf(Quoted::new(key)))
}

pub fn number<'a, T>(name: &'static str, range: RangeInclusive<T>) -> impl Syntax<'a, T>
where
    T: Copy + TryFrom<i128> + TryInto<i128> + PartialOrd,
{
    word.read(move |word| match token::whole(token::integer, &word) {
        Some(_) => Ok(read_number(name, &word, range.clone())?),
        None => Err(Fault::unexpected(&word)),
    })
}

/// `key=value` pairs, to the end of the line.
pub fn pairs(input: &str) -> Parsed<'_, Pairs> {
    let pair = key.flat_map(|key| value_of(&key).map(move |value| (key.clone(), value)));
    many0(pair).map(|pairs| pairs.into_iter().collect()).parse(input)
}

/// The pairs that follow a path or a record, which was read with its full-width characters.
pub fn pairs_after_text(input: &str) -> Parsed<'_, Pairs> {
    let text = words::narrow(input);
    // A stray word is more likely the rest of an unquoted path than a setting.
    let parsed = if words::before_comment(&text).contains('=') {
        pairs.whole(&text)
    } else {
        opt(stray).map(Option::unwrap_or_default).whole(&text)
    };
    parsed.map_or_else(refuse, |pairs| Ok(("", pairs)))
}

pub fn json_string(input: &str) -> Parsed<'_, String> {
    if words::is_blank(input) {
        return no_match();
    }
    if let Ok((rest, source)) = words::json_string(input)
        && let Ok(text) = serde_json::from_str(source)
    {
        return Ok((rest, text));
    }
    refuse(Fault::Json(Quoted::new(input.trim())))
}
