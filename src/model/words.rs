//! The nom grammar of words: spaces, quotes, comments and `key=value`.

use std::borrow::Cow;

use compact_str::CompactString;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till1, take_while, take_while1};
use nom::character::complete::{anychar, char, one_of};
use nom::combinator::{eof, not, opt, peek, recognize, rest, value};
use nom::multi::{fold_many0, many0_count};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

pub type Word = CompactString;

/// The longest line of the protocol, and so of a native save.
pub const MAX_LINE_BYTES: usize = 8 << 20;

/// Any white space, and the invisible marks that editors and web pages leave in pasted text.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')
}

/// Full-width letters, digits and signs, as a Chinese keyboard types them, in ASCII.
pub fn narrow(text: &str) -> Cow<'_, str> {
    const TO_ASCII: u32 = '！' as u32 - '!' as u32;
    if text.is_ascii() {
        return text.into();
    }
    let narrow = |c| match c {
        '！'..='～' => char::from((c as u32 - TO_ASCII) as u8),
        _ => c,
    };
    text.chars().map(narrow).collect()
}

#[inline]
pub fn spaces(input: &str) -> IResult<&str, &str> {
    take_while(is_space).parse(input)
}

/// Nothing more but spaces and a comment.
pub fn end(input: &str) -> IResult<&str, &str> {
    preceded(spaces, alt((eof, preceded(char('#'), rest)))).parse(input)
}

pub fn is_blank(line: &str) -> bool {
    end(line).is_ok()
}

/// Inside quotes `""` is a quote, and a backslash is itself.
fn quoted(input: &str) -> IResult<&str, Word> {
    let piece = alt((is_not("\""), value("\"", tag("\"\""))));
    let text = fold_many0(piece, Word::default, |text, piece| text + piece);
    let boundary = peek(alt((eof, take_while1(is_space))));
    delimited(char('"'), text, (char('"'), boundary)).parse(input)
}

#[inline]
fn word_until(input: &str, ends: impl Fn(char) -> bool) -> IResult<&str, Word> {
    match terminated(spaces, not(char('#'))).parse(input)? {
        (rest, _) if rest.starts_with('"') => quoted(rest),
        (rest, _) => take_till1(ends).map(Word::new).parse(rest),
    }
}

/// A word with no quotes, as it stands in the line.
#[inline]
pub fn bare(input: &str) -> IResult<&str, &str> {
    preceded((spaces, not(one_of("#\""))), take_till1(is_space)).parse(input)
}

pub fn word(input: &str) -> IResult<&str, Word> {
    word_until(input, is_space)
}

/// A word that ends at `=`, with the `=` if one follows.
pub fn key(input: &str) -> IResult<&str, Word> {
    let name = |input| word_until(input, |c| is_space(c) || c == '=');
    terminated(name, opt((spaces, char('=')))).parse(input)
}

/// The source text of a JSON string, quotes included.
pub fn json_string(input: &str) -> IResult<&str, &str> {
    let piece = alt((is_not("\"\\"), recognize((char('\\'), anychar))));
    preceded(spaces, recognize((char('"'), many0_count(piece), char('"')))).parse(input)
}

/// The line up to its comment.
pub fn before_comment(line: &str) -> &str {
    match terminated(recognize(many0_count(word)), end).parse(line) {
        Ok((_, words)) => words,
        Err(_) => line,
    }
}

/// `text` as one word of a command or reply: in quotes if it needs them.
pub fn quote(text: &str) -> Cow<'_, str> {
    if text.is_empty() || text.starts_with(['#', '=']) || text.contains(|c| is_space(c) || c == '"')
    {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_comment_starts_only_at_the_start_of_a_word_outside_quotes() {
        assert_eq!(before_comment("move Rxd9# # mate"), "move Rxd9#");
        assert_eq!(before_comment("save \"a #1\" #b"), "save \"a #1\"");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn any_text_survives_quoting(text in "[a\"#\\\\ =\u{3000}棋]{0,8}") {
            let quoted = quote(&text);
            prop_assert_eq!(word(&quoted), Ok(("", Word::new(&text))));
        }
    }
}
