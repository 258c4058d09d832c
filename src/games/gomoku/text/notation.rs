//! Moves as people write them: `7,8`, `7 8`, `i8`, `pass`, and decisions such as `offer:i8`.

use compact_str::CompactString;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, digit1, satisfy, space0, space1};
use nom::combinator::{consumed, eof, map_parser, value};
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use crate::games::gomoku::rules::game::Move;
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::variant::Rules;
use crate::model::{Notation, Quoted, Size, token};

const HOW_TO_WRITE: &str = "write a row and a column, as in 7,8 or 7 8, or i8";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("no point given: {HOW_TO_WRITE}")]
    Missing,
    #[error("{0} is not a point: {HOW_TO_WRITE}")]
    Malformed(Quoted),
    /// It starts as a decision does.
    #[error("{0} is not a decision: write it as in declare:3, offer:7,8 or pick:i8")]
    MalformedDecision(Quoted),
    #[error("{0} is off the board: rows are 0 to {row} and columns 0 to {col}",
        row = .1.height - 1,
        col = .1.width - 1)]
    OffBoard(Quoted, Size),
    /// The point was written with a letter.
    #[error("{0} is off the board: columns are a to {col} and rows 1 to {row}",
        col = column_letter(.1.width - 1),
        row = .1.height)]
    OffLetteredBoard(Quoted, Size),
}

/// A move as it was written, before it meets a position.
#[derive(Clone, Debug)]
pub enum Written {
    /// With what makes a move of the point.
    At(WrittenPoint, fn(Point) -> Move),
    /// A move that names no point.
    Plain(Move),
}

impl From<Move> for Written {
    fn from(mv: Move) -> Self {
        match mv {
            Move::Stone(point) | Move::Foul(point) => Self::At(point.into(), Move::Stone),
            Move::Offer(point) => Self::At(point.into(), Move::Offer),
            Move::Pick(point) => Self::At(point.into(), Move::Pick),
            _ => Self::Plain(mv),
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
    /// Empty if nobody wrote it: to spell each of a library's moves would take longer than to play it.
    text: CompactString,
}

impl From<Point> for WrittenPoint {
    fn from(point: Point) -> Self {
        let coordinates =
            Coordinates::Numeric { row: point.row() as i128, col: point.col() as i128 };
        Self { coordinates, text: CompactString::default() }
    }
}

impl WrittenPoint {
    pub fn quoted(&self) -> Quoted {
        match self.coordinates {
            Coordinates::Numeric { row, col } if self.text.is_empty() => {
                Quoted::new(&format!("{row},{col}"))
            }
            _ => Quoted::new(&self.text),
        }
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

/// A point as a board that is labelled for `notation` has it.
pub fn point_name(point: Point, rules: &Rules, notation: Notation) -> String {
    if notation == Notation::Algebraic { algebraic(point, rules) } else { point.to_string() }
}

pub fn read_point(text: &str) -> Result<WrittenPoint, NotationError> {
    token::whole(point, text.trim()).ok_or_else(|| NotationError::Malformed(Quoted::new(text)))
}

/// Reads one or more moves. A point may take several words.
pub fn parse_moves(
    words: &[impl AsRef<str>],
    moves: &mut Vec<Written>,
) -> Result<(), NotationError> {
    let joined;
    let mut input = match words {
        [only] => only.as_ref().trim(),
        _ => {
            joined = words.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(" ");
            joined.trim()
        }
    };
    if input.is_empty() {
        return Err(NotationError::Missing);
    }
    while !input.is_empty() {
        let Ok((rest, mv)) = terminated(written, alt((space1, eof))).parse(input) else {
            let words = Quoted::new(offending_words(input));
            return Err(match decision_name(input) {
                Ok(_) => NotationError::MalformedDecision(words),
                Err(_) => NotationError::Malformed(words),
            });
        };
        moves.push(mv);
        input = rest;
    }
    Ok(())
}

fn written(input: &str) -> IResult<&str, Written> {
    let named = |name| preceded((tag_no_case(name), char(':'), space0), point);
    alt((
        point.map(|point| Written::At(point, Move::Stone)),
        named("offer").map(|point| Written::At(point, Move::Offer)),
        named("pick").map(|point| Written::At(point, Move::Pick)),
        plain.map(Written::Plain),
    ))
    .parse(input)
}

fn plain(input: &str) -> IResult<&str, Move> {
    // A count that does not fit is out of range under every rule, and is refused for that.
    let count = token::integer.map(|count| u8::try_from(count).unwrap_or(0));
    alt((
        value(Move::Pass, tag_no_case("pass")),
        value(Move::Swap, tag_no_case("swap")),
        value(Move::Stay, tag_no_case("stay")),
        value(Move::Extend, tag_no_case("extend")),
        preceded((tag_no_case("declare:"), space0), count).map(Move::Declare),
    ))
    .parse(input)
}

fn decision_name(input: &str) -> IResult<&str, &str> {
    alt((tag_no_case("declare"), tag_no_case("offer"), tag_no_case("pick"))).parse(input)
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
