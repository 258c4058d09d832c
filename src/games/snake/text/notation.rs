//! Moves as people write them: `u`, `down`, `uurrd`.

use nom::character::complete::anychar;
use nom::combinator::map_opt;
use nom::multi::fold_many1;
use nom::{IResult, Parser};

use crate::game::{ErrorCode, Fault, Quoted, token};
use crate::games::snake::rules::grid::Direction;

#[derive(Debug, thiserror::Error)]
#[error("{0} is not a move: expected u, d, l, r, up, down, left, right or a run such as \"uurrd\"")]
pub struct NotAMove(Quoted);

impl Fault for NotAMove {
    fn code(&self) -> ErrorCode {
        ErrorCode::Syntax
    }
}

pub fn letter(input: &str) -> IResult<&str, Direction> {
    map_opt(anychar, Direction::from_letter).parse(input)
}

/// Adds the steps of one word.
pub fn read_word(word: &str, steps: &mut Vec<Option<Direction>>) -> Result<(), NotAMove> {
    if let Some(way) = Direction::ALL.into_iter().find(|way| way.name().eq_ignore_ascii_case(word))
    {
        steps.push(Some(way));
        return Ok(());
    }
    let before = steps.len();
    let run = fold_many1(letter, || (), |(), way| steps.push(Some(way)));
    token::whole(run, word).ok_or_else(|| {
        steps.truncate(before);
        NotAMove(Quoted::new(word))
    })
}
