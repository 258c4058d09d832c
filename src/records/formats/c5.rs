//! The Gomoku records of China's computer-games contest:
//! `{[C5][first][second][result][date place][event];B(H,8);W(I,9)}`.

use std::ops::Range;

use compact_str::CompactString;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till, take_till1};
use nom::character::complete::satisfy;
use nom::combinator::{iterator, opt, peek, recognize, value};
use nom::multi::many_m_n;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::name::FormatName;
use crate::games::Gomoku;
use crate::games::gomoku::Config;
use crate::model::{NodeId, Side, Size};
use crate::records::error::{Bracket, Skipped, Wanted};
use crate::records::tags::{RESULT, Tags, Verdict};
use crate::records::text::{self, ascii, digits, is_space, sign, spaces};
use crate::records::transcript::{ParseError, Transcript};

const SIZE: Size = Size { width: 15, height: 15 };

/// Some programs double the brace.
fn opening(input: &str) -> IResult<&str, &str> {
    let braces = many_m_n(1, 2, (sign("{"), spaces));
    recognize((braces, opt(sign("[")), tag_no_case("C5"), sign("]}"))).parse(input)
}

pub fn opens(from_line: &str) -> bool {
    opening(from_line).is_ok()
}

/// A game runs to its closing brace, or else to the next game.
pub fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    let next_opening = |text| {
        let braces = str::match_indices(text, ['{', '｛']);
        braces.map(|(at, _)| &text[at..]).find(|from| opens(from))
    };
    let starts =
        std::iter::successors(next_opening(text), move |from| next_opening(opening(from).ok()?.0));
    text::spans(text, starts).map(|range| {
        let game = &text[range.clone()];
        let is_whole = |end: &usize| !game[*end..].contains(['(', '[']);
        let end = game.rmatch_indices(['}', '｝']).next().map(|(at, brace)| at + brace.len());
        range.start..range.start + end.filter(is_whole).unwrap_or(game.len())
    })
}

fn bracketed(input: &str) -> IResult<&str, &str> {
    delimited(sign("["), take_till(|c| ascii(c) == ']' || c == '\n'), sign("]")).parse(input)
}

/// Some programs leave the brackets off a result or a date.
fn field(input: &str) -> IResult<&str, &str> {
    let bare = take_till1(|c| "[;}(\n".contains(ascii(c)));
    preceded(spaces, alt((bracketed, terminated(bare, peek(sign("[")))))).parse(input)
}

/// The stone's side, and its point.
fn stone(input: &str) -> IResult<&str, (Side, &str)> {
    let side = alt((value(Side::First, sign("Bb")), value(Side::Second, sign("Ww"))));
    let column = satisfy(|c| ascii(c).is_ascii_alphabetic());
    let point = recognize((column, spaces, opt(sign(",")), spaces, digits));
    (side, delimited((spaces, sign("("), spaces), point, (spaces, sign(")")))).parse(input)
}

/// `H,8` as `H8`.
fn spell(point: &str) -> CompactString {
    point.chars().map(ascii).filter(char::is_ascii_alphanumeric).collect()
}

pub fn read(text: &str) -> Transcript<'_, Gomoku> {
    let mut game =
        Transcript::new(text, FormatName::C5, Config { size: SIZE, ..Config::default() });
    game.spell = spell;
    // The contest has forbidden moves, but other programs use its format too.
    game.is_likely_renju = true;
    let mut fields = iterator(opening(text).map_or(text, |(rest, _)| rest), field);
    add_tags(&mut game.tags, &fields.by_ref().collect::<Vec<_>>());
    let mut rest = fields.finish().map_or(text, |(rest, ())| rest);

    let mut last = NodeId::ROOT;
    let mut turn = Side::First;
    while game.error.is_none() && !game.is_overfull() {
        rest = rest.trim_start_matches(|c| is_space(c) || ";,".contains(ascii(c)));
        if let Ok((after, (side, point))) = stone(rest) {
            if side != turn {
                let written = &rest[..rest.len() - after.len()];
                game.fail(ParseError::unexpected(written, Wanted::MoveOf(turn)));
                break;
            }
            last = game.add(last, point);
            turn = !turn;
            rest = after;
        } else if let Ok((after, _)) = (tag_no_case("MARK"), bracketed).parse(rest) {
            game.skipped.insert(Skipped::Glyphs);
            rest = after;
        } else if rest.is_empty() {
            game.fail(ParseError::unclosed(text, Bracket::Game));
        } else if rest.chars().all(|c| ascii(c) == '}') {
            break;
        } else {
            let word = rest.split_inclusive(|c| ";}".contains(ascii(c))).next().unwrap_or(rest);
            game.fail(ParseError::unexpected(word, Wanted::ContestStone));
        }
    }
    game
}

fn add_tags(tags: &mut Tags, fields: &[&str]) {
    let field = |index: usize| fields.get(index).map_or("", |field| field.trim());
    tags.add("Black", field(0));
    tags.add("White", field(1));
    tags.add(RESULT, verdict(field(2)).map_or(field(2), |verdict| verdict.text()));
    let (date, time, place) = occasion(field(3));
    tags.add("Date", date);
    tags.add("Time", time);
    tags.add("Site", place);
    // Some programs give the place a field of its own.
    if let [_, _, _, _, others @ .., event] = fields {
        for other in others {
            tags.add("Site", other);
        }
        tags.add("Event", event);
    }
}

fn verdict(text: &str) -> Option<Verdict> {
    match text {
        "先手胜" | "先手勝" | "黑胜" | "黑方胜" | "黑棋胜" => {
            Some(Verdict::Win(Side::First))
        }
        "后手胜" | "後手勝" | "白胜" | "白方胜" | "白棋胜" => {
            Some(Verdict::Win(Side::Second))
        }
        "平局" | "平" | "和" | "和棋" | "和局" => Some(Verdict::Draw),
        _ => None,
    }
}

/// The date, the time and the place of `2017.07.29 14:00 重庆`. Any may be empty.
fn occasion(text: &str) -> (&str, &str, &str) {
    fn figures<'a>(text: &'a str, signs: &str) -> (&'a str, &'a str) {
        if !text.starts_with(|c: char| c.is_ascii_digit()) {
            return ("", text);
        }
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || signs.contains(c));
        (&text[..text.len() - rest.len()], rest.trim_start())
    }
    let (date, rest) = figures(text, "./-年月日");
    let (time, place) = figures(rest, ":：");
    (date, time, place)
}
