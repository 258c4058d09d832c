//! nom parsers for the words of another protocol's line. Those know no quotes and no comments.

use std::str::FromStr;

use nom::bytes::complete::take_till1;
use nom::combinator::verify;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::model::token;
use crate::model::words::{self, Word};

/// In lower case; empty if there is none.
pub fn first_word(line: &str) -> Word {
    words::word(line).map(|(_, word)| word.to_ascii_lowercase()).unwrap_or_default()
}

pub fn word(input: &str) -> IResult<&str, &str> {
    preceded(words::spaces, take_till1(words::is_space)).parse(input)
}

/// This word, in any letter case.
pub fn keyword(name: &'static str) -> impl Fn(&str) -> IResult<&str, &str> {
    move |input| verify(word, |found: &str| found.eq_ignore_ascii_case(name)).parse(input)
}

/// A word that names a value.
pub fn named<T: FromStr>(input: &str) -> IResult<&str, T> {
    word.map_res(str::parse).parse(input)
}

pub fn integer(input: &str) -> IResult<&str, i128> {
    word.map_opt(|word| token::whole(token::integer, word)).parse(input)
}
