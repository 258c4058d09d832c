//! Bare lists of Gomoku moves: `h8 i9`, `h8i9`, `h8_i9`, `1. h8 i9`, `7,7 6,8`.

use nom::branch::alt;
use nom::character::complete::{not_line_ending, satisfy};
use nom::combinator::{opt, recognize};
use nom::multi::{many0_count, many1_count};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::tags::RESULT;
use super::text::{ascii, digits, is_space, line_starts, sign, split_line};
use super::{Flaw, Record, Sheet, Shelf, Unfit, Verdict};
use crate::game::token;

const SIDE: u8 = 15;

fn is_separator(c: char) -> bool {
    is_space(c) || "_;、".contains(ascii(c))
}

fn point(input: &str) -> IResult<&str, &str> {
    let algebraic = recognize((satisfy(|c| ascii(c).is_ascii_alphabetic()), digits));
    let numeric = recognize((digits, sign(","), digits));
    terminated(alt((algebraic, numeric)), opt(sign(",-"))).parse(input)
}

fn move_number(input: &str) -> IResult<&str, &str> {
    terminated(digits, many1_count(sign(".)"))).parse(input)
}

/// Whether at least half of the words are points, as is not so in a title.
pub fn holds_moves(line: &str) -> bool {
    let words =
        line.split(is_separator).filter(|word| word.contains(|c: char| c.is_alphanumeric()));
    let (mut points, mut others) = (0, 0);
    for word in words {
        match token::whole((opt(move_number), many0_count(point)), word) {
            Some((_, count)) => points += count.min(1),
            None => others += 1,
        }
    }
    points > 0 && points >= others
}

pub fn read<'a>(text: &'a str, shelf: &mut Shelf<Record<'a>, Flaw<'a>>) -> Result<(), Flaw<'a>> {
    let mut rest = line_starts(text).find(|from| holds_moves(split_line(from).0)).unwrap_or(text);
    let mut record = Record::new(rest, "moves", "gomoku");
    record.set("size", SIDE.to_string());
    while !rest.is_empty() {
        rest = take_item(rest, &mut record)?.trim_start_matches(is_separator);
    }
    shelf.add(|| Ok(record));
    Ok(())
}

/// Takes a point, a move number, a comment or the result, and returns what follows it.
fn take_item<'a>(input: &'a str, record: &mut Record<'a>) -> Result<&'a str, Flaw<'a>> {
    if let Ok((rest, point)) = point(input) {
        record.moves.push(point);
        return Ok(rest);
    }
    if let Ok((rest, _)) = (sign("#"), not_line_ending).parse(input) {
        record.skip("comments");
        return Ok(rest);
    }
    if let Ok((rest, _)) = move_number(input) {
        return Ok(rest);
    }
    let (word, rest) = input.split_at(input.find(is_separator).unwrap_or(input.len()));
    let verdict =
        Verdict::read(word).ok_or_else(|| Flaw::unexpected(word, "a point, such as h8"))?;
    record.tags.set(RESULT, verdict.text());
    Ok(rest)
}

pub fn write(sheet: &Sheet) -> Result<String, Unfit> {
    let unfit = |what: &str| Err(Unfit { format: "a move list", what: what.to_owned() });
    for (key, only) in [("size", "15x15"), ("rule", "freestyle"), ("win", "5")] {
        if sheet.setting(key) != only {
            return unfit(&format!("{key}={}", sheet.setting(key)));
        }
    }
    if sheet.start.is_some() {
        return unfit("a position that was set up");
    }
    if sheet.tags.resigner().is_some() {
        return unfit("a resignation");
    }
    if sheet.moves.is_empty() {
        return unfit("a game with no moves");
    }
    let word = |(row, col)| format!("{}{}", char::from(b'a' + col), SIDE - row);
    Ok(sheet.points().map(word).collect::<Vec<_>>().join(" ") + "\n")
}
