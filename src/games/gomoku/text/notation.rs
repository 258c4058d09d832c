//! Points as people write them: `7,8`, `7 8` and `i8`.

use compact_str::CompactString;
use nom::branch::alt;
use nom::character::complete::{char, digit1, satisfy, space0, space1};
use nom::combinator::{eof, map_parser};
use nom::sequence::{separated_pair, terminated};
use nom::{IResult, Parser};

use crate::game::{ErrorCode, Fault, Quoted, token};
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::variant::Rules;

#[derive(Debug, thiserror::Error)]
pub enum NotationError {
    #[error("no point given: write a row and a column, as in 7,8 or 7 8, or i8")]
    Missing,
    #[error("{0} is not a point: write a row and a column, as in 7,8 or 7 8, or i8")]
    Malformed(Quoted),
    #[error("{point} is off the board: rows are 0 to {last_row} and columns 0 to {last_col}")]
    OffBoard { point: Quoted, last_row: usize, last_col: usize },
    #[error("{point} is off the board: columns are a to {last_col} and rows 1 to {last_row}")]
    OffLetteredBoard { point: Quoted, last_row: usize, last_col: char },
}

impl Fault for NotationError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::Missing | Self::Malformed(_) => ErrorCode::Syntax,
            Self::OffBoard { .. } | Self::OffLetteredBoard { .. } => ErrorCode::OffBoard,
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

impl WrittenPoint {
    pub fn text(&self) -> &str {
        &self.text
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
        let (point, last_col) = (Quoted::new(&self.text), rules.width - 1);
        Err(match self.coordinates {
            Coordinates::Numeric { .. } => {
                NotationError::OffBoard { point, last_row: rules.height - 1, last_col }
            }
            Coordinates::Algebraic { .. } => {
                let (last_row, last_col) = (rules.height, column_letter(last_col));
                NotationError::OffLetteredBoard { point, last_row, last_col }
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

/// Reads one or more points. A point may take several words.
pub fn parse_points(words: &[&str], points: &mut Vec<WrittenPoint>) -> Result<(), NotationError> {
    let mut line = CompactString::default();
    for word in words {
        line.push_str(word);
        line.push(' ');
    }
    let mut input = line.trim();
    if input.is_empty() {
        return Err(NotationError::Missing);
    }
    while !input.is_empty() {
        let Ok((rest, coordinates)) = terminated(coordinates, alt((space1, eof))).parse(input)
        else {
            return Err(NotationError::Malformed(Quoted::new(offending_words(input))));
        };
        let text = input[..input.len() - rest.len()].trim_end().into();
        points.push(WrittenPoint { coordinates, text });
        input = rest;
    }
    Ok(())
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
