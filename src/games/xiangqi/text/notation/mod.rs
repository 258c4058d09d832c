//! Reading and writing moves: ICCS here, and a module for each other notation.

mod chinese;
mod letters;
mod mismatch;
mod relative;
#[cfg(test)]
mod tests;
pub mod usual;
mod wxf;
mod xboard;

use compact_str::CompactString;
use nom::branch::alt;
use nom::character::complete::{one_of, satisfy, u8 as number};
use nom::combinator::{all_consuming, opt};
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

pub use self::chinese::file_label;
use self::mismatch::Candidates;
pub use self::mismatch::{Mismatch, Place, spell_out};
use self::relative::Relative;
pub use self::relative::file_number;
use self::xboard::Arrival;
use crate::games::xiangqi::rules::illegal::IllegalMove;
use crate::games::xiangqi::rules::position::{Position, Rule};
use crate::games::xiangqi::rules::square::{Move, Square};
use crate::model::{Notation, Quoted, Side, token};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    #[error("a move is needed, such as h2e2")]
    Missing,
    #[error("{0} is not a move: expected two points, such as h2e2, or C2.5 or 炮二平五")]
    NotAMove(Quoted),
    #[error("{0} is not a point: expected a file and a rank, such as h2")]
    NotAPoint(Quoted),
    #[error("{}{} is off the board: files are a to i, and ranks 0 to 9", .0.file, .0.rank)]
    OffBoard(Point),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// With the move's text.
    #[error("{0}: {1}")]
    Mismatch(Quoted, Mismatch),
}

/// A point as it was written, which may lie off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub file: char,
    pub rank: u8,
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

impl From<Move> for Written {
    fn from(mv: Move) -> Self {
        let point = |square: Square| Point {
            file: char::from(b'a' + square.file() as u8),
            rank: square.rank() as u8,
        };
        Self::Iccs(point(mv.from()), point(mv.to()))
    }
}

/// A move that names its piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Wxf(Relative),
    Chinese(Relative),
    Xboard(Arrival),
}

impl Named {
    fn candidates(&self, position: &Position, moves: &mut Candidates) -> Result<(), Mismatch> {
        match self {
            Self::Wxf(relative) | Self::Chinese(relative) => relative.candidates(position, moves),
            Self::Xboard(arrival) => arrival.candidates(position, moves),
        }
    }

    fn notation(&self) -> Notation {
        match self {
            Self::Wxf(_) => Notation::Wxf,
            Self::Chinese(_) => Notation::Chinese,
            Self::Xboard(_) => Notation::Plain,
        }
    }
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
    let named = |named| Written::Named(named, word.into());
    if !word.is_ascii() {
        return chinese::read.map(Named::Chinese).map(named).parse(word);
    }
    let latin = alt((all_consuming(wxf::read).map(Named::Wxf), xboard::read.map(Named::Xboard)));
    alt((all_consuming(iccs), latin.map(named))).parse(word)
}

/// Reads one point, such as `h2`.
pub fn read_square(word: &str) -> Result<Square, NotationError> {
    token::whole(point, word).ok_or_else(|| NotationError::NotAPoint(Quoted::new(word)))?.square()
}

pub fn read_move(word: &str) -> Result<Written, NotationError> {
    token::whole(written, word).ok_or_else(|| NotationError::NotAMove(Quoted::new(word)))
}

/// Whose move a word of Chinese or WXF notation looks like. Either side may play it, as many
/// records spell both alike.
pub fn apparent_mover(word: &str) -> Option<Side> {
    match read_move(word).ok()? {
        Written::Named(Named::Chinese(_), _) => chinese::apparent_mover(word),
        Written::Named(Named::Wxf(_), _) => wxf::apparent_mover(word),
        Written::Named(Named::Xboard(_), _) | Written::Iccs(..) => None,
    }
}

pub fn resolve(position: &Position, written: &Written) -> Result<Move, NotationError> {
    let (named, text) = match written {
        Written::Iccs(from, to) => {
            return Ok(position.check_move(Move::new(from.square()?, to.square()?))?);
        }
        Written::Named(named, text) => (named, text),
    };
    let mut candidates = Candidates::new();
    named
        .candidates(position, &mut candidates)
        .and_then(|()| only_legal(position, &candidates, named.notation()))
        .map_err(|why| NotationError::Mismatch(Quoted::new(text), why))
}

/// Records often leave out which piece moves, where the rules leave only one.
fn only_legal(
    position: &Position,
    candidates: &[Move],
    notation: Notation,
) -> Result<Move, Mismatch> {
    if let [only] = *candidates {
        return Ok(position.check_move(only)?);
    }
    let legal: Vec<Move> =
        candidates.iter().filter_map(|&mv| position.check_move(mv).ok()).collect();
    let with_text = |&mv: &Move| (mv, write_move(position, mv, notation));
    match legal[..] {
        [] => Ok(position.check_move(candidates[0])?),
        [mv] => Ok(mv),
        _ => Err(Mismatch::Ambiguous(legal.iter().map(with_text).collect())),
    }
}

/// The notations are made for a game's pieces. A move of a free set-up that they cannot tell from
/// all others is written as its two points.
pub fn write_move(position: &Position, mv: Move, notation: Notation) -> Option<String> {
    let text = match notation {
        Notation::Wxf => Some(wxf::write(position, mv)),
        Notation::Chinese => chinese::write(position, mv),
        Notation::Plain | Notation::Algebraic => return None,
    };
    let text = text.filter(|text| position.rule() != Rule::Free || names_only(position, text, mv));
    Some(text.unwrap_or_else(|| mv.to_string()))
}

/// Whether `mv` is the one legal move that the text fits.
fn names_only(position: &Position, text: &str, mv: Move) -> bool {
    let Ok(Written::Named(named, _)) = read_move(text) else { return false };
    let mut candidates = Candidates::new();
    named.candidates(position, &mut candidates).is_ok()
        && candidates.iter().filter_map(|&it| position.check_move(it).ok()).eq([mv])
}
