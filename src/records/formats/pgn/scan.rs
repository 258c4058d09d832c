//! Finding the games of a file among its titles and advertisements, and the items of each.

use std::borrow::Cow;
use std::iter::from_fn;
use std::ops::Range;

use nom::Offset;

use super::header::{self, Style};
use super::lines::{self, opens};
use super::movetext::{self, Token};
use super::setup::FEN;
use crate::records::tags;
use crate::records::text::{self, is_line_start, is_space, line_starts, split_line};

pub fn split(text: &str, style: Style) -> impl Iterator<Item = Range<usize>> {
    let mut next = next_game(text, text, style, true);
    from_fn(move || {
        let start = next?;
        let mut scanner = Scanner::new(text, start, style);
        while scanner.next().is_some() {
            scanner.skip_plain_rounds();
        }
        next = next_game(text, scanner.rest, style, false);
        let afterword = scanner.afterword(next);
        let end = if afterword.is_empty() { scanner.rest } else { &afterword[afterword.len()..] };
        Some(text::span(text, start, end))
    })
}

fn next_game<'a>(text: &str, mut rest: &'a str, style: Style, is_first: bool) -> Option<&'a str> {
    // Comments just before the moves of a game with no tags are its own.
    let mut comments = None;
    loop {
        rest = rest.trim_start_matches(is_space);
        rest = match movetext::token(rest).ok()? {
            (_, Token::UnclosedComment) => return Some(rest),
            (after, Token::Comment(_) | Token::Note(_)) => {
                comments.get_or_insert(rest);
                after
            }
            _ if style == Style::Text && movetext::starts_with_lost_move(rest) => {
                return Some(rest);
            }
            (after, Token::Mark(_) | Token::Glyph | Token::End(_)) => {
                comments = None;
                after
            }
            (after, Token::Comma) if rest.starts_with('%') => after,
            _ if lines::starts_game(text, rest, style, is_first) => {
                return comments.filter(|_| !opens(rest)).or(Some(rest));
            }
            _ => {
                comments = None;
                split_line(rest).1
            }
        };
    }
}

fn is_rule(from_line: &str) -> bool {
    from_line.starts_with("====") || from_line.starts_with("----")
}

pub enum Item<'a> {
    /// The value is `None` if the tag never closes.
    Tag(&'a str, Option<Cow<'a, str>>),
    /// Prose between the tags and the moves.
    Remark(&'a str),
    Token(Token<'a>),
    /// The result, or whatever else closes the game.
    End(Option<tags::Verdict>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Tags,
    Moves,
    /// A comment may still follow on the line.
    AfterResult,
    Done,
}

/// Gives the items of one game, each with the text from where it starts.
pub struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
    style: Style,
    stage: Stage,
    /// The name of the first tag: where it comes again, so does another game.
    first_tag: Option<&'a str>,
    has_fen: bool,
    /// How many variations are open.
    depth: usize,
    is_at_line_start: bool,
    /// Up to this offset the text is known to hold no title or remark.
    moves_until: usize,
    /// Whether the game ended at a line drawn under it.
    is_ruled_off: bool,
}

impl<'a> Scanner<'a> {
    /// `start` is a part of `text`.
    pub fn new(text: &'a str, start: &'a str, style: Style) -> Self {
        Self {
            text,
            rest: start,
            style,
            stage: Stage::Tags,
            first_tag: None,
            has_fen: false,
            depth: 0,
            is_at_line_start: false,
            moves_until: 0,
            is_ruled_off: false,
        }
    }

    /// The prose that follows the last item and is about this game. Before the `next` game that is
    /// only a paragraph which adjoins this one and not the next: any other may be a title. What
    /// lies below a ruled line is the publisher's.
    pub fn afterword(&self, next: Option<&'a str>) -> &'a str {
        let mut prose = &self.rest[..next.map_or(self.rest.len(), |next| self.rest.offset(next))];
        if next.is_some() {
            let before = &self.text[..self.text.offset(prose)];
            let gap = &before[before.trim_end_matches(is_space).len()..];
            let lines = prose.split_inclusive('\n');
            let blank = lines.skip(1).find(|line| line.ends_with('\n') && line.trim().is_empty());
            match blank.filter(|_| text::count_line_ends(gap) < 2) {
                Some(blank) => prose = &prose[..prose.offset(blank)],
                None => return "",
            }
        }
        if let Some(rule) = line_starts(prose).find(|from| is_rule(from)) {
            prose = &prose[..prose.offset(rule)];
        }
        while let Ok((after, Token::End(_))) = movetext::token(prose) {
            prose = after.trim_start_matches(is_space);
        }
        let is_prose = !self.is_ruled_off && prose.contains(char::is_alphanumeric);
        if is_prose { prose.trim_end_matches(is_space) } else { "" }
    }

    /// Passes over lines that cannot end the game, for whoever wants only its end.
    fn skip_plain_rounds(&mut self) {
        while self.stage == Stage::Moves
            && self.is_at_line_start
            && let Some(after) = movetext::after_plain_round(self.rest)
        {
            self.rest = after.trim_start_matches(is_space);
        }
    }

    /// A quick way to most items among the moves. A line that starts with a word may be a title.
    #[inline]
    fn usual_item(&self) -> Option<(&'a str, Item<'a>)> {
        let (after, token) = movetext::usual_token(self.rest)?;
        (token == Token::Number || !self.is_at_line_start).then_some((after, Item::Token(token)))
    }

    /// The next item, and what follows it; `None` where the game ends.
    fn item(&mut self) -> Option<(&'a str, Item<'a>)> {
        let at = self.rest;
        if let Some((after, name, value)) = self.tag() {
            if self.stage == Stage::Moves || self.first_tag == Some(name) {
                return None;
            }
            // A position that is pasted above the tags may come again among them.
            if self.style != Style::Pgn || at.starts_with('[') {
                self.first_tag.get_or_insert(name);
            }
            self.has_fen |= name.eq_ignore_ascii_case(FEN) && value.as_deref() != Some("");
            return Some((after, Item::Tag(name, value)));
        }
        if let Ok((after, _)) = header::start_mark(at) {
            if self.stage == Stage::Moves {
                return None;
            }
            self.stage = Stage::Moves;
            return Some((after, Item::Token(Token::Comma)));
        }
        if let Some(after) = self.prose() {
            let remark = Item::Remark(&at[..at.offset(after)]);
            return (self.stage == Stage::Tags).then_some((after, remark));
        }
        let (after, token) = movetext::token(at).ok()?;
        match token {
            Token::Word(_) if self.depth == 0 => self.stage = Stage::Moves,
            Token::Note(note) if self.stage == Stage::Tags => {
                return Some((after, Item::Remark(note)));
            }
            Token::Open => self.depth += 1,
            Token::Close => self.depth = self.depth.saturating_sub(1),
            Token::UnclosedComment => self.stage = Stage::Done,
            Token::End(verdict) if self.ends_at(at, after) => {
                self.stage = Stage::AfterResult;
                self.is_ruled_off = is_rule(at);
                return Some((after, Item::End(verdict)));
            }
            _ => {}
        }
        Some((after, Item::Token(token)))
    }

    /// What follows a tag, its name, and its value unless it is malformed.
    fn tag(&self) -> Option<(&'a str, &'a str, Option<Cow<'a, str>>)> {
        let at = self.rest;
        if let Some((after, (name, value))) = tags::plain_pair(at) {
            return Some((after, name, Some(value.into())));
        }
        if at.starts_with('[') {
            if let Ok((after, (name, value))) = tags::pair(at) {
                return Some((after, name, Some(value)));
            }
            return tags::opening(at).ok().map(|(_, name)| (split_line(at).1, name, None));
        }
        if let Some((after, fen)) = self.pasted_position(at) {
            return Some((after, FEN, Some(fen.into())));
        }
        let (after, header) = self.style.line(self.text, at)?;
        let may_be_any = self.stage == Stage::Tags && !movetext::is_move(header.name);
        let is_tag = (header.is_known || may_be_any) && header::start_mark(at).is_err();
        is_tag.then(|| (after, header.name, Some(header.value.into())))
    }

    /// A line with a position, between tags that give none and the moves; and what follows it. Plain
    /// text has that among its own headers.
    fn pasted_position(&self, at: &'a str) -> Option<(&'a str, &'a str)> {
        let is_awaited = self.style != Style::Text && self.stage == Stage::Tags && !self.has_fen;
        if !is_awaited || !is_line_start(self.text, at) {
            return None;
        }
        let (after, fen) = header::fen_line(at).ok()?;
        Some((after, fen.trim_end_matches(';')))
    }

    /// What follows the lines of prose that start here, if they are a remark before the first move
    /// or a title after the last.
    fn prose(&mut self) -> Option<&'a str> {
        let is_candidate = self.is_at_line_start
            && self.depth == 0
            && !lines::is_numbered(self.rest)
            && self.text.offset(self.rest) >= self.moves_until;
        let is_before_moves = self.stage == Stage::Tags;
        if !is_candidate || !lines::is_prose(self.rest, is_before_moves) {
            return None;
        }
        let is_header = |from| {
            lines::is_header(self.text, from, self.style) || self.pasted_position(from).is_some()
        };
        let ends_prose =
            |&from: &&'a str| is_header(from) || !lines::is_prose(from, is_before_moves);
        let next = line_starts(self.rest).skip(1).find(ends_prose);
        let is_set_apart = match next {
            Some(next) => is_header(next) || lines::is_first_round(next),
            None => !is_before_moves,
        };
        let next = next.unwrap_or(&self.rest[self.rest.len()..]);
        self.moves_until = self.text.offset(next);
        is_set_apart.then_some(next)
    }

    /// Whether an end token is this game's. A line may also be drawn under the tags, and a
    /// variation may have a result, unless it was left open and the next game follows.
    fn ends_at(&self, token: &str, after: &'a str) -> bool {
        if self.depth == 0 {
            return self.stage == Stage::Moves || !token.starts_with(['=', '-']);
        }
        let next = after.trim_start_matches(is_space);
        let blank_lines = text::count_line_ends(&after[..after.offset(next)]).saturating_sub(1);
        blank_lines > 0 && is_line_start(self.text, next) && lines::is_first_round(next)
    }

    fn last_comment(&self) -> Option<(&'a str, Item<'a>)> {
        let (after, token) =
            self.rest.starts_with('{').then(|| movetext::token(self.rest))?.ok()?;
        let is_on_line = !self.is_at_line_start && matches!(token, Token::Comment(_));
        is_on_line.then_some((after, Item::Token(token)))
    }
}

impl<'a> Iterator for Scanner<'a> {
    type Item = (&'a str, Item<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let at = self.rest;
        let (after, item) = match self.stage {
            Stage::Tags => self.item()?,
            Stage::Moves => self.usual_item().or_else(|| self.item())?,
            Stage::AfterResult => {
                self.stage = Stage::Done;
                self.last_comment()?
            }
            Stage::Done => return None,
        };
        self.is_at_line_start = false;
        self.rest = after.trim_start_matches(|c| {
            self.is_at_line_start |= c == '\n';
            is_space(c)
        });
        Some((at, item))
    }
}
