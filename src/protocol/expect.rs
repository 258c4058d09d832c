//! `expect`: its grammar, and the check of a command's replies.

use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::character::complete::one_of;
use nom::combinator::{not, opt, recognize, rest, verify};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};

use super::command::Command;
use super::grammar::parse;
use super::pattern::{Fit, Pattern};
use super::reply::Content;
use crate::locale::Locale;
use crate::model::Quoted;
use crate::model::syntax::{Argument, Fault, Parsed, Syntax, value_of, word};
use crate::model::words::{self, Word};
use crate::session::{CommandName, Event, Problem, Sink, SyntaxError};

/// The most `expect`s on one line. Two are enough to say that a reply must not come.
const MAX_NESTING: usize = 8;

/// A command, and what it must reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expect {
    /// One for each `expect` on the line, the outermost first; none if the line is refused.
    patterns: Vec<Pattern>,
    /// Never another `expect`.
    pub command: Command,
}

impl Expect {
    /// Reads what follows the first `expect`.
    pub(super) fn read(text: &str) -> Result<Self, Fault> {
        let expect = Self::parse(text)?;
        // The outermost pattern shows its own slip, by missing. An inner one would hide it so.
        if let Some(part) = expect.patterns[1..].iter().find_map(Pattern::impossible_part) {
            let problem = Problem::from(SyntaxError::NeverReplied(Quoted::new(&part)));
            return Ok(Self { patterns: Vec::new(), command: Command::Malformed(problem.into()) });
        }
        Ok(expect)
    }

    fn parse(mut text: &str) -> Result<Self, Fault> {
        let mut patterns = Vec::new();
        loop {
            let (pattern, line) = (pattern, opt(preceded(from, rest))).whole(text)?;
            patterns.push(pattern);
            let Some(line) = line else { return Ok(Self { patterns, command: Command::State }) };
            let name = CommandName::Expect.name();
            match verify(word, |word: &Word| folded(word) == name).parse(line) {
                Ok(_) if patterns.len() == MAX_NESTING => return Err(Fault::unexpected(name)),
                Ok((inner, _)) => text = inner,
                Err(_) => return Ok(Self { patterns, command: subject(line)? }),
            }
        }
    }
}

/// The command after `from`. A mistake in it is its reply, which may be the one that is expected.
fn subject(line: &str) -> Result<Command, Fault> {
    match parse(line) {
        Ok(None) => Err(Fault::Missing(Argument::Command)),
        // Whoever reads the lines acts on these two, and the engine has no reply of its own to them.
        Ok(Some(Command::Stop)) => Err(Fault::unexpected(CommandName::Stop.name())),
        Ok(Some(Command::Quit)) => Err(Fault::unexpected(CommandName::Quit.name())),
        Ok(Some(command)) => Ok(command),
        Err(problem) => Ok(Command::Malformed(problem.into())),
    }
}

/// In quotes, it is a word to look for like any other.
fn from(input: &str) -> Parsed<'_, &str> {
    let is_from = |text: &str| folded(text.trim_start_matches(words::is_space)) == "from";
    verify(recognize(word), is_from).parse(input)
}

fn folded(word: &str) -> Word {
    words::narrow(word).to_ascii_lowercase().into()
}

/// A key and its `=`, which tells it from a word.
fn key(input: &str) -> Parsed<'_, Word> {
    let spaces = || opt(take_while1(words::is_space));
    let name = take_while1(char::is_alphanumeric).map(folded);
    delimited(spaces(), name, (spaces(), one_of("=＝"))).parse(input)
}

fn pattern(input: &str) -> Parsed<'_, Pattern> {
    let plain = || preceded((not(key), not(from)), word);
    let pair = key.flat_map(|key| value_of(&key).map(move |value| (key.clone(), value)));
    (plain().or_missing(Argument::Reply), many0(plain()), many0(pair))
        .map(|(keyword, words, keys)| Pattern::new(folded(&keyword), &words, keys))
        .parse(input)
}

/// What one pattern has made of the replies so far.
struct Check<'a> {
    pattern: &'a Pattern,
    /// Of the nearest line, which is the last of equals.
    fit: Fit,
    nearest: Option<Event>,
}

impl Check<'_> {
    fn hear(&mut self, event: &Event, locale: Locale) {
        if self.fit == Fit::Whole {
            return;
        }
        let fit = self.pattern.fit(Content::Event(event), locale);
        if fit >= self.fit {
            self.fit = fit;
            self.nearest = Some(event.clone());
        }
    }

    fn verdict(self, result: Result<(), Problem>, locale: Locale) -> Result<(), Problem> {
        let closing = Content::closing(&result);
        let fit = self.pattern.fit(closing, locale);
        if fit == Fit::Whole || self.fit == Fit::Whole && result.is_ok() {
            return Ok(());
        }
        let nearest = match &self.nearest {
            Some(event) if result.is_ok() && self.fit >= fit => Content::Event(event),
            _ => closing,
        };
        Err(Problem::Unexpected {
            expected: Quoted::line(&self.pattern.to_string()),
            nearest: Quoted::line(&self.pattern.show(nearest, locale)),
        })
    }
}

/// The checks on one run of a command's [subject](Command::subject); none unless it is an `expect`.
/// A client that has work of its own around a command runs the subject itself, under these.
pub struct Checks<'a> {
    checks: Vec<Check<'a>>,
    locale: Locale,
}

impl<'a> Checks<'a> {
    pub fn of(command: &'a Command, locale: Locale) -> Self {
        let patterns = match command {
            Command::Expect(expect) => expect.patterns.as_slice(),
            _ => &[],
        };
        let check = |pattern| Check { pattern, fit: Fit::None, nearest: None };
        Self { checks: patterns.iter().map(check).collect(), locale }
    }

    /// A sink that checks each event on its way to `sink`.
    pub fn before<'s, S: Sink + ?Sized>(&'s mut self, sink: &'s mut S) -> Checked<'s, 'a, S> {
        Checked { checks: self, sink }
    }

    /// The command's result, given its subject's.
    pub fn verdict(self, mut result: Result<(), Problem>) -> Result<(), Problem> {
        // A command that has failed has not shown that a line does not come.
        if let [_, .., innermost] = self.checks.as_slice()
            && !innermost.pattern.expects_error()
            && result.is_err()
        {
            return result;
        }
        for check in self.checks.into_iter().rev() {
            result = check.verdict(result, self.locale);
        }
        result
    }
}

pub struct Checked<'s, 'a, S: ?Sized> {
    checks: &'s mut Checks<'a>,
    pub sink: &'s mut S,
}

impl<S: Sink + ?Sized> Sink for Checked<'_, '_, S> {
    fn send(&mut self, event: Event) {
        for check in &mut self.checks.checks {
            check.hear(&event, self.checks.locale);
        }
        self.sink.send(event);
    }

    fn thinking(&mut self) {
        self.sink.thinking();
    }

    fn progress(&mut self, done: usize, total: usize) {
        self.sink.progress(done, total);
    }
}
