//! Finding the games of a file among its titles and advertisements, and reading each.

use std::mem::take;
use std::ops::Range;

use super::header::{self, Style};
use super::movetext::{self, Token};
use super::setup::{FEN, OF_THE_FILE, RULE, usual_fen};
use crate::games::Xiangqi;
use crate::model::{GameKind, GameText, NodeId, Quoted, Side};
use crate::record::error::{Bracket, Defect, Skipped, Wanted};
use crate::record::escape::unescape;
use crate::record::tags::{self, RESULT, Verdict};
use crate::record::text::{self, is_space, split_line};
use crate::record::transcript::{ParseError, Transcript, add_line};

/// The characters of a line that are enough to tell moves from a title.
const SAMPLE_CHARS: usize = 120;

pub fn opens(from_line: &str) -> bool {
    header::is_pgn_tag(from_line) || header::is_wxf_mark(from_line)
}

/// Of the first words of a line, how many are moves and how many are not.
fn census(from_line: &str) -> (usize, usize) {
    let sample: String = from_line.chars().take_while(|&c| c != '\n').take(SAMPLE_CHARS).collect();
    let is_cut = sample.chars().count() == SAMPLE_CHARS;
    let mut are_moves = Vec::new();
    for token in movetext::tokens(&sample).take_while(|token| !matches!(token, Token::End(_))) {
        if let Token::Word(word) = token {
            are_moves.push(movetext::is_move(word) || movetext::has_rank_ten(word));
        }
    }
    are_moves.pop_if(|is_move| is_cut && !*is_move);
    let moves = are_moves.iter().filter(|&&is_move| is_move).count();
    (moves, are_moves.len() - moves)
}

/// Whether a game with no tags could start on this line.
pub fn holds_moves(line: &str) -> bool {
    let (moves, others) = census(line);
    moves > 0 && moves >= others || header::fen_line(line).is_ok()
}

/// Whether a line that might be Gomoku's is not: `h2e2` is also two points, but no opening that
/// anyone plays.
pub fn is_surely_xiangqi(line: &str) -> bool {
    movetext::starts_with_opening_move(line) || header::fen_line(line).is_ok()
}

pub fn split(text: &str, style: Style) -> Vec<Range<usize>> {
    let mut games = Vec::new();
    let mut rest = text;
    while let Some(start) = next_game(text, rest, style, games.is_empty()) {
        rest = Game::new(start, style).walk(text, start);
        games.push(text::span(text, start, rest));
    }
    games
}

pub fn read(text: &str, style: Style) -> Result<Transcript<'_>, ParseError<'_>> {
    let mut game = Game::new(text, style);
    game.walk(text, text);
    game.finish()
}

fn next_game<'a>(text: &str, mut rest: &'a str, style: Style, is_first: bool) -> Option<&'a str> {
    // Comments just before the moves of a game with no tags are its own.
    let mut comments = None;
    loop {
        rest = rest.trim_start_matches(is_space);
        rest = match movetext::token(rest).ok()? {
            (_, Token::UnclosedComment) => return Some(rest),
            (after, Token::Comment(_)) => {
                comments.get_or_insert(rest);
                after
            }
            (after, Token::Mark(_) | Token::Glyph | Token::End(_)) => {
                comments = None;
                after
            }
            (after, Token::Comma) if rest.starts_with('%') => after,
            _ if starts_game(text, rest, style, is_first) => {
                return comments.filter(|_| !opens(rest)).or(Some(rest));
            }
            _ => {
                comments = None;
                split_line(rest).1
            }
        };
    }
}

fn starts_game(text: &str, from_line: &str, style: Style, is_first: bool) -> bool {
    if opens(from_line) || style.line(text, from_line).is_some_and(|(_, header)| header.is_known) {
        return true;
    }
    let (moves, others) = census(from_line);
    // A game whose first move is mistyped must not pass for a title.
    let is_numbered = from_line.starts_with("1.");
    match style {
        Style::Text => moves > 0 && moves >= others || is_numbered && (moves > 0 || others == 1),
        _ => moves > 0 && others == 0 && (is_numbered || !is_first),
    }
}

/// A variation that is being read.
struct Variation<'a> {
    at: &'a str,
    /// The last move of the line that it interrupts.
    resumes_after: NodeId,
}

struct Game<'a> {
    transcript: Transcript<'a>,
    style: Style,
    /// The name of the first tag: where it comes again, so does another game.
    first_tag: Option<&'a str>,
    is_past_tags: bool,
    is_blacks_start: bool,
    /// The last move of the line that is being read.
    last: NodeId,
    variations: Vec<Variation<'a>>,
    /// In a variation that has no move yet, the comments that wait for one.
    preface: Option<String>,
}

impl<'a> Game<'a> {
    fn new(at: &'a str, style: Style) -> Self {
        let format = if style == Style::Wxf { "wxf" } else { "pgn" };
        let mut transcript = Transcript::new(at, format, GameKind::Xiangqi);
        transcript.spell = movetext::spell;
        Self {
            transcript,
            style,
            first_tag: None,
            is_past_tags: false,
            is_blacks_start: false,
            last: NodeId::ROOT,
            variations: Vec::new(),
            preface: None,
        }
    }

    /// Takes in one game, and returns what follows it.
    fn walk(&mut self, text: &str, mut rest: &'a str) -> &'a str {
        loop {
            let after = if let Some((after, name, value)) = self.tag_at(text, rest) {
                if self.is_past_tags || self.first_tag == Some(name) {
                    return rest;
                }
                self.take_tag(rest, name, value);
                after
            } else if let Ok((after, _)) = header::start_mark(rest) {
                self.is_past_tags = true;
                after
            } else {
                let Ok((after, token)) = movetext::token(rest) else { return rest };
                match token {
                    Token::End(verdict) if self.ends_at(rest) => return self.end(verdict, after),
                    token => self.take_token(rest, token),
                }
                after
            };
            rest = after.trim_start_matches(is_space);
        }
    }

    /// What follows a tag, its name, and its value unless it is malformed.
    fn tag_at(&self, text: &str, rest: &'a str) -> Option<(&'a str, &'a str, Option<String>)> {
        if let Ok((after, (name, value))) = tags::pair(rest) {
            return Some((after, name, Some(value)));
        }
        if let Ok((_, name)) = tags::opening(rest) {
            return Some((split_line(rest).1, name, None));
        }
        let may_be_header = header::start_mark(rest).is_err();
        let (after, header) = may_be_header.then(|| self.style.line(text, rest))??;
        let is_tag = header.is_known || !self.is_past_tags && !movetext::is_move(header.name);
        is_tag.then(|| (after, header.name, Some(header.value.to_owned())))
    }

    fn take_tag(&mut self, at: &'a str, name: &'a str, value: Option<String>) {
        self.first_tag.get_or_insert(name);
        match value {
            None => self.transcript.fail(ParseError::unclosed(at, Bracket::Tag)),
            Some(fen) if name.eq_ignore_ascii_case(FEN) => {
                let fen = fen.split(is_space).filter(|field| !field.is_empty());
                let fen = fen.collect::<Vec<_>>().join(" ");
                self.transcript.start = (!fen.is_empty()).then_some((at, fen));
            }
            Some(value) => self.transcript.tags.add(name, &value),
        }
    }

    /// Whether an end token is this game's: a line may also be drawn under the tags.
    fn ends_at(&self, token: &str) -> bool {
        self.variations.is_empty() && (self.is_past_tags || !token.starts_with(['=', '-']))
    }

    /// Takes the result, and a comment that follows it on its line. Returns what is left.
    fn end(&mut self, verdict: Option<Verdict>, after: &'a str) -> &'a str {
        if let Some(verdict) = verdict.filter(|_| self.transcript.tags.verdict().is_none()) {
            self.transcript.tags.set(RESULT, verdict.text());
        }
        let next = after.trim_start_matches([' ', '\t']);
        match movetext::token(next) {
            Ok((after, Token::Comment(comment))) if next.starts_with('{') => {
                self.take_comment(comment);
                after
            }
            _ => after,
        }
    }

    fn take_token(&mut self, at: &'a str, token: Token<'a>) {
        match token {
            Token::Word(word) => {
                self.last = self.transcript.add(self.last, word);
                self.is_past_tags |= self.variations.is_empty();
                self.place_preface();
            }
            Token::Dots if self.variations.is_empty() && self.last == NodeId::ROOT => {
                self.is_blacks_start = true;
            }
            Token::Comment(comment) => self.take_comment(comment),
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
            Token::Close => self.close_variation(at),
            Token::Number | Token::Dots | Token::End(_) | Token::Comma => {}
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

    fn finish(mut self) -> Result<Transcript<'a>, ParseError<'a>> {
        self.check_game()?;
        if let Some(open) = self.variations.first() {
            self.last = open.resumes_after;
            self.transcript.fail(ParseError::unclosed(open.at, Bracket::Variation));
        }
        // A variation may have come before the first move.
        self.transcript.tree.promote(self.last);
        self.settle_tags();
        self.settle_start();
        if self.transcript.tree.main_line().any(|word| movetext::has_rank_ten(word)) {
            self.transcript.spell = movetext::spell_from_one;
        }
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

    fn settle_tags(&mut self) {
        let tags = &mut self.transcript.tags;
        // In PGN this names the kind of game, and in a WXF file it is a title.
        if let Some(title) = tags.take("Game").filter(|_| self.style == Style::Wxf) {
            tags.add("Title", &title);
        }
        OF_THE_FILE.iter().for_each(|name| drop(tags.take(name)));
        // XBoard calls Red White.
        if tags.get("Red").is_none() {
            tags.rename("White", "Red");
        }
        if let Some(verdict) = tags.verdict() {
            tags.set(RESULT, verdict.text());
        }
        if tags.get(RULE) == Some("capture") {
            tags.take(RULE);
            self.transcript.settings.set("rule", "capture");
        }
    }

    /// The usual array is no position that was set up, whoever moves first in it.
    fn settle_start(&mut self) {
        let first = match &self.transcript.start {
            None => self.is_blacks_start.then_some(Side::Second),
            Some((_, fen)) => {
                let fen = Xiangqi::default().set_up(fen).map(|game| game.fen()).ok();
                Side::BOTH.into_iter().find(|&first| fen.as_deref() == Some(usual_fen(first)))
            }
        };
        if let Some(colour) = first.and_then(|side| GameKind::Xiangqi.colour(side)) {
            self.transcript.start = None;
            self.transcript.settings.set("first", colour.name());
        }
    }
}
