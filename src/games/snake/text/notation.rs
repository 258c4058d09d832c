//! Moves as people write them: `u`, `down`, `uurrd`.

use nom::character::complete::anychar;
use nom::combinator::map_opt;
use nom::multi::fold_many1;
use nom::{IResult, Parser};

use crate::games::snake::rules::grid::Direction;
use crate::model::token;

pub fn letter(input: &str) -> IResult<&str, Direction> {
    map_opt(anychar, Direction::from_letter).parse(input)
}

/// Adds the steps of one word; `None` if it is no move.
pub fn read_word(word: &str, steps: &mut Vec<Option<Direction>>) -> Option<()> {
    let named = Direction::ALL.into_iter().find(|way| way.name().eq_ignore_ascii_case(word));
    if named.is_some() {
        steps.push(named);
        return Some(());
    }
    token::whole(fold_many1(letter, || (), |(), way| steps.push(Some(way))), word)
}
