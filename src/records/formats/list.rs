//! Bare lists of Gomoku moves: `h8 i9`, `h8i9`, `h8_i9`, `1. h8 i9`, `7,7 6,8`.

use std::ops::Range;

use nom::branch::alt;
use nom::character::complete::{not_line_ending, satisfy};
use nom::combinator::{opt, recognize};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use crate::games::Gomoku;
use crate::games::gomoku::rules::variant::FIVE;
use crate::games::gomoku::text::notation::algebraic;
use crate::games::gomoku::{Config, Rule, Rules};
use crate::model::{Ending, NodeId, token};
use crate::records::error::{Unfit, Wanted};
use crate::records::formats::name::FormatName;
use crate::records::game_record::Record;
use crate::records::tags::{RESULT, Verdict};
use crate::records::text::{self, ascii, digits, is_space, line_starts, sign, split_line};
use crate::records::transcript::{ParseError, Transcript};

/// A list does not state its rules.
const RULES: Rules = Rules { width: 15, height: 15, win: FIVE, rule: Rule::Freestyle };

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

pub fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    text::spans(text, line_starts(text).find(|from| holds_moves(split_line(from).0)).into_iter())
}

pub fn read(text: &str) -> Transcript<'_, Gomoku> {
    let mut game = Transcript::new(
        text,
        FormatName::Moves,
        Config { size: RULES.size(), ..Config::default() },
    );
    let mut last = NodeId::ROOT;
    let mut rest = text;
    while !rest.is_empty() && game.error.is_none() {
        rest = take_item(rest, &mut game, &mut last).trim_start_matches(is_separator);
    }
    game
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
    if let Ok((rest, _)) = move_number(input) {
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
