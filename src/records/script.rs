//! The arguments of the commands that a native save is made of. The protocol reads them here too.

use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::one_of;
use nom::combinator::{opt, peek, rest, value, verify};
use nom::multi::{many0, many1};
use nom::sequence::preceded;
use strum::VariantNames;

use super::edit::{Moves, Target};
use super::new_game::NewGame;
use crate::model::syntax::{
    Argument, Fault, Parsed, Syntax, expected, json_string, key, keyword, number, pairs, value_of,
    word,
};
use crate::model::words::{self, Word};
use crate::model::{GameKind, MAX_TIME, Mark, NameKind, SettingError, read_name, token};

pub fn game_kind(word: &str) -> Result<GameKind, SettingError> {
    word.parse().map_err(|_| SettingError::unknown(NameKind::Game, word, GameKind::VARIANTS))
}

pub fn new_game(input: &str) -> Parsed<'_, NewGame> {
    (word.or_missing(Argument::Game), pairs)
        .read(|(game, pairs)| NewGame::read(game_kind(&game)?, &pairs))
        .parse(input)
}

#[inline]
pub fn moves(input: &str) -> Parsed<'_, Moves> {
    many0(word).map(Moves::Words).parse(input)
}

pub fn variation(input: &str) -> Parsed<'_, Moves> {
    many1(word).or_missing(Argument::Move).map(Moves::Words).parse(input)
}

/// The FEN, or `None` for `startpos`; and the moves.
pub fn position(input: &str) -> Parsed<'_, (Option<String>, Moves)> {
    let field = verify(word, |word: &Word| !word.eq_ignore_ascii_case("moves"));
    let fen = many1(field).or_missing(Argument::Fen).map(|fields| Some(fields.join(" ")));
    let start = alt((value(None, keyword("startpos")), preceded(expected("fen"), fen)));
    (start, opt(preceded(keyword("moves"), moves)).map(Option::unwrap_or_default)).parse(input)
}

pub fn target(input: &str) -> Parsed<'_, Target> {
    /// A count, and its sign if it has one.
    fn count(word: &str) -> Option<(Option<char>, usize)> {
        let size = token::integer.map(|size| size.unsigned_abs().try_into().unwrap_or(usize::MAX));
        token::whole((peek(opt(one_of("+-"))), size), word)
    }
    let named = |name| verify(key, move |key: &Word| key.eq_ignore_ascii_case(name));
    let node = named("node").flat_map(|key| value_of(&key)).read(|id| match count(&id) {
        Some((None, id)) => Ok(Target::Node(id)),
        _ => Err(Fault::unexpected(&id)),
    });
    let plies = key.read(|word| match count(&word) {
        Some((None, ply)) => Ok(Target::Ply(ply)),
        Some((Some('+'), plies)) => Ok(Target::Forward(plies)),
        Some((Some(_), plies)) => Ok(Target::Back(plies)),
        None => Err(Fault::unexpected(&word)),
    });
    alt((value(Target::Start, named("start")), value(Target::End, named("end")), node, plies))
        .or_missing(Argument::Target)
        .parse(input)
}

/// A JSON string, or else the words as they stand.
pub fn comment(input: &str) -> Parsed<'_, String> {
    let text = input.trim_start_matches(words::is_space);
    let has_words_after_quote =
        words::json_string(text).is_ok_and(|(rest, _)| !words::is_blank(rest));
    if text.starts_with('"') && !has_words_after_quote {
        return json_string(input);
    }
    rest.map(|text| words::before_comment(text).trim_end_matches(words::is_space).into())
        .parse(text)
}

pub fn mark(input: &str) -> Parsed<'_, Option<Mark>> {
    let mark = word.read(|word| read_name("mark", &word).map(Some).map_err(Fault::Choice));
    alt((value(None, keyword("none")), mark)).or_missing(Argument::Mark).parse(input)
}

/// The point and the text. As in `place`, a row and a column may be two words.
pub fn label(input: &str) -> Parsed<'_, (Word, String)> {
    let narrowed = || word.map(|word| Word::from(words::narrow(&word)));
    let index = || verify(narrowed(), |word: &Word| token::whole(token::integer, word).is_some());
    let pair = (index(), index()).map(|(row, col)| format!("{row},{col}").into());
    let point = alt((pair, narrowed())).or_missing(Argument::Point);
    (point, many0(word).map(|words| words.join(" "))).parse(input)
}

/// Its name and its value.
pub fn tag(input: &str) -> Parsed<'_, (Word, String)> {
    (key.or_missing(Argument::Name), many0(word).map(|words| words.join(" "))).parse(input)
}

pub fn side(input: &str) -> Parsed<'_, Word> {
    word.or_missing(Argument::Side).parse(input)
}

/// Each player's time.
pub fn times(input: &str) -> Parsed<'_, [Duration; 2]> {
    (time, time).map(Into::into).parse(input)
}

/// In milliseconds.
pub fn time(input: &str) -> Parsed<'_, Duration> {
    let millis = number("time", 0..=MAX_TIME.as_millis() as u64);
    millis.or_missing(Argument::Time).map(Duration::from_millis).parse(input)
}

/// The name and the value that `set` takes.
pub fn set(input: &str) -> Parsed<'_, (Word, Word)> {
    let (input, name) = key.or_missing(Argument::Name).parse(input)?;
    value_of(&name).map(|value| (name.clone(), value)).parse(input)
}

/// The same, as `setoption` takes them.
pub fn set_option(input: &str) -> Parsed<'_, (Word, Word)> {
    let (input, name) = preceded(expected("name"), word.or_missing(Argument::Name)).parse(input)?;
    preceded(expected("value"), value_of(&name)).map(|value| (name.clone(), value)).parse(input)
}
