//! The algebraic moves that XBoard writes: `Che2`, `Rxb0+`. Some of its forms look like ICCS, so the
//! PGN reader spells them out: a soldier's `de4` as `Pde4`, its step forward `e4` as `P^e4`, and
//! `C2e2`, from rank 2, as `C?2e2`.

use nom::branch::alt;
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{opt, success, value};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::mismatch::{Candidates, Mismatch};
use crate::games::xiangqi::rules::illegal::Reason;
use crate::games::xiangqi::rules::piece::{Kind, Piece};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{Move, Square};

/// A kind of piece, as much of its point as was written, and where it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    kind: Kind,
    file: Option<usize>,
    rank: Option<usize>,
    to: Square,
    /// Whether a step forward is meant, if there is one.
    is_push: bool,
}

fn file(input: &str) -> IResult<&str, usize> {
    one_of("abcdefghi").map(|file| file as usize - 'a' as usize).parse(input)
}

fn rank(input: &str) -> IResult<&str, usize> {
    one_of("0123456789").map(|rank| rank as usize - '0' as usize).parse(input)
}

pub fn read(input: &str) -> IResult<&str, Arrival> {
    let piece = satisfy(|letter| letter.is_ascii_uppercase()).map_opt(Piece::from_letter);
    let to = || preceded(opt(one_of("x-")), (file, rank)).map(|(f, r)| Square::new(f, r));
    let from_file = alt((value(None, char('?')), opt(file)));
    let points = alt(((from_file, opt(rank), to()), (success(None), success(None), to())));
    terminated((piece, opt(char('^')), points), opt(one_of("+#")))
        .map(|(piece, push, (file, rank, to))| Arrival {
            kind: piece.kind,
            file,
            rank,
            to,
            is_push: push.is_some(),
        })
        .parse(input)
}

impl Arrival {
    /// Gives `moves` the one or more that the text fits, legal or not.
    pub fn candidates(&self, position: &Position, moves: &mut Candidates) -> Result<(), Mismatch> {
        let piece = Piece { side: position.turn(), kind: self.kind };
        let is_meant = |from: &Square| {
            self.file.is_none_or(|file| file == from.file())
                && self.rank.is_none_or(|rank| rank == from.rank())
        };
        let has_the_gait = |&mv: &Move| {
            !position.check_move(mv).is_err_and(|illegal| matches!(illegal.reason, Reason::Gait(_)))
        };
        let origins = position.pieces(piece.side, piece.kind).into_iter().filter(is_meant);
        moves.extend(origins.map(|from| Move::new(from, self.to)).filter(has_the_gait));
        let is_forward = |mv: Move| mv.from().file() == mv.to().file();
        if self.is_push && moves.iter().any(|&mv| is_forward(mv) && position.check_move(mv).is_ok())
        {
            moves.retain(|mv| is_forward(*mv));
        }
        if moves.is_empty() { Err(Mismatch::NoSuchMove(piece)) } else { Ok(()) }
    }
}
