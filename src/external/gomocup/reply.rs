//! What a brain says, and the moves that it stands for.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{char, space0, space1};
use nom::combinator::{eof, rest, value};
use nom::multi::separated_list1;
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use crate::external::fault::Fault;
use crate::games::Gomoku;
use crate::games::gomoku::text::notation::Written;
use crate::games::gomoku::{Move, Point};
use crate::model::{Game, Quoted, Side, token};

/// The stones that the opener places in Swap2.
pub const FIRST_STONES: usize = 3;

#[derive(Clone)]
pub enum Reply {
    Ok,
    About,
    Error,
    Unknown,
    /// Each is `x,y`. `SWAP` has none.
    Points(Vec<(i128, i128)>),
}

impl Reply {
    /// `None` for a line that is no reply, such as a `MESSAGE`.
    pub fn parse(line: &str) -> Option<Self> {
        token::whole(reply, line)
    }
}

fn reply(input: &str) -> IResult<&str, Reply> {
    let text = || alt((eof, preceded(space1, rest)));
    let point = separated_pair(token::integer, (space0, char(','), space0), token::integer);
    alt((
        value(Reply::Ok, tag_no_case("ok")),
        value(Reply::About, (tag("name="), rest)),
        value(Reply::Error, (tag_no_case("error"), text())),
        value(Reply::Unknown, (tag_no_case("unknown"), text())),
        value(Reply::Points(Vec::new()), tag_no_case("swap")),
        separated_list1(space1, point).map(Reply::Points),
    ))
    .parse(input)
}

/// The moves that the points of `line` come to.
///
/// In Swap2, `SWAP` always means "I take Black", and one point "I take White, and play here". So
/// for the opener, who has Black until the last choice, it is the point that swaps.
pub fn moves(points: &[(i128, i128)], game: &Gomoku, line: &str) -> Result<Vec<Written>, Fault> {
    let no_move = || Fault::NoMove(Quoted::new(line));
    let take = |side| if game.side(game.to_act()) == side { Move::Stay } else { Move::Swap };
    let mut moves = match (game.board.stone_count(), points.len()) {
        _ if game.stage.is_over() => Vec::new(),
        (0, FIRST_STONES) => Vec::new(),
        (1.., 0) => vec![take(Side::First).into()],
        (1.., 1) => vec![take(Side::Second).into()],
        (FIRST_STONES, 2) => vec![Move::Extend.into()],
        _ => return Err(no_move()),
    };
    for &point in points {
        moves.push(stone(point).ok_or_else(no_move)?);
    }
    Ok(moves)
}

/// `None` for a point that lies on no board.
pub fn stone((x, y): (i128, i128)) -> Option<Written> {
    Some(Move::Stone(Point::at(y.try_into().ok()?, x.try_into().ok()?)?).into())
}
