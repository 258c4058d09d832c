//! Reading one game.

use std::mem::take;

use nom::Offset;

use super::header::Style;
use super::movetext::{self, Token};
use super::rounds::{self, Round};
use super::scan::{Item, Scanner};
use super::setup::{FEN, OF_THE_FILE, RULE, unusual_rule, usual_fen};
use super::spelling;
use crate::games::Xiangqi;
use crate::games::xiangqi::text::notation::apparent_mover;
use crate::model::{GameKind, GameText, NodeId, Quoted, Side};
use crate::records::error::{Bracket, Defect, Skipped, Wanted};
use crate::records::escape::unescape;
use crate::records::formats::name::FormatName;
use crate::records::limits::max_nodes;
use crate::records::tags::RESULT;
use crate::records::text::{ascii, digits, in_ascii, is_space};
use crate::records::transcript::{ParseError, Transcript, add_line};

pub fn read(text: &str, style: Style) -> Result<Transcript<'_, Xiangqi>, ParseError<'_>> {
    let mut game = Game::new(text, style);
    let mut scanner = Scanner::new(text, text, style);
    for (at, item) in &mut scanner {
        match item {
            Item::Tag(name, Some(value)) => game.take_tag(at, name, &value),
            Item::Tag(_, None) => game.transcript.fail(ParseError::unclosed(at, Bracket::Tag)),
            Item::Remark(remark) => game.transcript.tags.add("Remark", remark),
            Item::Token(token) => game.take_token(at, token),
            Item::End(Some(verdict)) if game.transcript.tags.verdict().is_none() => {
                game.transcript.tags.set(RESULT, verdict.text());
            }
            Item::End(_) => {}
        }
        if game.variations.len() > max_nodes(GameKind::Xiangqi) {
            return Err(ParseError::new(at, Defect::TooManyMoves(GameKind::Xiangqi)));
        }
        if game.transcript.is_overfull() || game.transcript.tags.is_overfull() {
            break;
        }
    }
    let afterword = scanner.afterword(None);
    match movetext::token(afterword) {
        Ok(("", Token::Comment(comment) | Token::Note(comment))) => game.take_comment(comment),
        _ => game.take_comment(afterword),
    }
    game.finish()
}

/// A variation that is being read.
struct Variation<'a> {
    at: &'a str,
    /// The last move of the line that it interrupts.
    resumes_after: NodeId,
}

struct Game<'a> {
    transcript: Transcript<'a, Xiangqi>,
    style: Style,
    /// Where a FEN is given, and that FEN.
    fen: Option<(&'a str, String)>,
    is_blacks_start: bool,
    /// The last move of the line that is being read.
    last: NodeId,
    variations: Vec<Variation<'a>>,
    /// In a variation that has no move yet, the comments that wait for one.
    preface: Option<String>,
    /// Where the last token is, if it was a move number.
    number: Option<&'a str>,
    rounds: Vec<Round<'a>>,
}

impl<'a> Game<'a> {
    fn new(at: &'a str, style: Style) -> Self {
        let format = if style == Style::Wxf { FormatName::Wxf } else { FormatName::Pgn };
        let transcript = Transcript::new(at, format, Default::default());
        Self {
            transcript,
            style,
            fen: None,
            is_blacks_start: false,
            last: NodeId::ROOT,
            variations: Vec::new(),
            preface: None,
            number: None,
            rounds: Vec::new(),
        }
    }

    fn take_tag(&mut self, at: &'a str, name: &str, value: &str) {
        if name.eq_ignore_ascii_case(FEN) {
            let fields: Vec<&str> =
                value.split(is_space).filter(|field| !field.is_empty()).collect();
            self.fen = (!fields.is_empty()).then(|| (at, in_ascii(&fields.join(" ")).into()));
        } else {
            self.transcript.tags.add(name, value);
        }
    }

    fn take_token(&mut self, at: &'a str, token: Token<'a>) {
        let number = self.number.take();
        if let Some(remains) = self.remains_of_move(at, token, number) {
            let error = ParseError::unexpected(remains, Wanted::WholeMove);
            self.last = self.transcript.add_break(self.last, error);
            return self.place_preface();
        }
        match token {
            Token::Word(word) => {
                self.last = self.transcript.add(self.last, word);
                self.place_preface();
                if let Some(number) = number {
                    self.note_round(number);
                }
            }
            Token::Number => self.number = Some(at),
            Token::Dots if self.variations.is_empty() && self.last == NodeId::ROOT => {
                self.is_blacks_start = true;
            }
            Token::Comment(comment) | Token::Note(comment) => {
                self.take_comment(comment);
                self.number = number;
            }
            Token::Mark(mark) if self.last != NodeId::ROOT && self.preface.is_none() => {
                self.transcript.tree.annotate(self.last, |note| note.mark = Some(mark));
            }
            Token::Mark(_) | Token::Glyph => {
                self.transcript.skipped.insert(Skipped::Glyphs);
            }
            Token::UnclosedComment => {
                self.transcript.fail(ParseError::unclosed(at, Bracket::Comment));
            }
            Token::Open => {
                self.variations.push(Variation { at, resumes_after: self.last });
                // It is another way to play the last move, or the same one as a bracket just opened.
                if self.preface.is_none() {
                    self.last = self.transcript.tree.parent(self.last).unwrap_or(NodeId::ROOT);
                    self.preface = Some(String::new());
                }
            }
            // Some number their moves as `1)`.
            Token::Close if number.is_some() && self.variations.is_empty() => self.number = number,
            Token::Close => self.close_variation(at),
            Token::Dots | Token::End(_) | Token::Comma => {}
        }
    }

    /// What is left of a damaged move, if that passes for numbers or for a mark: `2.5`, or question
    /// marks straight after a move `number`.
    fn remains_of_move(&self, at: &'a str, token: Token, number: Option<&str>) -> Option<&'a str> {
        match token {
            Token::Number => {
                let (_, remains) = movetext::move_without_piece(at).ok()?;
                let before = self.transcript.at[..self.transcript.at.offset(at)].chars().rev();
                let figures = before.take_while(|&c| matches!(ascii(c), '0'..='9' | '.'));
                let is_date = figures.take("2003.".len()).count() == "2003.".len();
                if is_date { None } else { Some(remains) }
            }
            Token::Mark(_) | Token::Glyph if at.starts_with(|c| ascii(c) == '?') => {
                // They may have been the dots before Black's first move.
                let may_be_dots = self.last == NodeId::ROOT && self.is_black_to_start();
                let is_in_place_of_move = number.is_some()
                    || self.last == NodeId::ROOT && movetext::starts_with_lost_move(at);
                at.split(is_space).next().filter(|_| is_in_place_of_move && !may_be_dots)
            }
            _ => None,
        }
    }

    fn is_black_to_start(&self) -> bool {
        match &self.fen {
            Some((_, fen)) => fen.split(' ').nth(1).is_some_and(|it| it.eq_ignore_ascii_case("b")),
            None => self.is_blacks_start,
        }
    }

    /// The last move has come after the number that is `at`.
    fn note_round(&mut self, at: &'a str) {
        let number = digits(at).ok().and_then(|(_, number)| in_ascii(number).parse().ok());
        let Some(number) = number.filter(|_| self.variations.is_empty()) else { return };
        if self.rounds.last().is_none_or(|last| last.number != number) {
            let plies_before = self.transcript.tree.ply(self.last).saturating_sub(1);
            self.rounds.push(Round { at, number, node: self.last, plies_before });
        }
    }

    /// Ends the main line where its numbers show that a move is lost.
    fn check_rounds(&mut self) {
        let plies = self.transcript.tree.ply(self.last);
        let mut gap = rounds::short_round(&self.rounds, plies, self.is_black_to_start());
        if self.fen.is_none() && !self.is_blacks_start {
            gap = rounds::late_start(&self.rounds).or(gap);
        }
        if let Some((node, error)) = gap {
            self.transcript.breaks.entry(node).or_insert(error);
        }
    }

    fn close_variation(&mut self, at: &'a str) {
        let Some(variation) = self.variations.pop() else {
            let bracket = &at[..at.chars().next().map_or(0, char::len_utf8)];
            return self.transcript.fail(ParseError::unexpected(bracket, Wanted::MoveNotBracket));
        };
        self.last = variation.resumes_after;
        self.place_preface();
    }

    fn take_comment(&mut self, comment: &str) {
        if comment.trim().is_empty() {
            return;
        }
        let comment = unescape(comment.trim_ascii());
        match &mut self.preface {
            Some(preface) => add_line(preface, &comment),
            None => self.transcript.comment(self.last, &comment),
        }
    }

    fn place_preface(&mut self) {
        if let Some(preface) = take(&mut self.preface) {
            self.transcript.comment(self.last, &preface);
        }
    }

    fn finish(mut self) -> Result<Transcript<'a, Xiangqi>, ParseError<'a>> {
        self.check_game()?;
        if let Some(open) = self.variations.first() {
            self.last = open.resumes_after;
            self.transcript.fail(ParseError::unclosed(open.at, Bracket::Variation));
        }
        self.check_rounds();
        // A variation may have come before the first move.
        if self.transcript.tree.has_variations() {
            self.transcript.tree.promote(self.last);
        }
        self.settle_spelling();
        self.settle_tags();
        self.settle_start();
        Ok(self.transcript)
    }

    fn check_game(&self) -> Result<(), ParseError<'a>> {
        let Some(variant) = self.transcript.tags.get("Variant") else { return Ok(()) };
        let name = variant.to_lowercase();
        if name.starts_with("xiangqi") || ["chinese", "象棋"].iter().any(|w| name.contains(w)) {
            return Ok(());
        }
        let defect = Defect::OtherGame(Quoted::new(variant), Wanted::XiangqiVariant);
        Err(ParseError::new(self.transcript.at, defect))
    }

    fn settle_spelling(&mut self) {
        let game = &mut self.transcript;
        let site = game.tags.get("Site").unwrap_or_default();
        if game.tree.main_line().any(|mv| spelling::has_rank_ten(mv.text)) {
            game.spell = spelling::ranks_from_one;
        } else if site.contains("pychess") {
            game.spell = spelling::ranks_from_one;
            game.other_spellings = &[spelling::usual];
        } else {
            game.spell = spelling::usual;
            // ICCS counts from 0.
            if game.tags.get("Format").is_none_or(|format| !format.eq_ignore_ascii_case("ICCS")) {
                game.other_spellings = &[spelling::ranks_from_one, spelling::vietnamese];
            }
        }
    }

    fn settle_tags(&mut self) {
        let tags = &mut self.transcript.tags;
        // In PGN this names the kind of game, and in a WXF file it is a title.
        if let Some(title) = tags.take("Game").filter(|_| self.style == Style::Wxf) {
            tags.add("Title", &title);
        }
        for name in OF_THE_FILE {
            tags.take(name);
        }
        // XBoard calls Red White.
        if tags.get("Red").is_none() {
            tags.rename("White", "Red");
        }
        if let Some(verdict) = tags.verdict() {
            tags.set(RESULT, verdict.text());
        }
        if let Some(rule) = unusual_rule(tags) {
            tags.take(RULE);
            self.transcript.config.rule = rule;
        }
    }

    /// Whether the main line tells the sides apart, as by its numerals, and starts with Black. The
    /// moves alone cannot show it, since the usual array looks the same from either side.
    fn is_spelled_with_black_first(&self) -> bool {
        let words = self.transcript.tree.main_line().map(|mv| spelling::usual(mv.text));
        let mut movers = words.map(|word| apparent_mover(&word)).peekable();
        if movers.peek() != Some(&Some(Side::Second)) {
            return false;
        }
        // For each side, its moves that look like its own less those that look like the other's.
        let mut leads = [0_isize; 2];
        let mut turn = Side::Second;
        for mover in movers {
            if let Some(mover) = mover {
                leads[turn.index()] += if mover == turn { 1 } else { -1 };
            }
            turn = !turn;
        }
        leads.iter().all(|&lead| lead > 0)
    }

    /// The usual array is no position that was set up, whoever moves first in it.
    fn settle_start(&mut self) {
        let first = match &self.fen {
            None if self.is_blacks_start || self.is_spelled_with_black_first() => {
                Some(Side::Second)
            }
            None => None,
            Some((_, fen)) if fen == usual_fen(Side::First) => Some(Side::First),
            Some((_, fen)) => {
                let fen = Xiangqi::default().set_up(fen).map(|game| game.fen()).ok();
                Side::BOTH.into_iter().find(|&first| fen.as_deref() == Some(usual_fen(first)))
            }
        };
        if let Some(first) = first {
            self.transcript.config.first = first;
        } else if let Some((at, fen)) = self.fen.take() {
            self.transcript.start = Some((at, Box::new(move |game| game.set_up(&fen))));
        }
    }
}
