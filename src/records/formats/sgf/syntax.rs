//! SGF's tokens, and the trees that they make.

use std::iter::from_fn;
use std::ops::Range;

use compact_str::CompactString;
use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{alpha1, anychar, char, one_of};
use nom::combinator::{self, consumed, iterator, opt, recognize};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Offset, Parser};

use crate::records::error::{Bracket, Wanted};
use crate::records::text::{self, is_space, spaces, split_line};
use crate::records::transcript::ParseError;

const OF_ROOT: [&str; 6] = ["FF", "GM", "SZ", "CA", "AP", "ST"];

#[derive(Clone, Copy)]
pub enum Token<'a> {
    Open,
    Close,
    Node,
    Property(Property<'a>),
}

#[derive(Clone, Copy)]
pub struct Property<'a> {
    pub text: &'a str,
    name: &'a str,
    /// With their brackets.
    values: &'a str,
}

impl<'a> Property<'a> {
    /// Old files spell names out, as in `AddBlack`.
    pub fn name(&self) -> CompactString {
        let capitals: CompactString = self.name.matches(char::is_uppercase).collect();
        if capitals.is_empty() { self.name.to_ascii_uppercase().into() } else { capitals }
    }

    /// With their escapes.
    pub fn values(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        iterator(self.values, value)
    }
}

fn value(input: &str) -> IResult<&str, &str> {
    let piece = alt((is_not("]\\"), recognize((char('\\'), anychar))));
    delimited((spaces, char('[')), recognize(many0_count(piece)), char(']')).parse(input)
}

fn token(input: &str) -> IResult<&str, Token<'_>> {
    let property = consumed((alpha1, recognize(many1_count(value))))
        .map(|(text, (name, values))| Token::Property(Property { text, name, values }));
    alt((
        combinator::value(Token::Open, char('(')),
        combinator::value(Token::Close, char(')')),
        combinator::value(Token::Node, char(';')),
        property,
    ))
    .parse(input)
}

/// `(;` and a property or another mark, which a smiley in a title does not have.
fn is_tree(input: &str) -> bool {
    let next = alt((one_of("();"), preceded((alpha1, spaces), char('['))));
    (char('('), spaces, char(';'), spaces, next).parse(input).is_ok()
}

pub fn opens(from_line: &str) -> bool {
    let is_root =
        |at: usize| ["(;GM[", "(;FF["].iter().any(|root| from_line[at..].starts_with(root));
    is_tree(from_line) || split_line(from_line).0.match_indices('(').any(|(at, _)| is_root(at))
}

pub fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut rest = text;
    // Once a tree has run to the end of the text, a root within a tree starts the next game.
    let mut is_bracket_missing = false;
    from_fn(move || {
        let tree = next_tree(rest)?;
        rest = after_tree(tree, is_bracket_missing).unwrap_or_else(|| {
            is_bracket_missing = true;
            after_tree(tree, true).unwrap_or(&tree[tree.len()..])
        });
        Some(text::span(text, tree, rest))
    })
}

fn next_tree(text: &str) -> Option<&str> {
    text.match_indices('(').map(|(at, _)| &text[at..]).find(|from| is_tree(from))
}

/// What follows a tree, or the place where it breaks off; `None` if it runs to the end of the text.
fn after_tree(tree: &str, stops_at_root: bool) -> Option<&str> {
    let mut depth = 0_usize;
    let mut rest = tree;
    while let Ok((after, token)) = token(rest) {
        match token {
            Token::Open if stops_at_root && depth > 0 && is_root(after) => return Some(rest),
            Token::Open => depth += 1,
            Token::Close if depth == 1 => return Some(after),
            Token::Close => depth -= 1,
            Token::Node => {}
            Token::Property(property) => {
                let is_prose = ["C", "GC"].contains(&property.name);
                let swallowed = property.values().find_map(|value| swallowed_tree(value, is_prose));
                if let Some(next) = swallowed {
                    return Some(&tree[tree.offset(next)..]);
                }
            }
        }
        rest = after.trim_start_matches(is_space);
    }
    // What is no token stays with its game, for the reader to name.
    if rest.is_empty() || is_value(rest) {
        None
    } else {
        next_tree(rest).or(Some(&rest[rest.len()..]))
    }
}

/// Whether a node follows that has a property which only a root has.
fn is_root(input: &str) -> bool {
    let mut tokens = iterator(input, preceded(spaces, token));
    matches!(tokens.next(), Some(Token::Node))
        && tokens
            .map_while(
                |token| if let Token::Property(property) = token { Some(property) } else { None },
            )
            .any(|property| OF_ROOT.contains(&property.name))
}

/// The start of the next game, if a value that was left open has run on to that game's first `]`.
/// Prose may well end in a move, so there the game must start with a property of the root.
fn swallowed_tree(value: &str, is_prose: bool) -> Option<&str> {
    let bracket = value.rfind('[')?;
    let from = &value[value[..bracket].rfind('(')?..];
    let start: IResult<_, _> =
        delimited((char('('), spaces, char(';'), spaces), alpha1, char('[')).parse(from);
    let is_game = |(rest, name): (&str, &str)| {
        !rest.contains(['[', ']']) && (!is_prose || OF_ROOT.contains(&name))
    };
    start.is_ok_and(is_game).then_some(from)
}

fn is_value(input: &str) -> bool {
    (opt(alpha1), spaces, char('[')).parse(input).is_ok()
}

/// Hands over each token of a text that is one tree, for as long as `take` says to go on.
pub fn walk<'a>(
    tree: &'a str,
    mut take: impl FnMut(Token<'a>) -> bool,
) -> Result<(), ParseError<'a>> {
    let mut rest = tree;
    let mut depth = 0_usize;
    while let Ok((after, token)) = token(rest) {
        match token {
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            _ => {}
        }
        if !take(token) || depth == 0 {
            return Ok(());
        }
        rest = after.trim_start_matches(is_space);
    }
    Err(match rest {
        "" => ParseError::unclosed(tree, Bracket::Game),
        _ if is_value(rest) => ParseError::unclosed(rest, Bracket::Value),
        _ => ParseError::unexpected(rest, Wanted::SgfProperty),
    })
}

/// `text` has had its character references written.
pub fn escape(text: &str) -> String {
    let mut text = text.replace('\\', "\\\\").replace(']', "\\]");
    if let Some(at) = swallowed_tree(&text, false).map(|tree| text.offset(tree)) {
        text.replace_range(at..=at, "&#40;");
    }
    text
}

pub fn unescape(value: &str) -> String {
    let mut letters = value.chars();
    let mut text = String::new();
    while let Some(letter) = letters.next() {
        // An escaped line end only wraps the line.
        text.extend(if letter == '\\' {
            letters.next().filter(|&c| c != '\n')
        } else {
            Some(letter)
        });
    }
    text
}
