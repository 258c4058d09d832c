//! A position of Gomoku, alone or as an engine is given it: `position fen … moves h8`.

use std::ops::Range;

use nom::bytes::complete::{tag_no_case, take_while1};
use nom::character::complete::{one_of, satisfy};
use nom::combinator::{not, opt, verify};
use nom::sequence::{preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use super::list;
use super::name::FormatName;
use crate::games::Gomoku;
use crate::games::gomoku::Config;
use crate::games::gomoku::rules::variant::FIVE;
use crate::games::gomoku::text::fen;
use crate::model::GameText;
use crate::records::text::{self, gap, gap1, is_space, line_starts, sign};
use crate::records::transcript::Transcript;

/// A date or a fraction has fewer.
const MIN_ROWS: usize = 3;

/// The rows and the side to move. What is left starts after any `moves`.
fn position(input: &str) -> IResult<&str, (&str, char)> {
    let label = (tag_no_case("fen"), gap, opt(sign(":")), gap);
    let rows = take_while1(|c: char| c.is_ascii_digit() || "xoXO./".contains(c));
    let rows = verify(rows, |rows: &str| rows.split('/').count() >= MIN_ROWS);
    let turn = terminated(one_of("xoXO"), not(satisfy(|c| !is_space(c))));
    let labels = (opt(text::caption), opt((tag_no_case("position"), gap1)), opt(label));
    let moves = opt((gap1, tag_no_case("moves")));
    preceded(labels, terminated(separated_pair(rows, gap1, turn), moves)).parse(input)
}

pub fn opens(from_line: &str) -> bool {
    position(from_line).is_ok()
}

pub fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    text::spans(text, line_starts(text).filter(|from| opens(from)))
}

pub fn read(text: &str) -> Transcript<'_, Gomoku> {
    let (moves, (rows, turn)) = position(text).unwrap_or((text, ("", 'x')));
    let size = fen::size(rows);
    let config = Config { size, win: FIVE.min(size.width.max(size.height)), ..Config::default() };
    let mut game = Transcript::new(text, FormatName::Fen, config);
    let fen = format!("{rows} {turn}");
    game.start = Some((text, Box::new(move |game: &Gomoku| game.set_up(&fen))));
    list::add_moves(&mut game, moves);
    game
}
