//! Positions as text, and the checks that a position could arise.

use std::fmt::{self, Write};

use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till};
use nom::character::complete::{anychar, char, multispace0, multispace1, one_of, u32 as number};
use nom::combinator::{opt, value};
use nom::multi::{many_m_n, many0, separated_list1};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use crate::game::{ErrorCode, Fault, Quoted, Side, token};
use crate::games::xiangqi::rules::piece::{BLACK, Kind, Piece, RED, side_name};
use crate::games::xiangqi::rules::position::{Position, Rule};
use crate::games::xiangqi::rules::square::{FILES, RANKS, Square};

pub const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    #[error("{0}: a FEN has 10 ranks joined by \"/\", and this has {1}")]
    Ranks(Quoted, usize),
    #[error("{0} in rank {1}: expected a letter of KABNRCP (or H, E) or a count from 1 to 9")]
    Letter(Quoted, usize),
    #[error("rank {1}, {0}, has {2} points: expected 9")]
    Width(Quoted, usize, usize),
    #[error("{0} after the ranks: expected w, r or b, then optional fields as in \"w - - 0 1\"")]
    Fields(Quoted),
    #[error("{0} has no general: each side needs one")]
    NoGeneral(&'static str),
    #[error("{} has {} {}s: at most {} can be", side_name(.0.side), .1, .0.kind.name(), .0.kind.complement())]
    TooMany(Piece, usize),
    #[error("{0} can never reach {1}")]
    Unreachable(Piece, Square),
    #[error("the generals face each other on an open file: a piece must stand between them")]
    FacingGenerals,
    #[error("{0} is in check but not to move: the general could be taken")]
    IdleSideInCheck(&'static str),
}

impl Fault for FenError {
    fn code(&self) -> ErrorCode {
        ErrorCode::BadPosition
    }
}

/// All that a FEN holds. It displays with six fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fen {
    pub position: Position,
    /// Plies since the last capture.
    pub quiet_plies: u64,
    pub move_number: u64,
}

impl Fen {
    pub fn read(text: &str, rule: Rule) -> Result<Self, FenError> {
        let (rest, ranks) = ranks(text).unwrap_or_default();
        if ranks.len() != RANKS {
            return Err(FenError::Ranks(Quoted::new(text.trim()), ranks.len()));
        }
        let (turn, counters) =
            token::whole(fields, rest).ok_or_else(|| FenError::Fields(Quoted::new(rest.trim())))?;
        let mut position = Position::empty(turn.unwrap_or(RED), rule);
        for (text, rank) in ranks.into_iter().zip((0..RANKS).rev()) {
            place_rank(&mut position, text, rank)?;
        }
        validate(&position)?;
        let counter = |index: usize| counters.get(index).copied().map_or(0, u64::from);
        Ok(Self { position, quiet_plies: counter(0), move_number: counter(1).max(1) })
    }
}

fn ranks(input: &str) -> IResult<&str, Vec<&str>> {
    let rank = take_till(|c: char| c == '/' || c.is_whitespace());
    preceded(multispace0, separated_list1(char('/'), rank)).parse(input)
}

/// The side to move and the counters. Clients leave out the dashes, or any trailing fields.
fn fields(input: &str) -> IResult<&str, (Option<Side>, Vec<u32>)> {
    let red = value(RED, alt((tag_no_case("w"), tag_no_case("r"))));
    let turn = preceded(multispace1, alt((red, value(BLACK, tag_no_case("b")))));
    let dashes = many_m_n(0, 2, (multispace1, char('-')));
    let counters = many_m_n(0, 2, preceded(multispace1, number));
    (terminated(opt(turn), dashes), terminated(counters, multispace0)).parse(input)
}

enum Run {
    Empty(usize),
    Piece(Piece),
}

fn runs(input: &str) -> IResult<&str, Vec<Run>> {
    let empty = one_of("123456789").map(|digit| Run::Empty(digit as usize - '0' as usize));
    many0(alt((empty, anychar.map_opt(Piece::from_letter).map(Run::Piece)))).parse(input)
}

fn place_rank(position: &mut Position, text: &str, rank: usize) -> Result<(), FenError> {
    let (rest, runs) = runs(text).unwrap_or((text, Vec::new()));
    if let Some(stray) = rest.chars().next() {
        return Err(FenError::Letter(Quoted::new(&stray.to_string()), rank));
    }
    let mut file = 0;
    for run in runs {
        match run {
            Run::Empty(points) => file += points,
            Run::Piece(piece) => {
                if file < FILES {
                    position.put(Square::new(file, rank), piece);
                }
                file += 1;
            }
        }
    }
    if file == FILES { Ok(()) } else { Err(FenError::Width(Quoted::new(text), rank, file)) }
}

/// Whether `piece` can ever stand on `square`.
pub const fn can_reach(piece: Piece, square: Square) -> bool {
    let seen = square.seen_by(piece.side);
    let (file, rank) = (seen.file(), seen.rank());
    match piece.kind {
        Kind::Soldier => rank >= 5 || rank >= 3 && file % 2 == 0,
        Kind::Advisor => matches!((file, rank), (3 | 5, 0 | 2) | (4, 1)),
        Kind::Elephant => matches!((file, rank), (2 | 6, 0 | 4) | (0 | 4 | 8, 2)),
        Kind::General => square.is_in_palace(piece.side),
        Kind::Horse | Kind::Cannon | Kind::Chariot => true,
    }
}

fn validate(position: &Position) -> Result<(), FenError> {
    let (mover, idle) = (position.turn(), !position.turn());
    // A casual game ends with the loser to move and without a general, perhaps after a flight.
    let is_finished = position.rule() == Rule::Capture && !position.has_general(mover);
    for side in Side::BOTH {
        if !(position.has_general(side) || is_finished && side == mover) {
            return Err(FenError::NoGeneral(side_name(side)));
        }
        for kind in Kind::ALL {
            let count = position.pieces(side, kind).len();
            if count > kind.complement() {
                return Err(FenError::TooMany(Piece { side, kind }, count));
            }
        }
    }
    for (square, piece) in position.placed() {
        let has_flown = is_finished && piece.kind == Kind::General && square.is_in_palace(mover);
        if !can_reach(piece, square) && !has_flown {
            return Err(FenError::Unreachable(piece, square));
        }
    }
    match position.rule() {
        Rule::Standard if position.flying_general().is_some() => Err(FenError::FacingGenerals),
        Rule::Standard if !position.checkers(idle).is_empty() => {
            Err(FenError::IdleSideInCheck(side_name(idle)))
        }
        _ => Ok(()),
    }
}

/// The ranks from Black's side down, joined by `/`, with `.` for an empty point.
pub fn cells(position: &Position) -> String {
    let mut text = String::with_capacity(Square::COUNT + RANKS);
    for rank in (0..RANKS).rev() {
        let pieces = (0..FILES).map(|file| position.piece_at(Square::new(file, rank)));
        text.extend(pieces.map(|piece| piece.map_or('.', Piece::letter)));
        text.extend((rank > 0).then_some('/'));
    }
    text
}

impl fmt::Display for Fen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for run in cells(&self.position).as_bytes().chunk_by(|&a, &b| a == b'.' && b == b'.') {
            f.write_char(char::from(if run[0] == b'.' { b'0' + run.len() as u8 } else { run[0] }))?;
        }
        let turn = if self.position.turn() == RED { 'w' } else { 'b' };
        write!(f, " {turn} - - {} {}", self.quiet_plies, self.move_number)
    }
}
