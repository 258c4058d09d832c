//! A brain's reply to `SWAP2BOARD`, as the moves that it stands for.

use nom::character::complete::{char, space0, space1};
use nom::multi::separated_list1;
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

use super::dialogue::read_move;
use super::fault::Fault;
use crate::games::Gomoku;
use crate::games::gomoku::Move;
use crate::games::gomoku::text::notation::Written;
use crate::model::{Game, Quoted, Side, printable, token};

/// The stones that the opener places.
pub const FIRST_STONES: usize = 3;

/// `None` for a line that is no reply.
///
/// `SWAP` always means "I take Black", and one point "I take White, and play here". So for the
/// opener, who has Black until the last choice, it is the point that swaps.
pub fn read_reply(line: &str, game: &Gomoku) -> Option<Result<Vec<Written>, Fault>> {
    // A brain that does not know the command would otherwise be waited for until its time is up.
    if line.split_whitespace().next()?.eq_ignore_ascii_case("unknown") {
        return Some(Err(Fault::Refusal(printable(line).into())));
    }
    let is_swap = line.eq_ignore_ascii_case("swap");
    let points = if is_swap { Vec::new() } else { token::whole(points, line)? };
    let take = |side| if game.side(game.to_act()) == side { Move::Stay } else { Move::Swap };
    let decision = match (game.board.stone_count(), points.len()) {
        (0, FIRST_STONES) => None,
        (1.., 0) => Some(take(Side::First)),
        (1.., 1) => Some(take(Side::Second)),
        (FIRST_STONES, 2) => Some(Move::Extend),
        _ => return Some(Err(Fault::NoMove(Quoted::new(line)))),
    };
    let stones = points.into_iter().map(|(x, y)| read_move::<Gomoku>(&format!("{y},{x}")));
    Some(decision.map(|mv| Ok(mv.into())).into_iter().chain(stones).collect())
}

fn points(input: &str) -> IResult<&str, Vec<(i128, i128)>> {
    let point = separated_pair(token::integer, (space0, char(','), space0), token::integer);
    separated_list1(space1, point).parse(input)
}
