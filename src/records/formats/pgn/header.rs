//! The three ways to write a tag: `[Red "name"]`, WXF's `RED name`, and plain text's `红方：name`.

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till1, take_while1};
use nom::character::complete::{char, not_line_ending, one_of};
use nom::combinator::{eof, fail, opt, peek, recognize, value, verify};
use nom::multi::many0_count;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::lines;
use super::setup::FEN;
use crate::records::tags;
use crate::records::text::{
    caption, gap, gap1, is_line_start, is_space, line_starts, sign, spaces,
};

/// The tags that have a header line in a WXF file, in capitals there.
pub const WXF_KEYS: &[&str] =
    &["Format", "Game", "Event", "Site", "Date", "Round", "Red", "Black", "Result", "Author", FEN];
/// Of headers and remarks, after a position.
const MAX_LINES_BEFORE_MOVES: usize = 30;
const CHINESE_KEYS: &[(&str, &str)] = &[
    ("标题 標題", "Title"),
    ("赛事 賽事", "Event"),
    ("地点 地點", "Site"),
    ("日期", "Date"),
    ("轮次 輪次", "Round"),
    ("红方 紅方", "Red"),
    ("黑方", "Black"),
    ("结果 結果", "Result"),
    ("开局 開局 布局", "Opening"),
];

/// How a file writes its tags. Each may have PGN's too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Pgn,
    Wxf,
    Text,
}

impl Style {
    pub fn of(text: &str) -> Self {
        if line_starts(text).any(is_wxf_mark) {
            Self::Wxf
        } else if line_starts(text).any(is_pgn_tag) {
            Self::Pgn
        } else {
            Self::Text
        }
    }

    /// The tag that takes a whole line of `text`, if `input` is at the start of one.
    pub fn line<'a>(self, text: &str, input: &'a str) -> Option<(&'a str, Header<'a>)> {
        let key = take_while1(char::is_alphabetic);
        let (rest, (key, value)) = match self {
            Self::Pgn => return None,
            _ if !is_line_start(text, input) => return None,
            Self::Wxf => {
                let apart = alt((gap1, eof, peek(recognize(char('\n')))));
                (terminated(key, apart), not_line_ending).parse(input)
            }
            Self::Text => {
                let keyed = (terminated(key, (gap, sign(":"))), not_line_ending);
                alt((start_position.map(|fen| (FEN, fen)), keyed)).parse(input)
            }
        }
        .ok()?;
        let value = value.trim_end_matches(|c| c == ';' || is_space(c));
        let known = known_name(key);
        Some((rest, Header { name: known.unwrap_or(key), value, is_known: known.is_some() }))
    }
}

pub struct Header<'a> {
    pub name: &'a str,
    pub value: &'a str,
    /// Whether the name is a usual one, so that the line is no title and no move.
    pub is_known: bool,
}

fn known_name(key: &str) -> Option<&'static str> {
    let chinese = || CHINESE_KEYS.iter().find(|(keys, _)| keys.split(' ').any(|k| k == key));
    let english = WXF_KEYS.iter().find(|name| name.eq_ignore_ascii_case(key));
    english.copied().or_else(|| chinese().map(|&(_, name)| name))
}

/// A position, alone or as an engine is given it: `position fen … moves`. What is left starts after
/// any `moves`. The FEN of `startpos` is empty.
pub fn fen_line(input: &str) -> IResult<&str, &str> {
    let word = || take_till1(is_space);
    let is_moves = |word: &str| word.eq_ignore_ascii_case("moves");
    let ranks = verify(word(), resembles_ranks);
    let fields = many0_count((gap1, verify(word(), |word| !is_moves(word))));
    let label = (tag_no_case(FEN), gap, opt(sign(":")), gap);
    let fen = preceded(opt(label), recognize((ranks, fields)));
    let start = alt((value("", tag_no_case("startpos")), fen));
    let moves = opt((gap1, verify(word(), is_moves)));
    let command = opt((tag_no_case("position"), gap1));
    preceded((opt(caption), command), terminated(start, moves)).parse(input)
}

/// As [`fen_line`], unless it has a caption of its own and no moves follow: that is how a game ended.
fn start_position(input: &str) -> IResult<&str, &str> {
    let (rest, fen) = fen_line(input)?;
    let is_captioned = caption(input).is_ok_and(|(_, words)| !words.to_uppercase().contains(FEN));
    let has_moves = |from| lines::is_numbered(from) || lines::holds_moves(from);
    if is_captioned && !line_starts(rest).take(MAX_LINES_BEFORE_MOVES).any(has_moves) {
        return fail().parse(input);
    }
    Ok((rest, fen))
}

/// A position with a rank too few or too many must not pass for a title.
fn resembles_ranks(word: &str) -> bool {
    match word.matches('/').count() {
        9 => true,
        5..=12 => {
            word.chars().all(|c| c.is_ascii_alphanumeric() || c == '/')
                && word.contains(|c: char| c.is_ascii_digit())
                && word.contains(['k', 'K'])
        }
        _ => false,
    }
}

pub fn start_mark(input: &str) -> IResult<&str, &str> {
    recognize((one_of("Ss"), tag_no_case("TART"), spaces, char('{'))).parse(input)
}

pub fn is_wxf_mark(from_line: &str) -> bool {
    let format = recognize((tag_no_case("FORMAT"), gap1, tag_no_case("WXF")));
    from_line.starts_with(['F', 'f', 'S', 's'])
        && alt((start_mark, format)).parse(from_line).is_ok()
}

pub fn is_pgn_tag(from_line: &str) -> bool {
    tags::opening(from_line).is_ok()
        || tags::pair(from_line).is_ok_and(|(_, (name, _))| known_name(name).is_some())
}
