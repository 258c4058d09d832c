//! WXF notation: `C2.5`, `H8+7`, `+R-1`, and `27.6` for the second soldier on file 7.

use nom::branch::alt;
use nom::character::complete::{anychar, char, one_of};
use nom::combinator::value;
use nom::{IResult, Parser};

use super::mismatch::Place;
use super::relative::{self, Action, FilePlace, Relative};
use crate::games::xiangqi::rules::piece::{Kind, Piece};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::Move;
use crate::model::Side;

/// In the order of [`Kind`].
const LETTERS: &[u8; Kind::COUNT] = b"PAEHCRK";

fn kind(input: &str) -> IResult<&str, Kind> {
    let read = |letter: char| match letter.to_ascii_uppercase() {
        'G' => Some(Kind::Advisor),
        'M' => Some(Kind::Elephant),
        'S' => Some(Kind::Soldier),
        _ => Piece::from_letter(letter).map(|piece| piece.kind),
    };
    anychar.map_opt(read).parse(input)
}

fn digit(input: &str) -> IResult<&str, usize> {
    one_of("123456789").map(|digit| digit as usize - '0' as usize).parse(input)
}

fn sign(input: &str) -> IResult<&str, Place> {
    alt((
        value(Place::Front, char('+')),
        value(Place::Middle, one_of(".=")),
        value(Place::Rear, char('-')),
    ))
    .parse(input)
}

/// A sign, the initial of front, middle or rear, or `a` to `e` for the first to the fifth.
fn place(input: &str) -> IResult<&str, Place> {
    let letter = anychar.map_opt(|letter: char| match letter.to_ascii_lowercase() {
        'f' => Some(Place::Front),
        'm' => Some(Place::Middle),
        'r' => Some(Place::Rear),
        letter @ 'a'..='e' => Some(Place::Nth(letter as usize - 'a' as usize + 1)),
        _ => None,
    });
    alt((sign, letter)).parse(input)
}

fn motion(input: &str) -> IResult<&str, (Action, usize)> {
    let action = alt((
        value(Action::Advance, char('+')),
        value(Action::Retreat, char('-')),
        value(Action::Traverse, one_of(".=")),
    ));
    (action, digit).parse(input)
}

/// Whose move the word looks like. Many files have Red's letters in capitals, and Black's not.
pub fn apparent_mover(word: &str) -> Option<Side> {
    if word.contains(|c: char| c.is_ascii_uppercase()) {
        Some(Side::First)
    } else if word.contains(|c: char| c.is_ascii_lowercase()) {
        Some(Side::Second)
    } else {
        None
    }
}

pub fn read(input: &str) -> IResult<&str, Relative> {
    let nth = || digit.map(Place::Nth);
    let subject = alt((
        (kind, digit).map(|(kind, file)| (kind, Some(file), None)),
        (sign, kind, digit).map(|(place, kind, file)| (kind, Some(file), Some(place))),
        (alt((place, nth())), kind).map(|(place, kind)| (kind, None, Some(place))),
        (kind, place).map(|(kind, place)| (kind, None, Some(place))),
        (alt((sign, nth())), digit).map(|(place, file)| (Kind::Soldier, Some(file), Some(place))),
        (digit, sign).map(|(file, place)| (Kind::Soldier, Some(file), Some(place))),
    ));
    (subject, motion)
        .map(|((kind, file, place), (action, number))| Relative {
            kind,
            side: None,
            file,
            place,
            action,
            number,
        })
        .parse(input)
}

pub fn write(position: &Position, mv: Move) -> String {
    let piece = position.mover(mv);
    let file_place = FilePlace::of(position, mv.from(), piece);
    let letter = char::from(LETTERS[piece.kind.index()]);
    let subject = if relative::is_named_by_file(piece.kind, &file_place) {
        format!("{letter}{}", file_place.file)
    } else if file_place.stack > 2 || file_place.has_other_stack {
        format!("{}{}", file_place.nth, file_place.file)
    } else {
        format!("{}{letter}", if file_place.nth == 1 { '+' } else { '-' })
    };
    let (action, number) = relative::motion(mv, piece.side);
    format!("{subject}{}{number}", ['+', '-', '.'][action as usize])
}
