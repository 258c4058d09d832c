//! Moves as people write them: `7,8`, `7 8`, `i8` and `pass`.

use compact_str::{CompactString, ToCompactString};
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, digit1, satisfy, space0, space1};
use nom::combinator::{consumed, eof, map_parser, value};
use nom::sequence::{separated_pair, terminated};
use nom::{IResult, Parser};

use crate::games::gomoku::rules::game::Move;
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::variant::Rules;
use crate::model::{Quoted, Size, token};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    Missing,
    Malformed(Quoted),
    OffBoard(Quoted, Size),
    /// The point was written with a letter.
    OffLetteredBoard(Quoted, Size),
}

/// A move as it was written, before it meets a position.
#[derive(Clone, Debug)]
pub enum Written {
    Stone(WrittenPoint),
    Pass,
}

impl From<Move> for Written {
    fn from(mv: Move) -> Self {
        match mv {
            Move::Stone(point) => Self::Stone(point.into()),
            Move::Pass => Self::Pass,
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Coordinates {
    /// From 0 at the top left.
    Numeric { row: i128, col: i128 },
    /// `rank` counts from 1 at the bottom.
    Algebraic { col: i128, rank: i128 },
}

/// A point that may lie on no board.
#[derive(Clone, Debug)]
pub struct WrittenPoint {
    coordinates: Coordinates,
    text: CompactString,
}

impl From<Point> for WrittenPoint {
    fn from(point: Point) -> Self {
        let coordinates =
            Coordinates::Numeric { row: point.row() as i128, col: point.col() as i128 };
        Self { coordinates, text: point.to_compact_string() }
    }
}

impl WrittenPoint {
    pub fn quoted(&self) -> Quoted {
        Quoted::new(&self.text)
    }

    pub fn locate(&self, rules: &Rules) -> Result<Point, NotationError> {
        let (height, width) = (rules.height as i128, rules.width as i128);
        let (row, col) = match self.coordinates {
            Coordinates::Numeric { row, col } => (row, col),
            Coordinates::Algebraic { col, rank } => (height - rank, col),
        };
        if (0..height).contains(&row) && (0..width).contains(&col) {
            return Ok(Point::new(row as usize, col as usize));
        }
        Err(match self.coordinates {
            Coordinates::Numeric { .. } => NotationError::OffBoard(self.quoted(), rules.size()),
            Coordinates::Algebraic { .. } => {
                NotationError::OffLetteredBoard(self.quoted(), rules.size())
            }
        })
    }
}

pub fn column_letter(col: usize) -> char {
    char::from(b'a' + col as u8)
}

pub fn algebraic(point: Point, rules: &Rules) -> String {
    format!("{}{}", column_letter(point.col()), rules.height - point.row())
}

pub fn read_point(text: &str) -> Result<WrittenPoint, NotationError> {
    token::whole(point, text.trim()).ok_or_else(|| NotationError::Malformed(Quoted::new(text)))
}

/// Reads one or more moves. A point may take several words.
pub fn parse_moves(
    words: &[impl AsRef<str>],
    moves: &mut Vec<Written>,
) -> Result<(), NotationError> {
    let mut line = CompactString::default();
    for word in words {
        line.push_str(word.as_ref());
        line.push(' ');
    }
    let mut input = line.trim();
    if input.is_empty() {
        return Err(NotationError::Missing);
    }
    while !input.is_empty() {
        let Ok((rest, mv)) = terminated(written, alt((space1, eof))).parse(input) else {
            return Err(NotationError::Malformed(Quoted::new(offending_words(input))));
        };
        moves.push(mv);
        input = rest;
    }
    Ok(())
}

fn written(input: &str) -> IResult<&str, Written> {
    alt((point.map(Written::Stone), value(Written::Pass, tag_no_case("pass")))).parse(input)
}

fn point(input: &str) -> IResult<&str, WrittenPoint> {
    consumed(coordinates)
        .map(|(text, coordinates)| WrittenPoint { coordinates, text: text.into() })
        .parse(input)
}

/// The first word, with the second if the first is a good row.
fn offending_words(input: &str) -> &str {
    let mut ends = input.match_indices(' ').map(|(index, _)| index);
    let first = &input[..ends.next().unwrap_or(input.len())];
    match token::whole(token::integer, first.trim_end_matches(',')) {
        Some(_) => &input[..ends.next().unwrap_or(input.len())],
        None => first,
    }
}

fn coordinates(input: &str) -> IResult<&str, Coordinates> {
    let comma = (space0, char(','), space0).map(drop);
    let numeric = separated_pair(token::integer, alt((comma, space1.map(drop))), token::integer)
        .map(|(row, col)| Coordinates::Numeric { row, col });
    let letter = satisfy(|c| c.is_ascii_alphabetic())
        .map(|letter| i128::from(letter.to_ascii_lowercase() as u8 - b'a'));
    let algebraic = (letter, map_parser(digit1, token::integer))
        .map(|(col, rank)| Coordinates::Algebraic { col, rank });
    alt((numeric, algebraic)).parse(input)
}
