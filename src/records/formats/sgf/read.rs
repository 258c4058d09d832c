//! Reading one SGF tree, without recursion.

use std::mem::take;

use nom::Parser;
use nom::character::complete::{char, one_of, u8 as number};
use nom::combinator::opt;
use nom::sequence::preceded;

use super::properties::{
    DECISION, ENDINGS, MARKS, OF_THE_FILE, OPENING, OTHER_TAGS, PLAYED, PROPERTIES, WIN,
};
use super::syntax::{self, Property, Token, unescape};
use crate::games::Gomoku;
use crate::games::gomoku::{Config, Move, Point, Rule};
use crate::model::{GameKind, Mark, NodeId, Quoted, Side, Size, read_name, read_number, token};
use crate::records::error::{Defect, Skipped, Wanted};
use crate::records::escape;
use crate::records::formats::name::FormatName;
use crate::records::limits::max_nodes;
use crate::records::markup;
use crate::records::tags::{self, RESULT, TERMINATION, Verdict};
use crate::records::transcript::{Claim, ParseError, RecordedMove, Transcript, add_line};

const USUAL_SIDE: u8 = 15;
const LONGEST_SIDE: u8 = 26;
/// What Renju editors write for `GM`: Go's number, from the editors that they grew from, and 5.
const MISTAKEN_GAMES: [&str; 2] = ["1", "5"];
const GO_SIDES: [u8; 3] = [9, 13, 19];

pub fn read(text: &str) -> Result<Transcript<'_, Gomoku>, ParseError<'_>> {
    let mut game = Game::new(text);
    let walked = syntax::walk(text, |token| {
        game.take_token(token);
        game.refusal.is_none()
            && !game.transcript.is_overfull()
            && !game.transcript.tags.is_overfull()
    });
    if let Err(error) = walked {
        game.end_node();
        game.transcript.fail(error);
    }
    game.finish()
}

/// The row and column of `hi`.
fn point(value: &str) -> Option<(u8, u8)> {
    markup::read_point(value).map(|cell| (cell.row as u8, cell.col as u8))
}

fn other_game(claim: &str) -> ParseError<'_> {
    ParseError::new(claim, Defect::OtherGame(Quoted::new(claim), Wanted::SgfGomoku))
}

/// Komi, handicap stones, territory, a win by points, or the name of Go's rules.
fn shows_go(name: &str, value: &str) -> bool {
    const RULES: [&str; 8] =
        ["japanese", "chinese", "korean", "aga", "goe", "ing", "nz", "tromp-taylor"];
    let number = |text: &str| text.parse::<f64>().unwrap_or(0.0);
    match name {
        "KM" | "HA" => number(value) != 0.0,
        "TB" | "TW" => true,
        "RE" => value.split_once('+').is_some_and(|(_, margin)| number(margin).fract() != 0.0),
        "RU" => RULES.iter().any(|rules| rules.eq_ignore_ascii_case(value)),
        _ => false,
    }
}

struct Game<'a> {
    transcript: Transcript<'a, Gomoku>,
    /// An error after which the moves mean nothing.
    refusal: Option<ParseError<'a>>,
    /// The `GM` property, if it is one of the [`MISTAKEN_GAMES`].
    claim: Option<&'a str>,
    /// Whether a property has shown that the game is Go.
    is_go: bool,
    is_sized: bool,
    size: (u8, u8),
    /// The stones that are set up: for each side and row, a bit for each column.
    stones: [[u32; LONGEST_SIDE as usize]; 2],
    setup: Option<&'a str>,
    opener: Option<Side>,
    /// The last move of the line that is being read.
    last: NodeId,
    /// How many moves of that line are decisions, which leave the turn as it is.
    decisions: usize,
    /// Those two where each variation that is open branches off.
    forks: Vec<(NodeId, usize)>,
    /// The main line is all that comes before the first `)`.
    is_main_line: bool,
    /// Whether the variation has no move yet, so that its notes wait for one.
    awaits_move: bool,
    /// The notes of the node that is being read, whose move may come after them.
    comment: String,
    mark: Option<Mark>,
    unknown: Vec<markup::Property>,
}

impl<'a> Game<'a> {
    fn new(at: &'a str) -> Self {
        let config = Config { size: Size::square(USUAL_SIDE.into()), ..Config::default() };
        let transcript = Transcript::new(at, FormatName::Sgf, config);
        Self {
            transcript,
            refusal: None,
            claim: None,
            is_go: false,
            is_sized: false,
            size: (USUAL_SIDE, USUAL_SIDE),
            stones: Default::default(),
            setup: None,
            opener: None,
            last: NodeId::ROOT,
            decisions: 0,
            forks: Vec::new(),
            is_main_line: true,
            awaits_move: false,
            comment: String::new(),
            mark: None,
            unknown: Vec::new(),
        }
    }

    fn take_token(&mut self, token: Token<'a>) {
        match token {
            Token::Open if self.forks.len() > max_nodes(GameKind::Gomoku) => {
                let defect = Defect::TooManyMoves(GameKind::Gomoku);
                self.refusal = Some(ParseError::new(self.transcript.at, defect));
            }
            Token::Open => {
                self.end_node();
                self.awaits_move = !self.forks.is_empty();
                self.forks.push((self.last, self.decisions));
            }
            Token::Close => {
                self.awaits_move = false;
                self.end_node();
                (self.last, self.decisions) = self.forks.pop().unwrap_or((NodeId::ROOT, 0));
                self.is_main_line = false;
            }
            Token::Node => self.end_node(),
            Token::Property(property) => {
                if let Err(error) = self.take_property(&property) {
                    self.refusal.get_or_insert(error);
                }
            }
        }
    }

    fn end_node(&mut self) {
        if self.awaits_move {
            return;
        }
        self.transcript.comment(self.last, &take(&mut self.comment));
        if let Some(mark) = self.mark.take().filter(|_| self.last != NodeId::ROOT) {
            self.transcript.tree.annotate(self.last, |note| note.mark = Some(mark));
        }
        let size = Size { width: self.size.0.into(), height: self.size.1.into() };
        for property in take(&mut self.unknown) {
            markup::keep_property(&mut self.transcript.tree, self.last, property, size);
        }
    }

    fn take_property(&mut self, property: &Property<'a>) -> Result<(), ParseError<'a>> {
        let name = property.name();
        let first = property.values().next().unwrap_or_default();
        let is_at_start = self.is_main_line && self.last == NodeId::ROOT;
        match name.as_str() {
            "B" => self.play(Side::First, property.text, first.trim()),
            "W" => self.play(Side::Second, property.text, first.trim()),
            DECISION => self.decide(first.trim()),
            "C" | "N" if first.trim().is_empty() => {}
            "C" | "N" => add_line(&mut self.comment, &escape::unescape(&unescape(first))),
            "TE" | "BM" | "IT" | "DO" => {
                let mut marks = MARKS.iter().filter(|known| known.0 == name);
                let exact = marks.clone().find(|known| known.1 == first.trim());
                self.mark = exact.or(marks.next()).map(|known| known.2);
            }
            "AB" | "AW" | "AE" if !is_at_start => {
                self.break_off(ParseError::unexpected(property.text, Wanted::SetupBeforeMoves));
            }
            "AB" => self.set_up(Some(Side::First), property)?,
            "AW" => self.set_up(Some(Side::Second), property)?,
            "AE" => self.set_up(None, property)?,
            "PL" if is_at_start => {
                let is_white = first.trim().starts_with(['W', 'w', '2']);
                self.opener = Some(if is_white { Side::Second } else { Side::First });
            }
            name if self.is_main_line => self.take_game_info(name, first.trim(), property)?,
            name => self.keep(name, property),
        }
        Ok(())
    }

    /// FF[4] asks an editor to keep the properties that it does not know.
    fn keep(&mut self, name: &str, property: &Property) {
        if !OF_THE_FILE.contains(&name) {
            let values = property.values().map(|value| escape::unescape(&unescape(value)).into());
            self.unknown.push((name.to_owned(), values.collect()));
        }
    }

    fn take_game_info(
        &mut self,
        name: &str,
        first: &str,
        property: &Property<'a>,
    ) -> Result<(), ParseError<'a>> {
        self.is_go |= shows_go(name, first);
        let bad_setting = |error| ParseError::new(property.text, Defect::Setting(error));
        match name {
            "GM" if MISTAKEN_GAMES.contains(&first) => self.claim = Some(property.text),
            "GM" if first != "4" => return Err(other_game(property.text)),
            "SZ" => {
                let refusal = || ParseError::unexpected(property.text, Wanted::SgfSize);
                self.size = read_size(first).ok_or_else(refusal)?;
                self.is_sized = true;
            }
            "RU" => self.transcript.set_rule_named(first),
            OPENING => {
                self.transcript.config.opening = read_name("opening", first).map_err(bad_setting)?
            }
            PLAYED => self.transcript.keeps_last_move = true,
            WIN => {
                self.transcript.config.win =
                    read_number("win", first, 0..=LONGEST_SIDE.into()).map_err(bad_setting)?
            }
            "RE" => self.take_result(&unescape(first)),
            OTHER_TAGS => self.take_other_tags(property),
            name => match PROPERTIES.iter().find(|known| known.0 == name) {
                Some((_, tag)) => self.transcript.tags.add(tag, &unescape(first)),
                None => self.keep(name, property),
            },
        }
        Ok(())
    }

    fn play(&mut self, side: Side, text: &'a str, value: &str) {
        if self.transcript.tree.move_count() == 0 {
            self.opener = Some(side);
        }
        let is_pass = value.is_empty() || value == "tt" && self.size.0.max(self.size.1) < 20;
        let is_openers_turn =
            (self.transcript.tree.ply(self.last) - self.decisions).is_multiple_of(2);
        if !is_pass && (self.opener == Some(side)) != is_openers_turn {
            return self.break_off(ParseError::unexpected(text, Wanted::MoveOf(!side)));
        }
        let follows_offer =
            self.transcript.tree.mv(self.last).is_some_and(|mv| mv.text.starts_with("offer:"));
        let mv = match point(value).map(|(row, col)| Point::new(row.into(), col.into())) {
            _ if is_pass => Move::Pass,
            Some(point) if follows_offer => Move::Pick(point),
            Some(point) => Move::Stone(point),
            None => return self.break_off(ParseError::unexpected(text, Wanted::SgfPoint)),
        };
        self.last = self.transcript.add(self.last, RecordedMove::known(mv, text));
        self.awaits_move = false;
    }

    fn decide(&mut self, decision: &'a str) {
        self.last = self.transcript.add(self.last, decision);
        self.decisions += 1;
        self.awaits_move = false;
    }

    fn break_off(&mut self, error: ParseError<'a>) {
        self.last = self.transcript.add_break(self.last, error);
        self.awaits_move = false;
    }

    /// Gives each point, or each rectangle `aa:cc`, to `owner`.
    fn set_up(
        &mut self,
        owner: Option<Side>,
        property: &Property<'a>,
    ) -> Result<(), ParseError<'a>> {
        for area in property.values().filter(|area| !area.is_empty()) {
            let (first, last) = area.split_once(':').unwrap_or((area, area));
            let corners = point(first).zip(point(last)).filter(|(a, b)| a.0 <= b.0 && a.1 <= b.1);
            let ((top, left), (bottom, right)) =
                corners.ok_or_else(|| ParseError::unexpected(area, Wanted::SgfPoint))?;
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
            self.transcript.tags.add(RESULT, verdict.text());
        }
        if let Some((_, termination)) = ENDINGS.iter().find(|known| ending.starts_with(known.0)) {
            self.transcript.tags.add(TERMINATION, termination);
        }
    }

    fn take_other_tags(&mut self, property: &Property<'a>) {
        for pair in property.values() {
            if let Ok((value, (name, _))) = (tags::name, char(':')).parse(pair) {
                self.transcript.tags.add(name, &unescape(value));
            }
        }
    }

    fn finish(mut self) -> Result<Transcript<'a, Gomoku>, ParseError<'a>> {
        if let Some(refusal) = self.refusal {
            return Err(refusal);
        }
        if let Some(text) = self.claim {
            if self.is_go {
                return Err(other_game(text));
            }
            let is_go_board = !self.is_sized || GO_SIDES.contains(&self.size.0);
            let is_likely = is_go_board && !self.transcript.states_rule && text.contains('1');
            self.transcript.claim = Some(Claim { text, is_likely });
        }
        if !self.transcript.keeps_last_move {
            self.transcript.drop_final_passes();
        }
        let config = &mut self.transcript.config;
        config.size = Size { width: self.size.0.into(), height: self.size.1.into() };
        if !self.transcript.states_rule && config.opening.is_for_renju() {
            config.rule = Rule::Renju;
        }
        let has_moves = self.transcript.tree.move_count() > 0;
        let has_passes_only = !has_moves && self.transcript.skipped.contains(&Skipped::Passes);
        if self.setup.is_some() || self.opener == Some(Side::Second) && !has_passes_only {
            let at = self.setup.unwrap_or(self.transcript.at);
            let stones = self.stones();
            let black = stones.iter().filter(|(_, side)| *side == Side::First).count();
            let by_count = if 2 * black > stones.len() { Side::Second } else { Side::First };
            let turn = self.opener.unwrap_or(by_count);
            let set_up = move |game: &Gomoku| game.set_up_stones(stones.iter().copied(), turn);
            self.transcript.start = Some((at, Box::new(set_up)));
        }
        Ok(self.transcript)
    }

    fn stones(&self) -> Vec<(Point, Side)> {
        let mut stones = Vec::new();
        for (side, rows) in Side::BOTH.into_iter().zip(self.stones) {
            for (row, columns) in rows.into_iter().enumerate() {
                let columns = (0..LONGEST_SIDE.into()).filter(|col| columns >> col & 1 == 1);
                stones.extend(columns.map(|col| (Point::new(row, col), side)));
            }
        }
        stones
    }
}

fn read_size(text: &str) -> Option<(u8, u8)> {
    let (width, height) = token::whole((number, opt(preceded(one_of(":x"), number))), text)?;
    Some((width, height.unwrap_or(width))).filter(|&(w, h)| w.max(h) <= LONGEST_SIDE)
}
