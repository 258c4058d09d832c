//! Bare lists of Gomoku moves: `h8 i9`, `h8i9`, `h8_i9`, `1. h8 i9`, `7,7 6,8`, `(7, 7), (6, 8)`.

use std::ops::Range;

use compact_str::CompactString;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while_m_n};
use nom::character::complete::{not_line_ending, satisfy};
use nom::combinator::{not, opt, recognize};
use nom::multi::many1_count;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Offset, Parser};

use crate::games::Gomoku;
use crate::games::gomoku::rules::variant::FIVE;
use crate::games::gomoku::text::notation::algebraic;
use crate::games::gomoku::{Config, Rule, Rules};
use crate::model::{Ending, NodeId, token};
use crate::records::error::{Unfit, Wanted};
use crate::records::formats::name::FormatName;
use crate::records::game_record::Record;
use crate::records::tags::{RESULT, Verdict};
use crate::records::text::{
    self, ascii, digits, gap, gap1, in_ascii, is_space, line_starts, sign, split_line,
};
use crate::records::transcript::{ParseError, Transcript};

/// A list does not state its rules.
const RULES: Rules = Rules { width: 15, height: 15, win: FIVE, rule: Rule::Freestyle };

fn is_separator(c: char) -> bool {
    is_space(c) || "_;,、()[]`".contains(ascii(c))
}

fn point(input: &str) -> IResult<&str, &str> {
    let algebraic = recognize((satisfy(|c| ascii(c).is_ascii_alphabetic()), digits));
    let numeric = recognize((digits, sign(","), digits));
    // A longer number would make a point of a date: May 1, 2024.
    let short = || terminated(take_while_m_n(1, 2, |c| ascii(c).is_ascii_digit()), not(digits));
    let spaced = recognize((short(), gap, sign(","), gap, short()));
    terminated(alt((algebraic, numeric, spaced)), opt(sign("-"))).parse(input)
}

fn spell(point: &str) -> CompactString {
    point.chars().filter(|&c| !is_space(c)).map(ascii).collect()
}

/// What follows the words that an engine is given before a list.
fn after_command(line: &str) -> &str {
    let words =
        (tag_no_case("position"), gap1, tag_no_case("startpos"), gap1, tag_no_case("moves"));
    terminated(words, gap).parse(line).map_or(line, |(rest, _)| rest)
}

fn move_number(input: &str) -> IResult<&str, &str> {
    terminated(digits, many1_count(sign(".)"))).parse(input)
}

/// How many of a line's words are points, and the words that are not.
fn census(line: &str) -> (usize, Vec<&str>) {
    let (mut points, mut others) = (0, Vec::new());
    let mut rest = after_command(line).trim_start_matches(is_separator);
    while !rest.is_empty() {
        let word = move_number(rest).map_or(rest, |(after, _)| after);
        rest = match many1_count(point).parse(word) {
            Ok((after, _)) if after.chars().next().is_none_or(is_separator) => {
                points += 1;
                after
            }
            _ => {
                let (other, after) = word.split_at(word.find(is_separator).unwrap_or(word.len()));
                if other.contains(char::is_alphanumeric) {
                    others.push(other);
                }
                after
            }
        };
        rest = rest.trim_start_matches(is_separator);
    }
    (points, others)
}

/// Whether at least half of the words are points, as is not so in a title.
pub fn holds_moves(line: &str) -> bool {
    let (points, others) = census(line);
    points > 0 && points >= others.len()
}

/// Whether a word could be a point with a slip of the pen.
fn resembles_point(word: &str) -> bool {
    let word = in_ascii(word);
    let letters = word.chars().filter(|c| c.is_alphabetic()).count();
    let length = word.chars().count();
    let has_shape = match letters {
        0 => length <= "10.10".len() && (length < 4 || word.parse::<u32>().is_err()),
        1 => length <= "h10.5".len(),
        2 => length <= "hh10".len() && word.chars().all(char::is_alphanumeric),
        _ => false,
    };
    let is_size = letters > 0 && token::whole(token::size, &word).is_some();
    // Chinese has no letter case, and numbers its games as 第1局.
    let is_spelled =
        word.chars().all(|c| !c.is_alphabetic() || c.is_lowercase() || c.is_uppercase());
    has_shape
        && is_spelled
        && !is_size
        && word.contains(|c: char| c.is_ascii_digit())
        && Verdict::read(&word).is_none()
}

/// Whether the line before `next`, a line of moves, is damaged moves and no title.
fn is_damaged(line: &str, next: &str) -> bool {
    let number = |line| Some(in_ascii(move_number(line).ok()?.1));
    if number(line).is_some() && number(next).is_some_and(|number| number != "1") {
        return true;
    }
    let (points, others) = census(line);
    let likely = others.iter().filter(|word| resembles_point(word)).count();
    let is_stub = line.is_ascii() && line.trim().len() <= "h8".len() && !others.is_empty();
    let is_split_point = resembles_point(&spell(line));
    let is_half_point = others.len() == 2
        && line.contains(',')
        && others.iter().any(|word| word.parse::<u8>().is_ok())
        && point(next).is_ok_and(|(_, point)| point.contains(','));
    !line.starts_with('#')
        && (is_stub || is_split_point || is_half_point || points + likely > others.len() - likely)
}

/// The game starts after any titles.
pub fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = line_starts(text).find(|from| holds_moves(split_line(from).0));
    while let Some(from) = start {
        let before = text[..text.offset(from)].trim_end_matches(is_space);
        let line = before.rsplit('\n').next().unwrap_or(before).trim_start_matches(is_space);
        if !is_damaged(line, from) {
            break;
        }
        start = Some(&text[text.offset(line)..]);
    }
    text::spans(text, start.into_iter())
}

pub fn read(text: &str) -> Transcript<'_, Gomoku> {
    let mut game = Transcript::new(
        text,
        FormatName::Moves,
        Config { size: RULES.size(), ..Config::default() },
    );
    add_moves(&mut game, after_command(text));
    game
}

pub fn add_moves<'a>(game: &mut Transcript<'a, Gomoku>, list: &'a str) {
    game.spell = spell;
    let mut last = NodeId::ROOT;
    let mut rest = list.trim_start_matches(is_separator);
    while !rest.is_empty() && game.error.is_none() {
        rest = take_item(rest, game, &mut last).trim_start_matches(is_separator);
    }
}

/// Takes a point, a move number, a comment or the result, and returns what follows it.
fn take_item<'a>(input: &'a str, game: &mut Transcript<'a, Gomoku>, last: &mut NodeId) -> &'a str {
    if let Ok((rest, point)) = point(input) {
        *last = game.add(*last, point);
        return rest;
    }
    if let Ok((rest, comment)) = preceded(sign("#"), not_line_ending).parse(input) {
        game.comment(*last, comment.trim());
        return rest;
    }
    // With digits after it, only the number that is due tells `2.6,8` from a fraction.
    let ply = game.tree.ply(*last);
    if let Ok((rest, number)) = move_number(input)
        && (digits(rest).is_err()
            || in_ascii(number)
                .parse()
                .is_ok_and(|number| [ply + 1, ply / 2 + 1].contains(&number)))
    {
        return rest;
    }
    let (word, rest) = input.split_at(input.find(is_separator).unwrap_or(input.len()));
    match Verdict::read(word) {
        Some(verdict) => game.tags.set(RESULT, verdict.text()),
        None => game.fail(ParseError::unexpected(word, Wanted::ListedPoint)),
    }
    rest
}

pub fn write(record: &Record<Gomoku>) -> Result<String, Unfit> {
    let mut settings = record.start.board.rules().values().into_iter();
    if let Some((key, value)) = settings.find(|setting| !RULES.values().contains(setting)) {
        return Err(Unfit::Setting(key, value));
    }
    if record.is_set_up {
        return Err(Unfit::SetUp);
    }
    if matches!(record.ending(), Some(Ending::Resignation(_))) {
        return Err(Unfit::Resignation);
    }
    let turns = record.main_line().filter(|mv| mv.ends_turn());
    let words = turns.map(|mv| Some(algebraic(mv.point()?, &RULES)));
    let words: Vec<String> = words.collect::<Option<_>>().ok_or(Unfit::Pass)?;
    if words.is_empty() {
        return Err(Unfit::NoMoves);
    }
    Ok(words.join(" ") + "\n")
}
