//! The Gomoku and Renju records of PlayOK, once Kurnik: PGN's tags, then a numbered pair of words for
//! each round. A word is a point, a choice of colour, or `--` while the other player goes on. The
//! two columns and the tags stay with the players, whichever colours they come to have.

use std::ops::Range;

use nom::Parser;
use nom::bytes::complete::tag;
use nom::character::complete::{alpha1, char, digit1, one_of, usize as number};
use nom::combinator::{opt, rest};
use nom::sequence::preceded;

use super::name::FormatName;
use crate::games::Gomoku;
use crate::games::gomoku::{Config, Rule};
use crate::model::{NodeId, Side, Size, token};
use crate::records::error::{Bracket, Wanted};
use crate::records::tags::{self, RESULT, Tags, Verdict};
use crate::records::text::{self, digits, gap, is_space, line_starts, spaces, split_line};
use crate::records::transcript::{ParseError, Transcript};

const GAME_TYPE: &str = "GameType";
const USUAL_SIZE: usize = 15;
const WAIT: &str = "--";
/// In Renju, Black then offers two fifth moves, and White picks one.
const STONES_BEFORE_OFFERS: usize = 4;
const OFFERS: usize = 2;

/// The board's size, if a `GameType` is one of those for five in a row, such as `61,15`.
fn board_size(game_type: &str) -> Option<usize> {
    let kind = (char('6'), one_of("0123456789"), char(','));
    token::whole((preceded(kind, number), rest), game_type).map(|(size, _)| size)
}

/// Whether the tags that start here are those of such a game. The oldest have no `GameType`, but
/// no other game starts with a stone and a wait.
pub fn opens(from_line: &str) -> bool {
    let mut rest = from_line;
    while let Ok((after, (name, value))) = tags::pair(rest) {
        if name.eq_ignore_ascii_case(GAME_TYPE) {
            return board_size(&value).is_some();
        }
        rest = after.trim_start_matches(is_space);
    }
    (tag("1."), gap, alpha1, digit1, spaces, tag(WAIT)).parse(rest).is_ok()
}

/// A game starts at each tag that follows moves, and where the first tag comes again.
pub fn split(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut first_tag = None;
    let starts = line_starts(text).filter(move |from| {
        let name = tags::opening(from).ok().map(|(_, name)| name);
        let is_start = name.is_some() && (first_tag.is_none() || first_tag == name);
        if is_start || name.is_none() {
            first_tag = name;
        }
        is_start
    });
    text::spans(text, starts)
}

pub fn read(text: &str) -> Transcript<'_, Gomoku> {
    // Six in a row do not win there.
    let config = Config { rule: Rule::Standard, ..Config::default() };
    let mut game = Transcript::<Gomoku>::new(text, FormatName::PlayOk, config);
    let mut rest = text;
    while rest.starts_with('[') {
        if let Ok((after, (name, value))) = tags::pair(rest) {
            game.tags.add(name, &value);
            rest = after;
        } else {
            game.fail(ParseError::unclosed(rest, Bracket::Tag));
            rest = split_line(rest).1;
        }
        rest = rest.trim_start_matches(is_space);
    }
    let size = game.tags.take(GAME_TYPE).and_then(|it| board_size(&it));
    game.config.size = Size::square(size.unwrap_or(USUAL_SIZE));

    let turns = take_turns(rest, &mut game);
    let is_renju = turns.get(1) == Some(&WAIT);
    if is_renju {
        game.set_rule(Rule::Renju);
    }
    let mut stones = Vec::new();
    let mut has_swapped = false;
    let mut offers = Vec::new();
    for (index, &word) in turns.iter().enumerate().filter(|&(_, &word)| word != WAIT) {
        let colour = if let Some(chosen) = chosen_colour(word) {
            chosen
        } else if is_renju && stones.len() == STONES_BEFORE_OFFERS && offers.len() < OFFERS {
            offers.push(word);
            continue;
        } else {
            stones.push(word);
            // Up to Swap2's fifth stone, a player may place either colour.
            if stones.len() <= STONES_BEFORE_OFFERS + 1 {
                continue;
            }
            Side::BOTH[(stones.len() - 1) % 2]
        };
        has_swapped = colour.index() != index % 2;
    }
    if let Some(fifth) = stones.get(STONES_BEFORE_OFFERS).filter(|_| is_renju) {
        if !offers.contains(fifth) {
            game.fail(ParseError::unexpected(fifth, Wanted::OfferedPoint));
            stones.truncate(STONES_BEFORE_OFFERS);
        }
        offers.retain(|offer| Some(offer) != stones.get(STONES_BEFORE_OFFERS));
    }
    game.tags.add("OtherFifthMoves", &offers.join(" "));
    if has_swapped {
        game.tags = with_colours_swapped(&game.tags);
    }
    let mut last = NodeId::ROOT;
    for stone in stones {
        last = game.add(last, stone);
    }
    game
}

/// The words of the two columns, in turn.
fn take_turns<'a>(movetext: &'a str, game: &mut Transcript<'a, Gomoku>) -> Vec<&'a str> {
    let mut turns = Vec::new();
    let mut words = movetext.split(is_space);
    for word in words.by_ref() {
        let verdict = Verdict::read(word);
        if verdict.is_some() || word == "*" {
            if let Some(verdict) = verdict.filter(|_| game.tags.verdict().is_none()) {
                game.tags.set(RESULT, verdict.text());
            }
            break;
        }
        let turn = opt((digits, char('.'))).parse(word).map_or(word, |(turn, _)| turn);
        if !turn.is_empty() {
            turns.push(turn);
        }
    }
    game.has_leftovers = words.any(|word| word.contains(char::is_alphanumeric));
    turns
}

fn chosen_colour(word: &str) -> Option<Side> {
    if word.eq_ignore_ascii_case("black") {
        Some(Side::First)
    } else if word.eq_ignore_ascii_case("white") {
        Some(Side::Second)
    } else {
        None
    }
}

fn with_colours_swapped(tags: &Tags) -> Tags {
    let mut swapped = Tags::default();
    for (name, value) in tags.iter() {
        if let Some(detail) = name.strip_prefix("Black") {
            swapped.add(&format!("White{detail}"), value);
        } else if let Some(detail) = name.strip_prefix("White") {
            swapped.add(&format!("Black{detail}"), value);
        } else {
            swapped.add(name, value);
        }
    }
    if let Some(Verdict::Win(winner)) = tags.verdict() {
        swapped.set(RESULT, Verdict::Win(!winner).text());
    }
    swapped
}
