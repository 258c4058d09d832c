//! The characters that every reader treats alike.

use std::ops::Range;

use compact_str::CompactString;
use nom::bytes::complete::{take_while, take_while_m_n, take_while1};
use nom::character::complete::satisfy;
use nom::combinator::recognize;
use nom::{IResult, Offset, Parser};

/// Any white space, and the invisible marks that editors, web pages and DOS leave in files.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// A full-width letter, digit or sign, or a typographer's dash, in ASCII.
pub fn ascii(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        '−' | '–' | '—' => '-',
        _ => c,
    }
}

pub fn in_ascii(word: &str) -> CompactString {
    word.chars().map(ascii).collect()
}

/// One of `signs`, in either width. It is given in ASCII.
pub fn sign(signs: &'static str) -> impl Fn(&str) -> IResult<&str, char> {
    move |input| satisfy(|c| signs.contains(ascii(c))).map(ascii).parse(input)
}

pub fn digits(input: &str) -> IResult<&str, &str> {
    take_while1(|c| ascii(c).is_ascii_digit()).parse(input)
}

pub fn spaces(input: &str) -> IResult<&str, &str> {
    take_while(is_space).parse(input)
}

/// Any spaces within a line.
pub fn gap(input: &str) -> IResult<&str, &str> {
    take_while(|c| c != '\n' && is_space(c)).parse(input)
}

/// At least one space within a line.
pub fn gap1(input: &str) -> IResult<&str, &str> {
    take_while1(|c| c != '\n' && is_space(c)).parse(input)
}

/// A few words and a colon, such as someone puts before a position: `Start position: `, `局面：`.
pub fn caption(input: &str) -> IResult<&str, &str> {
    const MAX_CHARS: usize = 40;
    let words = take_while_m_n(1, MAX_CHARS, |c: char| c.is_alphabetic() || c == ' ');
    recognize((words, sign(":"), gap)).parse(input)
}

/// The first line, and what follows it.
pub fn split_line(text: &str) -> (&str, &str) {
    text.split_at(memchr::memchr(b'\n', text.as_bytes()).unwrap_or(text.len()))
}

/// The text from the first visible character of each line on.
pub fn line_starts(text: &str) -> impl Iterator<Item = &str> {
    let visible = |text| Some(str::trim_start_matches(text, is_space)).filter(|t| !t.is_empty());
    std::iter::successors(visible(text), move |text| visible(split_line(text).1))
}

/// Whether only spaces come before `part` of `text` on its line.
pub fn is_line_start(text: &str, part: &str) -> bool {
    let before = text[..text.offset(part)].chars().rev().find(|&c| c == '\n' || !is_space(c));
    before.is_none_or(|c| c == '\n')
}

pub fn count_line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// Where in `text` a game lies that runs from `start` up to `rest`, less the spaces at its end.
pub fn span(text: &str, start: &str, rest: &str) -> Range<usize> {
    text.offset(start)..text[..text.offset(rest)].trim_end_matches(is_space).len()
}

/// The games of a text in which each of `starts` begins one, and ends the one before.
pub fn spans<'a>(
    text: &'a str,
    starts: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = Range<usize>> {
    let mut starts = starts.peekable();
    std::iter::from_fn(move || {
        let start = starts.next()?;
        Some(span(text, start, starts.peek().unwrap_or(&&text[text.len()..])))
    })
}

/// One game's part of a file.
#[derive(Clone, Copy)]
pub struct Excerpt<'a> {
    pub text: &'a str,
    /// From 1.
    pub first_line: usize,
}

impl Excerpt<'_> {
    /// That of a binary file.
    pub const NONE: Excerpt<'static> = Excerpt { text: "", first_line: 0 };

    /// The line of the file on which `part` starts; `None` if it is no part of this text.
    pub fn line_of(&self, part: &str) -> Option<usize> {
        if self.text.is_empty() {
            return None;
        }
        let offset = part.as_ptr().addr().checked_sub(self.text.as_ptr().addr())?;
        Some(self.first_line + count_line_ends(self.text.get(..offset)?))
    }
}
