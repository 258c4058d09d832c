//! DhtmlXQ's fields, `[DhtmlXQ_name]value[/DhtmlXQ_name]`, and the text in them.

use std::ops::Range;

use memchr::memmem;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::{char, digit1, u32};
use nom::combinator::{all_consuming, opt, recognize};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Offset, Parser};

use crate::records::formats::prose;
use crate::records::tags::{RESULT, TERMINATION};

const OPENING: &str = "[DhtmlXQ";
const CLOSING: &str = "[/DhtmlXQ";
const LINE_BREAK: &str = "||";
/// A page's script splits a name with this.
const JOINT: &str = "'+'";
const LONGEST_NAME: usize = 40;

/// The fields that are tags, and the tags' names.
pub const TAGS: &[(&str, &str)] = &[
    ("title", "Title"),
    ("event", "Event"),
    ("date", "Date"),
    ("place", "Site"),
    ("round", "Round"),
    ("group", "Group"),
    ("table", "Board"),
    ("red", "Red"),
    ("redteam", "RedTeam"),
    ("redrating", "RedElo"),
    ("redtime", "RedTime"),
    ("black", "Black"),
    ("blackteam", "BlackTeam"),
    ("blackrating", "BlackElo"),
    ("blacktime", "BlackTime"),
    ("result", RESULT),
    ("endtype", TERMINATION),
    ("open", "Opening"),
    ("timerule", "TimeRule"),
    ("remark", "Annotator"),
    ("author", "Author"),
];

/// What a web page makes of the text, and what stands for it.
const MARKUP: &[(&str, &str)] = &[
    ("&nbsp;", " "),
    ("&quot;", "\""),
    ("&lt;", "&#60;"),
    ("&gt;", ">"),
    ("&amp;", "&#38;"),
    ("<br>", "\n"),
    ("<br/>", "\n"),
    ("<br />", "\n"),
    ("<BR>", "\n"),
    (LINE_BREAK, "\n"),
];

pub struct Field<'a> {
    /// The text from its opening bracket on.
    pub at: &'a str,
    pub key: Key,
    /// `None` if it is never closed.
    pub value: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Tag(&'static str),
    Start,
    Fen,
    /// Ours, for the free rule.
    Rule,
    Line(Branch),
    Comment {
        line: u32,
        ply: u32,
    },
    Other,
}

/// A line of moves, which replaces a ply of its parent. The main line is number 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch {
    pub parent: u32,
    pub ply: u32,
    pub number: u32,
}

pub const MAIN_LINE: Branch = Branch { parent: 0, ply: 1, number: 0 };

pub fn starts(text: &str) -> bool {
    text.starts_with(OPENING)
}

pub fn is_in(text: &str) -> bool {
    memmem::find(text.as_bytes(), OPENING.as_bytes()).is_some()
        && fields(text).any(|field| field.value.is_some() && field.key != Key::Other)
}

/// A page of one game is all that game, since it may keep the moves in a script elsewhere.
pub fn split(text: &str) -> Vec<Range<usize>> {
    let is_wrapper = |&start: &usize| !text[start + OPENING.len()..].starts_with('_');
    let mut starts: Vec<usize> =
        memmem::find_iter(text.as_bytes(), OPENING).filter(is_wrapper).collect();
    starts.push(text.len());
    let game = |bounds: &[usize]| {
        let rest = &text[bounds[0]..bounds[1]];
        let mut closings = memmem::find_iter(rest.as_bytes(), CLOSING);
        let closing = closings.find(|&at| !rest[at + CLOSING.len()..].starts_with('_'));
        let end = closing.and_then(|at| Some(at + rest[at..].find(']')? + 1));
        let game = rest[..end.unwrap_or(rest.len())].trim_end();
        is_in(game).then(|| bounds[0]..bounds[0] + game.len())
    };
    let games: Vec<_> = starts.windows(2).filter_map(game).collect();
    if games.len() > 1 {
        return games;
    }
    let whole = text.trim();
    std::iter::once(text.offset(whole)..text.offset(whole) + whole.len()).collect()
}

pub fn fields(mut text: &str) -> impl Iterator<Item = Field<'_>> {
    std::iter::from_fn(move || {
        loop {
            let at = &text[text.find('[')?..];
            let Ok((rest, key)) = opening(at) else {
                text = &at[1..];
                continue;
            };
            // A closing name may differ from the opening one.
            let is_end = |from: &str| closing(from).is_ok() || starts(from);
            let end = memchr::memchr_iter(b'[', rest.as_bytes()).find(|&end| is_end(&rest[end..]));
            let (value, after) = rest.split_at(end.unwrap_or(rest.len()));
            text = after;
            return Some(Field { at, key, value: closing(after).is_ok().then_some(value) });
        }
    })
}

/// dpxq's own pages name a line by its numbers alone.
fn opening(input: &str) -> IResult<&str, Key> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || JOINT.contains(c);
    let name = preceded((tag(OPENING), char('_')), take_while_m_n(1, LONGEST_NAME, is_name));
    let bare = preceded(char('['), branch).map(Key::Line);
    terminated(alt((name.map(|name: &str| key(&name.replace(JOINT, ""))), bare)), char(']'))
        .parse(input)
}

fn closing(input: &str) -> IResult<&str, &str> {
    let numbers = (digit1, char('_'), digit1, char('_'), digit1);
    alt((tag(CLOSING), delimited(tag("[/"), recognize(numbers), char(']')))).parse(input)
}

fn branch(input: &str) -> IResult<&str, Branch> {
    (u32, char('_'), u32, char('_'), u32)
        .map(|(parent, _, ply, _, number)| Branch { parent, ply, number })
        .parse(input)
}

fn key(name: &str) -> Key {
    let comment = preceded(tag("comment"), (opt(terminated(u32, char('_'))), u32))
        .map(|(line, ply)| Key::Comment { line: line.unwrap_or(0), ply });
    let numbered =
        all_consuming(alt((preceded(tag("move_"), branch).map(Key::Line), comment))).parse(name);
    match (name, numbered) {
        (_, Ok((_, key))) => key,
        ("binit", _) => Key::Start,
        ("fen", _) => Key::Fen,
        ("rule", _) => Key::Rule,
        ("movelist", _) => Key::Line(MAIN_LINE),
        _ => TAGS.iter().find(|(field, _)| *field == name).map_or(Key::Other, |it| Key::Tag(it.1)),
    }
}

/// A value without its markup. Character references are still to be undone.
pub fn plain(value: &str) -> String {
    MARKUP.iter().fold(value.to_owned(), |text, (markup, plain)| text.replace(markup, plain))
}

/// Text as a value, on one line, and safe to paste into a page.
pub fn marked_up(text: &str) -> String {
    let escaped = prose::escaped(text, |before, c, after| match c {
        '<' => true,
        '[' => after.starts_with('/') || after.starts_with(&OPENING[1..]),
        '&' => MARKUP.iter().any(|(markup, _)| {
            markup.strip_prefix('&').is_some_and(|name| after.starts_with(name))
        }),
        '|' => before.ends_with(['|', '\n']) || after.starts_with(['|', '\n']),
        _ => false,
    });
    escaped.replace('\n', LINE_BREAK)
}
