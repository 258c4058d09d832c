//! Finding the games of a file among its titles and advertisements, and reading each.

use super::header::{self, Style};
use super::movetext::{self, Token};
use super::{FEN, OF_THE_FILE, RULE, opening};
use crate::game::{Game as _, Quoted};
use crate::record::reading::MOST_DEPTH;
use crate::record::tags::{self, RESULT};
use crate::record::text::{is_space, split_line};
use crate::record::{Flaw, Problem, Record, Shelf, Verdict};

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

pub fn read<'a>(text: &'a str, shelf: &mut Shelf<Record<'a>, Flaw<'a>>) -> Result<(), Flaw<'a>> {
    let style = Style::of(text);
    let mut rest = text;
    while let Some(start) = next_game(text, rest, style, shelf.count == 0)? {
        let mut game = Game::new(start, style);
        rest = game.walk(text, start)?;
        shelf.add(|| game.finish());
    }
    Ok(())
}

fn next_game<'a>(
    text: &str,
    mut rest: &'a str,
    style: Style,
    is_first: bool,
) -> Result<Option<&'a str>, Flaw<'a>> {
    loop {
        rest = rest.trim_start_matches(is_space);
        rest = match movetext::token(rest) {
            Err(_) => return Ok(None),
            Ok((_, Token::UnclosedComment)) => return Err(unclosed(rest, "comment")),
            Ok((after, Token::Comment | Token::End(_))) => after,
            _ if starts_game(text, rest, style, is_first) => return Ok(Some(rest)),
            _ => split_line(rest).1,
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

fn unclosed<'a>(at: &'a str, what: &'static str) -> Flaw<'a> {
    Flaw { at, problem: Problem::Unclosed(what) }
}

struct Game<'a> {
    record: Record<'a>,
    style: Style,
    flaw: Option<Flaw<'a>>,
    /// The name of the first tag: where it comes again, so does another game.
    first_tag: Option<&'a str>,
    is_past_tags: bool,
    is_blacks_start: bool,
    /// Where each variation that is open started.
    variations: Vec<&'a str>,
}

impl<'a> Game<'a> {
    fn new(at: &'a str, style: Style) -> Self {
        let format = if style == Style::Wxf { "wxf" } else { "pgn" };
        Self {
            record: Record { spell: movetext::spell, ..Record::new(at, format, "xiangqi") },
            style,
            flaw: None,
            first_tag: None,
            is_past_tags: false,
            is_blacks_start: false,
            variations: Vec::new(),
        }
    }

    /// Takes in one game, and returns what follows it.
    fn walk(&mut self, text: &str, mut rest: &'a str) -> Result<&'a str, Flaw<'a>> {
        loop {
            let after = if let Some((after, name, value)) = self.tag_at(text, rest) {
                if self.is_past_tags || self.first_tag == Some(name) {
                    return Ok(rest);
                }
                self.take_tag(rest, name, value);
                after
            } else if let Ok((after, _)) = header::start_mark(rest) {
                self.is_past_tags = true;
                after
            } else {
                match movetext::token(rest) {
                    Err(_) => return Ok(rest),
                    Ok((after, Token::End(verdict))) if self.ends_at(rest) => {
                        self.end(verdict, after);
                        return Ok(after);
                    }
                    Ok((after, token)) => self.take_token(rest, token).map(|()| after)?,
                }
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
            None => self.fail(unclosed(at, "tag")),
            Some(fen) if name.eq_ignore_ascii_case(FEN) => {
                let fen = fen.split(is_space).filter(|field| !field.is_empty());
                let fen = fen.collect::<Vec<_>>().join(" ");
                self.record.start = (!fen.is_empty()).then_some((at, fen));
            }
            Some(value) => self.record.tags.add(name, &value),
        }
    }

    /// Notes the game's first flaw. Reading goes on, to find the next game.
    fn fail(&mut self, flaw: Flaw<'a>) {
        self.flaw.get_or_insert(flaw);
    }

    /// Whether an end token is this game's: a line may also be drawn under the tags.
    fn ends_at(&self, token: &str) -> bool {
        self.variations.is_empty() && (self.is_past_tags || !token.starts_with(['=', '-']))
    }

    fn end(&mut self, verdict: Option<Verdict>, after: &str) {
        if let Some(verdict) = verdict.filter(|_| self.record.tags.verdict().is_none()) {
            self.record.tags.set(RESULT, verdict.text());
        }
        if after.trim_start_matches([' ', '\t']).starts_with('{') {
            self.record.skip("comments");
        }
    }

    fn take_token(&mut self, at: &'a str, token: Token<'a>) -> Result<(), Flaw<'a>> {
        match token {
            Token::Word(word) if self.variations.is_empty() => {
                self.record.moves.push(word);
                self.is_past_tags = true;
            }
            Token::Dots if self.variations.is_empty() && self.record.moves.is_empty() => {
                self.is_blacks_start = true;
            }
            Token::Comment => self.record.skip("comments"),
            Token::UnclosedComment => self.fail(unclosed(at, "comment")),
            Token::Open if self.variations.len() == MOST_DEPTH => {
                return Err(Flaw { at, problem: Problem::TooDeep });
            }
            Token::Open => {
                self.variations.push(at);
                self.record.skip("variations");
            }
            Token::Close if self.variations.pop().is_none() => {
                let bracket = &at[..at.chars().next().map_or(0, char::len_utf8)];
                self.fail(Flaw::unexpected(bracket, "a move, as no variation is open"));
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Record<'a>, Flaw<'a>> {
        self.check_game()?;
        let open_variation = self.variations.first().map(|&at| unclosed(at, "variation"));
        if let Some(flaw) = self.flaw.take().or(open_variation) {
            return Err(flaw);
        }
        self.settle_tags();
        self.settle_start();
        if self.record.moves.iter().any(|word| movetext::has_rank_ten(word)) {
            self.record.spell = movetext::spell_from_one;
        }
        Ok(self.record)
    }

    fn check_game(&self) -> Result<(), Flaw<'a>> {
        let Some(variant) = self.record.tags.get("Variant") else { return Ok(()) };
        let name = variant.to_lowercase();
        if name.starts_with("xiangqi") || ["chinese", "象棋"].iter().any(|w| name.contains(w)) {
            return Ok(());
        }
        let problem = Problem::OtherGame(Quoted::new(variant), "the variant xiangqi");
        Err(Flaw { at: self.record.at, problem })
    }

    fn settle_tags(&mut self) {
        let tags = &mut self.record.tags;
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
            self.record.set("rule", "capture");
        }
    }

    /// The usual array is no position that was set up, whoever moves first in it.
    fn settle_start(&mut self) {
        let is_usual = |fen: &str, first| {
            let usual = opening(first);
            usual.set_up(Some(fen)).is_ok_and(|game| game.fen() == usual.fen())
        };
        let first = match &self.record.start {
            None => self.is_blacks_start.then_some("black"),
            Some((_, fen)) => ["red", "black"].into_iter().find(|first| is_usual(fen, first)),
        };
        if let Some(first) = first {
            self.record.start = None;
            self.record.set("first", first);
        }
    }
}
