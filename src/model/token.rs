//! nom parsers for the small tokens that several grammars share.

use nom::character::complete::{char, digit1, one_of};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

/// Runs `parser` on a whole token: `8x` is not a number with something after it.
pub fn whole<'a, T>(
    parser: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
    token: &'a str,
) -> Option<T> {
    all_consuming(parser).parse(token).ok().map(|(_, value)| value)
}

/// A whole number with an optional sign. One too large saturates, so that it is refused for its
/// range and not for its spelling.
pub fn integer(input: &str) -> IResult<&str, i128> {
    let (rest, (sign, digits)) = (opt(one_of("+-")), digit1).parse(input)?;
    let size = digits.parse::<u64>().map_or(i128::MAX, i128::from);
    Ok((rest, if sign == Some('-') { -size } else { size }))
}

/// `row,col`.
pub fn cell(input: &str) -> IResult<&str, (i128, i128)> {
    separated_pair(integer, char(','), integer).parse(input)
}

/// `WxH`, or `N` for a square.
pub fn size(input: &str) -> IResult<&str, (i128, i128)> {
    (integer, opt(preceded(one_of("xX×*"), integer)))
        .map(|(width, height)| (width, height.unwrap_or(width)))
        .parse(input)
}
