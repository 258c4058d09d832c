//! Reading SGF, without recursion. The main line is all that comes before a tree's first `)`.

use std::fmt::Write;

use compact_str::{CompactString, format_compact};
use nom::branch::alt;
use nom::bytes::complete::is_not;
use nom::character::complete::{alpha1, anychar, char, one_of, u8 as number};
use nom::combinator::{consumed, iterator, opt, recognize};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::{ENDINGS, OTHER_TAGS, PROPERTIES, WIN};
use crate::game::{Quoted, Side, token};
use crate::record::reading::MOST_DEPTH;
use crate::record::tags::{self, RESULT, TERMINATION};
use crate::record::text::{is_space, spaces, split_line};
use crate::record::{Flaw, Problem, Record, Shelf, Verdict};

const USUAL_SIDE: u8 = 15;
const LONGEST_SIDE: u8 = 26;

enum Token<'a> {
    /// `(`, `)` or `;`.
    Mark(char),
    Property(Property<'a>),
}

struct Property<'a> {
    text: &'a str,
    name: &'a str,
    /// With their brackets.
    values: &'a str,
}

fn value(input: &str) -> IResult<&str, &str> {
    let piece = alt((is_not("]\\"), recognize((char('\\'), anychar))));
    delimited((spaces, char('[')), recognize(many0_count(piece)), char(']')).parse(input)
}

fn token(input: &str) -> IResult<&str, Token<'_>> {
    let property = consumed((alpha1, recognize(many1_count(value))))
        .map(|(text, (name, values))| Token::Property(Property { text, name, values }));
    alt((one_of("();").map(Token::Mark), property)).parse(input)
}

/// `(;` and a property or another mark, which a smiley in a title does not have.
fn is_tree(input: &str) -> bool {
    let next = alt((one_of("();"), preceded((alpha1, spaces), char('['))));
    (char('('), spaces, char(';'), spaces, next).parse(input).is_ok()
}

pub fn opens(from_line: &str) -> bool {
    let is_root =
        |at: usize| ["(;GM[", "(;FF["].iter().any(|root| from_line[at..].starts_with(root));
    is_tree(from_line) || split_line(from_line).0.match_indices('(').any(|(at, _)| is_root(at))
}

pub fn read<'a>(text: &'a str, shelf: &mut Shelf<Record<'a>, Flaw<'a>>) -> Result<(), Flaw<'a>> {
    let mut rest = text;
    while let Some(tree) = rest.match_indices('(').map(|(at, _)| &rest[at..]).find(|t| is_tree(t)) {
        let mut game = Game::new(tree);
        rest = game.walk(tree)?;
        shelf.add(|| game.finish());
    }
    Ok(())
}

/// The row and column of `hi`.
fn point(value: &str) -> Option<(u8, u8)> {
    let index =
        |letter: u8| letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a');
    let &[col, row] = value.trim().as_bytes() else { return None };
    index(row).zip(index(col))
}

fn spell(property: &str) -> CompactString {
    let value = property.split(['[', ']']).nth(1).unwrap_or_default();
    point(value).map_or_else(|| value.into(), |(row, col)| format_compact!("{row},{col}"))
}

fn unescape(value: &str) -> String {
    let mut letters = value.chars();
    let mut text = String::new();
    while let Some(letter) = letters.next() {
        // An escaped line end only wraps the line.
        text.extend(if letter == '\\' {
            letters.next().filter(|&c| c != '\n')
        } else {
            Some(letter)
        });
    }
    text
}

struct Game<'a> {
    record: Record<'a>,
    flaw: Option<Flaw<'a>>,
    size: (u8, u8),
    /// The stones that are set up: for each side and row, a bit for each column.
    stones: [[u32; LONGEST_SIDE as usize]; 2],
    setup: Option<&'a str>,
    opener: Option<Side>,
    /// A pass, which only more passes may follow.
    pass: Option<&'a str>,
}

impl<'a> Game<'a> {
    fn new(at: &'a str) -> Self {
        Self {
            record: Record { spell, ..Record::new(at, "sgf", "gomoku") },
            flaw: None,
            size: (USUAL_SIDE, USUAL_SIDE),
            stones: Default::default(),
            setup: None,
            opener: None,
            pass: None,
        }
    }

    /// Takes in one tree, and returns what follows it.
    fn walk(&mut self, mut rest: &'a str) -> Result<&'a str, Flaw<'a>> {
        let (mut depth, mut is_main_line) = (0, true);
        loop {
            let Ok((after, token)) = token(rest) else { return Ok(self.break_off(rest)) };
            match token {
                Token::Mark('(') if depth > MOST_DEPTH => {
                    return Err(Flaw { at: rest, problem: Problem::TooDeep });
                }
                Token::Mark('(') => depth += 1,
                Token::Mark(')') if depth == 1 => return Ok(after),
                Token::Mark(')') => (depth, is_main_line) = (depth - 1, false),
                Token::Mark(_) => {}
                Token::Property(_) if !is_main_line => self.record.skip("variations"),
                Token::Property(property) => {
                    let flaw = self.take(&property).err();
                    self.flaw = self.flaw.take().or(flaw);
                }
            }
            rest = after.trim_start_matches(is_space);
        }
    }

    /// Notes why there is no token here, and returns where another game may yet start.
    fn break_off(&mut self, rest: &'a str) -> &'a str {
        let is_value = (opt(alpha1), spaces, char('[')).parse(rest).is_ok();
        self.flaw.get_or_insert(match rest {
            "" => Flaw { at: self.record.at, problem: Problem::Unclosed("game") },
            _ if is_value => Flaw { at: rest, problem: Problem::Unclosed("value") },
            _ => Flaw::unexpected(rest, "a property, such as B[hh]"),
        });
        if is_value { &rest[rest.len()..] } else { rest }
    }

    fn take(&mut self, property: &Property<'a>) -> Result<(), Flaw<'a>> {
        // Old files spell names out, as in `AddBlack`.
        let mut name: CompactString = property.name.matches(char::is_uppercase).collect();
        if name.is_empty() {
            name = property.name.to_ascii_uppercase().into();
        }
        let first = value(property.values).map_or("", |(_, first)| first.trim());
        let is_before_moves = self.record.moves.is_empty();
        match name.as_str() {
            "B" => self.play(Side::First, property.text, first)?,
            "W" => self.play(Side::Second, property.text, first)?,
            "AB" | "AW" | "AE" if !is_before_moves => {
                return Err(Flaw::unexpected(
                    property.text,
                    "stones to be set up before the moves",
                ));
            }
            "AB" => self.set_up(Some(Side::First), property)?,
            "AW" => self.set_up(Some(Side::Second), property)?,
            "AE" => self.set_up(None, property)?,
            "PL" if is_before_moves => {
                let is_white = first.starts_with(['W', 'w', '2']);
                self.opener = Some(if is_white { Side::Second } else { Side::First });
            }
            "GM" if first != "4" => {
                let problem = Problem::OtherGame(Quoted::new(property.text), "GM[4], Gomoku");
                return Err(Flaw { at: property.text, problem });
            }
            "SZ" => {
                self.size = read_size(first).ok_or_else(|| {
                    Flaw::unexpected(property.text, "a size up to 26, as in SZ[15] or SZ[20:15]")
                })?
            }
            "RU" => self.record.set_gomoku_rule(first),
            WIN => self.record.set("win", first),
            "RE" => self.take_result(&unescape(first)),
            "C" | "N" if !first.is_empty() => self.record.skip("comments"),
            OTHER_TAGS => self.take_other_tags(property.values),
            name => {
                if let Some((_, tag)) = PROPERTIES.iter().find(|known| known.0 == name) {
                    self.record.tags.add(tag, &unescape(first));
                }
            }
        }
        Ok(())
    }

    fn play(&mut self, side: Side, text: &'a str, value: &str) -> Result<(), Flaw<'a>> {
        if value.is_empty() || value == "tt" && self.size.0.max(self.size.1) < 20 {
            self.pass.get_or_insert(text);
            self.record.skip("passes");
            return Ok(());
        }
        if let Some(pass) = self.pass {
            return Err(Flaw::unexpected(pass, "a point: a player cannot pass"));
        }
        if self.record.moves.is_empty() {
            self.opener = Some(side);
        }
        if (self.opener == Some(side)) != self.record.moves.len().is_multiple_of(2) {
            let expected = ["a move of White's", "a move of Black's"][side.index()];
            return Err(Flaw::unexpected(text, expected));
        }
        self.record.moves.push(text);
        Ok(())
    }

    /// Gives each point, or each rectangle `aa:cc`, to `owner`.
    fn set_up(&mut self, owner: Option<Side>, property: &Property<'a>) -> Result<(), Flaw<'a>> {
        for area in iterator(property.values, value).filter(|area| !area.is_empty()) {
            let (first, last) = area.split_once(':').unwrap_or((area, area));
            let corners = point(first).zip(point(last)).filter(|(a, b)| a.0 <= b.0 && a.1 <= b.1);
            let ((top, left), (bottom, right)) =
                corners.ok_or_else(|| Flaw::unexpected(area, "a point, such as hh"))?;
            let columns = (2 << right) - (1 << left);
            for (side, rows) in Side::BOTH.into_iter().zip(&mut self.stones) {
                for row in &mut rows[top.into()..=bottom.into()] {
                    *row = if owner == Some(side) { *row | columns } else { *row & !columns };
                }
            }
            self.setup = Some(property.text);
        }
        Ok(())
    }

    fn take_result(&mut self, result: &str) {
        let upper = result.to_ascii_uppercase();
        let (verdict, ending) = match upper.split_once('+') {
            Some(("B", ending)) => (Some(Verdict::Win(Side::First)), ending),
            Some(("W", ending)) => (Some(Verdict::Win(Side::Second)), ending),
            _ if ["0", "D", "DRAW"].contains(&&*upper) => (Some(Verdict::Draw), ""),
            _ => (None, ""),
        };
        if let Some(verdict) = verdict {
            self.record.tags.add(RESULT, verdict.text());
        }
        if let Some((_, termination)) = ENDINGS.iter().find(|known| ending.starts_with(known.0)) {
            self.record.tags.add(TERMINATION, termination);
        }
    }

    fn take_other_tags(&mut self, values: &str) {
        for pair in iterator(values, value) {
            if let Ok((value, (name, _))) = (tags::name, char(':')).parse(pair) {
                self.record.tags.add(name, &unescape(value));
            }
        }
    }

    fn finish(mut self) -> Result<Record<'a>, Flaw<'a>> {
        if let Some(flaw) = self.flaw {
            return Err(flaw);
        }
        self.record.set("size", format!("{}x{}", self.size.0, self.size.1));
        if self.setup.is_some() || self.opener == Some(Side::Second) {
            let at = self.setup.unwrap_or(self.record.at);
            let fen = self.fen().ok_or_else(|| Flaw::unexpected(at, "stones on the board"))?;
            self.record.start = Some((at, fen));
        }
        Ok(self.record)
    }

    /// `None` if a stone is off the board.
    fn fen(&self) -> Option<String> {
        let (width, height) = (self.size.0, usize::from(self.size.1));
        let [black, white] = self.stones.map(|rows| rows.map(u32::count_ones).iter().sum::<u32>());
        let mut fen = String::new();
        for (crosses, noughts) in self.stones[0].iter().zip(&self.stones[1]).take(height) {
            fen.extend((0..width).map(|col| match (crosses >> col & 1, noughts >> col & 1) {
                (1, _) => 'x',
                (_, 1) => 'o',
                _ => '.',
            }));
            fen.push('/');
        }
        fen.pop();
        let is_whole = fen.matches(['x', 'o']).count() as u32 == black + white;
        let by_count = if black > white { Side::Second } else { Side::First };
        let _ = write!(fen, " {}", ['x', 'o'][self.opener.unwrap_or(by_count).index()]);
        is_whole.then_some(fen)
    }
}

fn read_size(text: &str) -> Option<(u8, u8)> {
    let (width, height) = token::whole((number, opt(preceded(one_of(":x"), number))), text)?;
    Some((width, height.unwrap_or(width))).filter(|&(w, h)| w.max(h) <= LONGEST_SIDE)
}
