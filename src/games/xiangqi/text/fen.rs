//! Positions as text.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_till};
use nom::character::complete::{anychar, char, multispace0, multispace1, one_of, u32 as number};
use nom::combinator::{opt, value};
use nom::multi::{many_m_n, many0, separated_list1};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::games::xiangqi::rules::game::Setup;
use crate::games::xiangqi::rules::move_limit::QuietCount;
use crate::games::xiangqi::rules::piece::{BLACK, Piece, RED};
use crate::games::xiangqi::rules::placement::{self, PlacementError};
use crate::games::xiangqi::rules::position::{Position, Rule};
use crate::games::xiangqi::rules::square::{FILES, RANKS, Square};
use crate::model::{Cells, Quoted, Side, token};

#[cfg(test)]
pub const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    #[error("{fen}: a FEN has 10 ranks joined by \"/\", and this has {found}")]
    Ranks { fen: Quoted, found: usize },
    #[error(
        "{letter} in rank {rank}: expected a letter of KABNRCP (or H, E) or a count from 1 to 9"
    )]
    Letter { letter: Quoted, rank: usize },
    #[error("rank {rank}, {text}, has {found} points: expected 9")]
    Width { text: Quoted, rank: usize, found: usize },
    #[error("{0} after the ranks: expected w, r or b, then optional fields as in \"w - - 0 1\"")]
    Fields(Quoted),
    #[error(transparent)]
    Placement(#[from] PlacementError),
}

pub fn read(text: &str, rule: Rule) -> Result<Setup, FenError> {
    let setup = read_unchecked(text, rule)?;
    placement::validate(&setup.position)?;
    Ok(setup)
}

/// The pieces need not be a legal position.
pub fn read_unchecked(text: &str, rule: Rule) -> Result<Setup, FenError> {
    let (rest, ranks) = ranks(text).unwrap_or_default();
    if ranks.len() != RANKS {
        return Err(FenError::Ranks { fen: Quoted::new(text.trim()), found: ranks.len() });
    }
    let (turn, counters) =
        token::whole(fields, rest).ok_or_else(|| FenError::Fields(Quoted::new(rest.trim())))?;
    let mut position = Position::empty(turn.unwrap_or(RED), rule);
    for (text, rank) in ranks.into_iter().zip((0..RANKS).rev()) {
        place_rank(&mut position, text, rank)?;
    }
    let counter = |index: usize| counters.get(index).copied().map_or(0, u64::from);
    Ok(Setup { position, quiet: QuietCount::new(counter(0)), move_number: counter(1).max(1) })
}

/// With all six fields.
pub fn write(Setup { position, quiet, move_number }: &Setup) -> String {
    let board = write_board(&position.cells(), position.turn());
    format!("{board} - - {} {move_number}", quiet.plies())
}

/// The first two fields, which are a FEN by themselves. The pieces need not be a legal position.
pub fn write_board(cells: &Cells<Option<Piece>>, turn: Side) -> String {
    let turn = if turn == RED { 'w' } else { 'b' };
    format!("{} {turn}", cells.run_lengths(Piece::letter_or_dot))
}

fn ranks(input: &str) -> IResult<&str, Vec<&str>> {
    let rank = take_till(|c: char| c == '/' || c == '[' || c.is_whitespace());
    // Fairy-Stockfish's GUIs may add the pieces in hand, of which Xiangqi has none.
    delimited(multispace0, separated_list1(char('/'), rank), opt(tag("[]"))).parse(input)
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
    let dot = char('.').map(|_| Run::Empty(1));
    many0(alt((empty, dot, anychar.map_opt(Piece::from_letter).map(Run::Piece)))).parse(input)
}

fn place_rank(position: &mut Position, text: &str, rank: usize) -> Result<(), FenError> {
    let (rest, runs) = runs(text).unwrap_or((text, Vec::new()));
    if let Some(stray) = rest.chars().next() {
        return Err(FenError::Letter { letter: Quoted::new(&stray.to_string()), rank });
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
    if file == FILES {
        Ok(())
    } else {
        Err(FenError::Width { text: Quoted::new(text), rank, found: file })
    }
}
