//! Piskvork's records: a header, a line of `column,row,milliseconds` from 1 for each move, and then
//! the players, a code and, from Gomocup, `number,league`. We add any other tags as PGN has them.

use std::fmt::Write;
use std::ops::Range;

use nom::bytes::complete::tag_no_case;
use nom::character::complete::{alpha1, char, i64 as number};
use nom::combinator::{opt, recognize, rest, verify};
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use super::result::escaped_tags;
use crate::games::Gomoku;
use crate::games::gomoku::rules::variant::FIVE;
use crate::games::gomoku::{Config, Move, Point};
use crate::model::{NodeId, SettingValue, Size, token};
use crate::records::error::{Defect, Unfit, Wanted};
use crate::records::formats::name::FormatName;
use crate::records::game_record::Record;
use crate::records::tags::{self, Tags};
use crate::records::text::{self, gap, is_space, line_starts, split_line};
use crate::records::transcript::{ParseError, RecordedMove, Transcript};

const PLAYERS: [&str; 2] = ["Black", "White"];

/// Gives the size.
fn header(input: &str) -> IResult<&str, Size> {
    let side = |length| usize::try_from(length).unwrap_or(0);
    let size = token::size.map(|(width, height)| Size { width: side(width), height: side(height) });
    preceded((tag_no_case("Piskvorky"), gap), size).parse(input)
}

/// The header's last field is 1 if the second of the two players had the first move.
fn has_second_begun(text: &str) -> bool {
    let cursor = (number, char(':'), number);
    (header, comma, cursor, comma, char('1')).parse(text).is_ok()
}

fn comma(input: &str) -> IResult<&str, char> {
    preceded(gap, terminated(char(','), gap)).parse(input)
}

fn stone(input: &str) -> IResult<&str, (i64, i64)> {
    terminated(separated_pair(number, comma, number), (opt((comma, number)), opt(comma)))
        .parse(input)
}

fn league(input: &str) -> IResult<&str, &str> {
    let name = recognize((verify(alpha1, |word: &str| word.len() > 2), rest));
    preceded((number, comma), name).parse(input)
}

/// `None` if no board has the point.
fn point((col, row): (i64, i64)) -> Option<Point> {
    let index = |number: i64| usize::try_from(number).ok()?.checked_sub(1);
    Point::at(index(row)?, index(col)?)
}

pub fn opens(from_line: &str) -> bool {
    header(from_line).is_ok()
}

pub fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    text::spans(text, line_starts(text).filter(|from| opens(from)))
}

pub fn read(text: &str) -> Transcript<'_, Gomoku> {
    let size = header(text).map_or(Size::square(0), |(_, size)| size);
    let mut game = Transcript::new(text, FormatName::Psq, Config { size, ..Config::default() });
    // The file does not say who won.
    game.may_end_in_foul = true;
    let mut players = PLAYERS;
    if has_second_begun(text) {
        players.reverse();
    }
    let mut players = players.into_iter();
    let mut last = NodeId::ROOT;
    let mut first_after_moves = None;
    for from in line_starts(text).skip(1) {
        let line = split_line(from).0.trim_end_matches(is_space);
        if let Some(stone) = token::whole(stone, line) {
            match (first_after_moves, point(stone)) {
                (Some(stray), _) => game.fail(ParseError::unexpected(stray, Wanted::PsqMove)),
                (None, Some(point)) => {
                    last = game.add(last, RecordedMove::known(Move::Stone(point), line))
                }
                (None, None) => {
                    last = game.add_break(last, ParseError::new(line, Defect::OffBoard))
                }
            }
            continue;
        }
        first_after_moves.get_or_insert(line);
        if let Ok((_, name)) = league(line) {
            game.set_rule_named(name);
        } else if let Ok((_, (name, value))) = tags::pair(line) {
            game.tags.add(name, &value);
        } else if (number, comma).parse(line).is_ok() {
            game.fail(ParseError::unexpected(line, Wanted::PsqMove));
        } else if token::whole(number, line).is_some() {
            // The code comes after the names, if there are any.
            players.by_ref().for_each(drop);
        } else if let Some(player) = players.next() {
            game.tags.add(player, line);
        }
    }
    game
}

pub fn write(record: &Record<Gomoku>) -> Result<String, Unfit> {
    let rules = record.start.board.rules();
    if rules.win != FIVE {
        return Err(Unfit::Setting("win", SettingValue::Number(rules.win as u64)));
    }
    if record.is_set_up {
        return Err(Unfit::SetUp);
    }
    let mut out = format!("Piskvorky {}, 0:0, 0\n", rules.size());
    for mv in record.main_line().filter(|mv| mv.ends_turn()) {
        let point = mv.point().ok_or(Unfit::Pass)?;
        let _ = writeln!(out, "{},{},0", point.col() + 1, point.row() + 1);
    }
    let mut tags = escaped_tags(record);
    write_players(&mut out, &mut tags);
    let (initial, rule) = rules.rule.name().split_at(1);
    let _ = writeln!(out, "-1\n0,{}{rule}", initial.to_ascii_uppercase());
    for (name, value) in tags.iter() {
        tags::write_pair(&mut out, name, value);
    }
    Ok(out)
}

/// A name has a line to itself only where it cannot be taken for anything else.
fn write_players(out: &mut String, tags: &mut Tags) {
    let is_plain = |name: &str| name.starts_with(char::is_alphabetic) && !opens(name);
    if PLAYERS.iter().all(|player| tags.get(player).is_some_and(is_plain)) {
        for name in PLAYERS.iter().filter_map(|player| tags.take(player)) {
            let _ = writeln!(out, "{name}");
        }
    }
}
