//! Reading and writing moves: ICCS here, and a module for each other notation.

mod chinese;
mod relative;
#[cfg(test)]
mod tests;
mod wxf;
mod xboard;

use compact_str::CompactString;
use nom::branch::alt;
use nom::character::complete::{one_of, satisfy, u8 as number};
use nom::combinator::{all_consuming, opt};
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use self::relative::Relative;
use self::xboard::Arrival;
use crate::game::{Error, ErrorCode, Fault, Notation, Quoted, token};
use crate::games::xiangqi::rules::illegal::IllegalMove;
use crate::games::xiangqi::rules::piece::{Piece, side_name};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{Move, Square};

#[derive(Debug, thiserror::Error)]
enum NotationError {
    #[error("a move is needed, such as h2e2")]
    Missing,
    #[error("{0} is not a move: expected two points, such as h2e2, or C2.5 or 炮二平五")]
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

/// Why a move that names a piece, and not its point, is no legal move.
#[derive(Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("{} has no {} {}", side_name(.0.side), .0.kind.name(), .1)]
    Absent(Piece, String),
    #[error("{0} has no such move")]
    NoSuchMove(Piece),
    #[error("not your turn: that is {0}")]
    NotYourTurn(Piece),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("ambiguous: it could be {0}")]
    Ambiguous(String),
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Written {
    Iccs(Point, Point),
    /// With its text, for messages.
    Named(Named, CompactString),
}

/// A move that names its piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Wxf(Relative),
    Chinese(Relative),
    Xboard(Arrival),
}

fn point(input: &str) -> IResult<&str, Point> {
    (satisfy(|c| c.is_ascii_alphabetic()), number)
        .map(|(file, rank)| Point { file: file.to_ascii_lowercase(), rank })
        .parse(input)
}

fn iccs(input: &str) -> IResult<&str, Written> {
    separated_pair(point, opt(one_of("-x")), point).map(|(a, b)| Written::Iccs(a, b)).parse(input)
}

fn written(word: &str) -> IResult<&str, Written> {
    let named = alt((
        all_consuming(wxf::read).map(Named::Wxf),
        all_consuming(chinese::read).map(Named::Chinese),
        all_consuming(xboard::read).map(Named::Xboard),
    ));
    alt((all_consuming(iccs), named.map(|named| Written::Named(named, word.into())))).parse(word)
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
        let written = token::whole(written, word);
        moves.push(written.ok_or_else(|| NotationError::NotAMove(Quoted::new(word)))?);
    }
    Ok(())
}

pub fn resolve(position: &Position, written: &Written) -> Result<Move, Error> {
    let (named, text) = match written {
        Written::Iccs(from, to) => {
            return Ok(position.check_move(Move::new(from.square()?, to.square()?))?);
        }
        Written::Named(named, text) => (named, text),
    };
    let (candidates, notation) = match named {
        Named::Wxf(relative) => (relative.candidates(position), Notation::Wxf),
        Named::Chinese(relative) => (relative.candidates(position), Notation::Chinese),
        Named::Xboard(arrival) => (arrival.candidates(position), Notation::Plain),
    };
    candidates
        .and_then(|candidates| only_legal(position, &candidates, notation))
        .map_err(|why| Error::new(ErrorCode::IllegalMove, format!("{}: {why}", Quoted::new(text))))
}

/// Records often leave out which piece moves, where the rules leave only one.
fn only_legal(
    position: &Position,
    candidates: &[Move],
    notation: Notation,
) -> Result<Move, Mismatch> {
    let legal: Vec<Move> =
        candidates.iter().filter_map(|&mv| position.check_move(mv).ok()).collect();
    let name = |&mv: &Move| match write_move(position, mv, notation) {
        Some(text) if notation != Notation::Plain => format!("{text} ({mv})"),
        _ => mv.to_string(),
    };
    match legal[..] {
        [] => Ok(position.check_move(candidates[0])?),
        [mv] => Ok(mv),
        _ => Err(Mismatch::Ambiguous(legal.iter().map(name).collect::<Vec<_>>().join(" or "))),
    }
}

pub fn write_move(position: &Position, mv: Move, notation: Notation) -> Option<String> {
    match notation {
        Notation::Plain => Some(mv.to_string()),
        Notation::Wxf => Some(wxf::write(position, mv)),
        Notation::Chinese => Some(chinese::write(position, mv)),
        Notation::Algebraic => None,
    }
}
