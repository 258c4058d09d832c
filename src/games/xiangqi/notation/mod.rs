//! Reading and writing moves.

use nom::character::complete::{char, satisfy, u8 as number};
use nom::combinator::opt;
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use super::position::Position;
use super::square::{Move, Square};
use crate::game::{Error, ErrorCode, Fault, Notation, Quoted, token};

#[derive(Debug, thiserror::Error)]
enum NotationError {
    #[error("a move is needed, such as h2e2")]
    Missing,
    #[error("{0} is not a move: expected two points, such as h2e2")]
    NotAMove(Quoted),
    #[error("{0} is not a point: expected a file and a rank, such as h2")]
    NotAPoint(Quoted),
    #[error("{}{} is off the board: files are a to i, and ranks 0 to 9", .0.file, .0.rank)]
    OffBoard(Point),
}

impl Fault for NotationError {
    fn code(&self) -> ErrorCode {
        match self {
            Self::OffBoard(_) => ErrorCode::OffBoard,
            _ => ErrorCode::Syntax,
        }
    }
}

/// A point as it was written, which may lie off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    file: char,
    rank: u8,
}

impl Point {
    fn square(self) -> Result<Square, NotationError> {
        Square::at(self.file as i32 - 'a' as i32, self.rank.into())
            .ok_or(NotationError::OffBoard(self))
    }
}

/// A move as it was written, before it meets a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Written {
    Iccs(Point, Point),
}

fn point(input: &str) -> IResult<&str, Point> {
    (satisfy(|c| c.is_ascii_alphabetic()), number)
        .map(|(file, rank)| Point { file: file.to_ascii_lowercase(), rank })
        .parse(input)
}

fn iccs(input: &str) -> IResult<&str, Written> {
    separated_pair(point, opt(char('-')), point).map(|(a, b)| Written::Iccs(a, b)).parse(input)
}

/// Reads one point, such as `h2`.
pub fn read_square(word: &str) -> Result<Square, Error> {
    let point =
        token::whole(point, word).ok_or_else(|| NotationError::NotAPoint(Quoted::new(word)));
    Ok(point?.square()?)
}

pub fn parse_moves(words: &[&str], moves: &mut Vec<Written>) -> Result<(), Error> {
    if words.is_empty() {
        return Err(NotationError::Missing.into());
    }
    for word in words {
        let written = token::whole(iccs, word);
        moves.push(written.ok_or_else(|| NotationError::NotAMove(Quoted::new(word)))?);
    }
    Ok(())
}

pub fn resolve(position: &Position, written: &Written) -> Result<Move, Error> {
    let Written::Iccs(from, to) = written;
    Ok(position.check_move(Move::new(from.square()?, to.square()?))?)
}

pub fn write_move(_position: &Position, mv: Move, notation: Notation) -> Option<String> {
    (notation == Notation::Plain).then(|| mv.to_string())
}
