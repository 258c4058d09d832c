//! SGF's tokens, and the trees that they make.

use std::ops::Range;

use compact_str::CompactString;
use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{alpha1, anychar, char, one_of};
use nom::combinator::{self, consumed, iterator, opt, recognize};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::record::error::{Bracket, Wanted};
use crate::record::text::{self, is_space, spaces, split_line};
use crate::record::transcript::ParseError;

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

pub fn split(text: &str) -> Vec<Range<usize>> {
    let mut games = Vec::new();
    let mut rest = text;
    while let Some(tree) = rest.match_indices('(').map(|(at, _)| &rest[at..]).find(|t| is_tree(t)) {
        rest = match walk(tree, |_| {}) {
            Ok(rest) => rest,
            // What is no token stays with its game, for the reader to name.
            Err(error) => next_tree(error.at, tree),
        };
        games.push(text::span(text, tree, rest));
    }
    games
}

/// The first tree after the place where `tree` broke off.
fn next_tree<'a>(broken: &'a str, tree: &'a str) -> &'a str {
    let end = &tree[tree.len()..];
    if broken.len() == tree.len() || is_value(broken) {
        return end;
    }
    broken.match_indices('(').map(|(at, _)| &broken[at..]).find(|t| is_tree(t)).unwrap_or(end)
}

fn is_value(input: &str) -> bool {
    (opt(alpha1), spaces, char('[')).parse(input).is_ok()
}

/// Hands over each token of one tree, and returns what follows it.
pub fn walk<'a>(tree: &'a str, mut take: impl FnMut(Token<'a>)) -> Result<&'a str, ParseError<'a>> {
    let mut rest = tree;
    let mut depth = 0_usize;
    while let Ok((after, token)) = token(rest) {
        take(token);
        match token {
            Token::Open => depth += 1,
            Token::Close if depth == 1 => return Ok(after),
            Token::Close => depth -= 1,
            _ => {}
        }
        rest = after.trim_start_matches(is_space);
    }
    Err(match rest {
        "" => ParseError::unclosed(tree, Bracket::Game),
        _ if is_value(rest) => ParseError::unclosed(rest, Bracket::Value),
        _ => ParseError::unexpected(rest, Wanted::SgfProperty),
    })
}

pub fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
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
