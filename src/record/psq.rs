//! Piskvork's records: a header, a line of `column,row,milliseconds` from 1 for each move, and then
//! the players, a code and, from Gomocup, `number,league`. We add any other tags as PGN has them.

use std::fmt::Write;

use compact_str::{CompactString, format_compact};
use nom::bytes::complete::{tag_no_case, take_while};
use nom::character::complete::{alpha1, char, i64 as number, space0};
use nom::combinator::{opt, recognize, rest, verify};
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use super::text::{is_space, line_starts, split_line};
use super::{Flaw, Record, Sheet, Shelf, Tags, Unfit, tags};
use crate::game::token;

const PLAYERS: [&str; 2] = ["Black", "White"];

/// Gives the size.
fn header(input: &str) -> IResult<&str, &str> {
    preceded(
        (tag_no_case("Piskvorky"), take_while(|c| c != '\n' && is_space(c))),
        recognize(token::size),
    )
    .parse(input)
}

fn comma(input: &str) -> IResult<&str, char> {
    preceded(space0, terminated(char(','), space0)).parse(input)
}

fn stone(input: &str) -> IResult<&str, (i64, i64)> {
    terminated(separated_pair(number, comma, number), (opt((comma, number)), opt(comma)))
        .parse(input)
}

fn league(input: &str) -> IResult<&str, &str> {
    let name = recognize((verify(alpha1, |word: &str| word.len() > 2), rest));
    preceded((number, comma), name).parse(input)
}

fn spell(line: &str) -> CompactString {
    let (col, row) = token::whole(stone, line).unwrap_or_default();
    format_compact!("{},{}", row.saturating_sub(1), col.saturating_sub(1))
}

pub fn opens(from_line: &str) -> bool {
    header(from_line).is_ok()
}

pub fn read<'a>(text: &'a str, shelf: &mut Shelf<Record<'a>, Flaw<'a>>) -> Result<(), Flaw<'a>> {
    line_starts(text).filter(|from| opens(from)).for_each(|from| shelf.add(|| read_game(from)));
    Ok(())
}

fn read_game(text: &str) -> Result<Record<'_>, Flaw<'_>> {
    const A_MOVE: &str = "a move, as column,row,milliseconds";
    let mut record = Record { spell, ..Record::new(text, "psq", "gomoku") };
    record.set("size", header(text).map_or("", |(_, size)| size));
    let mut players = PLAYERS.into_iter();
    let mut first_after_moves = None;
    for from in line_starts(text).skip(1).take_while(|from| !opens(from)) {
        let line = split_line(from).0.trim_end_matches(is_space);
        if token::whole(stone, line).is_some() {
            first_after_moves.map_or(Ok(()), |stray| Err(Flaw::unexpected(stray, A_MOVE)))?;
            record.moves.push(line);
            continue;
        }
        first_after_moves.get_or_insert(line);
        if let Ok((_, name)) = league(line) {
            record.set_gomoku_rule(name);
        } else if let Ok((_, (name, value))) = tags::pair(line) {
            record.tags.add(name, &value);
        } else if (number, comma).parse(line).is_ok() {
            return Err(Flaw::unexpected(line, A_MOVE));
        } else if token::whole(number, line).is_some() {
            // The code comes after the names, if there are any.
            players.by_ref().for_each(drop);
        } else if let Some(player) = players.next() {
            record.tags.add(player, line);
        }
    }
    Ok(record)
}

pub fn write(sheet: &Sheet) -> Result<String, Unfit> {
    let unfit = |what: String| Err(Unfit { format: "psq", what });
    if sheet.setting("win") != "5" {
        return unfit(format!("win={}", sheet.setting("win")));
    }
    if sheet.start.is_some() {
        return unfit("a position that was set up".into());
    }
    let mut out = format!("Piskvorky {}, 0:0, 0\n", sheet.setting("size"));
    for (row, col) in sheet.points() {
        let _ = writeln!(out, "{},{},0", col + 1, row + 1);
    }
    let mut tags = sheet.tags.clone();
    write_players(&mut out, &mut tags);
    let (initial, rule) = sheet.setting("rule").split_at(1);
    let _ = writeln!(out, "-1\n0,{}{rule}", initial.to_ascii_uppercase());
    tags.iter().for_each(|(name, value)| tags::write_pair(&mut out, name, value));
    Ok(out)
}

/// A name has a line to itself only where it cannot be taken for anything else.
fn write_players(out: &mut String, tags: &mut Tags) {
    let is_plain = |name: &str| name.starts_with(char::is_alphabetic) && !opens(name);
    if PLAYERS.iter().all(|player| tags.get(player).is_some_and(is_plain)) {
        PLAYERS
            .iter()
            .filter_map(|player| tags.take(player))
            .for_each(|name| *out += &(name + "\n"));
    }
}
