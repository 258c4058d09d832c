//! Character references such as `&#125;`, for what a format or an encoding has no way to write.
//! PGN, for one, has no escape of its own for a brace in a comment.

use std::borrow::Cow;
use std::fmt::Write;

use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::char;
use nom::sequence::delimited;
use nom::{IResult, Parser};

fn reference(input: &str) -> IResult<&str, char> {
    delimited(tag("&#"), take_while_m_n(1, 7, |c: char| c.is_ascii_digit()), char(';'))
        .map_opt(|digits: &str| char::from_u32(digits.parse().ok()?))
        .parse(input)
}

/// Writes as a reference each control character but a line feed or a tab, and each character of
/// which `is_unsafe` says so, given the text before and after it.
pub fn escape(text: &str, is_unsafe: impl Fn(&str, char, &str) -> bool) -> String {
    let mut out = String::with_capacity(text.len());
    for (index, c) in text.char_indices() {
        let is_control = c.is_control() && !matches!(c, '\n' | '\t');
        let (before, from) = text.split_at(index);
        if is_control || reference(from).is_ok() || is_unsafe(before, c, &from[c.len_utf8()..]) {
            let _ = write!(out, "&#{};", u32::from(c));
        } else {
            out.push(c);
        }
    }
    out
}

pub fn unescape(text: &str) -> Cow<'_, str> {
    if !text.contains('&') {
        return text.into();
    }
    let mut out = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(index) = rest.find('&') {
        out += &rest[..index];
        let (after, c) = reference(&rest[index..]).unwrap_or((&rest[index + 1..], '&'));
        out.push(c);
        rest = after;
    }
    (out + rest).into()
}
