//! A record's tags, under their PGN names, and the result that they state.

use std::borrow::Cow;
use std::fmt::Write;

use compact_str::CompactString;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_while1};
use nom::character::complete::{char, none_of, not_line_ending, one_of, space0, space1};
use nom::combinator::{not, value};
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::escape;
use super::limits::MAX_TAGS;
use super::text::{gap, in_ascii, is_space};
use crate::model::{Ending, GameResult, Side, is_unprintable, printable, token};

pub const RESULT: &str = "Result";
/// The `Result` of a record that has none.
pub const NO_RESULT: &str = "*";
pub const TERMINATION: &str = "Termination";
/// The `Termination` of a game that the loser gave up.
pub const RESIGNATION: &str = "resignation";
pub const AGREEMENT: &str = "agreement";
pub const TIME_FORFEIT: &str = "time forfeit";
/// The tags that are true only of the main line that they came with.
pub const RESULT_TAGS: [&str; 3] = [RESULT, TERMINATION, "PlyCount"];
const QUOTES: &str = "\"“”";

/// Names and values, in their order. Names compare in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags {
    pairs: Vec<(CompactString, String)>,
    /// Whether a tag was refused for there being too many.
    is_overfull: bool,
}

impl Tags {
    /// Whether every format can write a tag of this name.
    pub fn is_name(text: &str) -> bool {
        token::whole(name, text).is_some()
    }

    /// Adds a tag that says something, on one line.
    pub fn add(&mut self, name: &str, value: &str) {
        let value = value.trim_matches(is_space);
        if value.is_empty() {
            return;
        }
        self.is_overfull |= self.pairs.len() >= MAX_TAGS;
        if !self.is_overfull {
            self.pairs.push((name.into(), printable(value).into_owned()));
        }
    }

    /// Whether it has, or was given, more tags than a record may have.
    pub fn is_overfull(&self) -> bool {
        self.is_overfull || self.pairs.len() > MAX_TAGS
    }

    /// Gives the tag a new value, in its old place if it has one.
    pub fn set(&mut self, name: &str, value: &str) {
        match self.pairs.iter_mut().find(|(key, _)| key.eq_ignore_ascii_case(name)) {
            Some((_, old)) => value.clone_into(old),
            None => self.add(name, value),
        }
    }

    /// Makes `value`, spaces and all, the tag's only value. An empty one clears the tag.
    pub fn replace(&mut self, name: &str, value: &str) {
        let place = self.pairs.iter().position(|(key, _)| key.eq_ignore_ascii_case(name));
        let name = place.map_or(name.into(), |place| self.pairs[place].0.clone());
        self.take(&name);
        if !value.is_empty() {
            let tag = (name, value.replace(is_unprintable, " "));
            self.pairs.insert(place.unwrap_or(self.pairs.len()), tag);
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// The tag's value, as far as it is [`known`].
    pub fn known(&self, name: &str) -> Option<&str> {
        known(self.get(name)?)
    }

    pub fn take(&mut self, name: &str) -> Option<String> {
        let value = self.get(name)?.to_owned();
        self.pairs.retain(|(key, _)| !key.eq_ignore_ascii_case(name));
        Some(value)
    }

    pub fn rename(&mut self, old: &str, new: &str) {
        let named = self.pairs.iter_mut().filter(|(key, _)| key.eq_ignore_ascii_case(old));
        named.for_each(|(key, _)| *key = new.into());
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.pairs.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn verdict(&self) -> Option<Verdict> {
        Verdict::read(self.get(RESULT)?)
    }

    /// The resignation or the agreed draw that the tags state. Other results leave a game open.
    pub fn ending(&self) -> Option<Ending> {
        let (ending, termination) = match self.verdict()? {
            Verdict::Win(winner) => (Ending::Resignation(!winner), RESIGNATION),
            Verdict::Draw => (Ending::Agreement, AGREEMENT),
        };
        self.get(TERMINATION)?.eq_ignore_ascii_case(termination).then_some(ending)
    }

    /// Takes out the result that they state, as a line of tag pairs; empty if there is none.
    pub fn take_claim(&mut self) -> String {
        let mut claim = String::new();
        if self.verdict().is_some() {
            for name in RESULT_TAGS {
                if let Some(value) = self.get(name) {
                    write_pair(&mut claim, name, value);
                }
            }
        }
        self.drop_result();
        claim.trim_end().replace('\n', " ")
    }

    pub fn drop_result(&mut self) {
        for name in RESULT_TAGS {
            self.take(name);
        }
    }

    /// Readies the values for other programs' formats, whose readers trim them.
    pub fn escape(&mut self) {
        for (_, value) in &mut self.pairs {
            *value = escape::escape(value.trim_matches(is_space), |_, _, _| false);
        }
    }

    pub fn unescape(&mut self) {
        for (_, value) in self.pairs.iter_mut().filter(|(_, value)| value.contains('&')) {
            *value = escape::unescape(value).replace(is_unprintable, " ");
        }
    }
}

/// A result. `1-0` is a win for Red in Xiangqi, and for Black in Gomoku.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Win(Side),
    Draw,
}

impl From<Verdict> for GameResult {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Win(winner) => Self::Win(winner),
            Verdict::Draw => Self::Draw,
        }
    }
}

impl Verdict {
    /// `None` for the result of a game of one player.
    pub fn of(result: GameResult) -> Option<Self> {
        match result {
            GameResult::Win(winner) => Some(Self::Win(winner)),
            GameResult::Draw => Some(Self::Draw),
            GameResult::Won | GameResult::Lost | GameResult::Stopped => None,
        }
    }

    pub fn read(text: &str) -> Option<Self> {
        match in_ascii(text).as_str() {
            "1-0" | "1:0" | "2-0" | "红胜" | "紅勝" | "红先胜" | "紅先勝" | "红方胜" => {
                Some(Self::Win(Side::First))
            }
            "0-1" | "0:1" | "0-2" | "黑胜" | "黑勝" | "红先负" | "紅先負" | "黑方胜" => {
                Some(Self::Win(Side::Second))
            }
            "1/2-1/2" | "1/2" | "½-½" | "0.5-0.5" | "1-1" | "和棋" | "和局" | "红先和"
            | "紅先和" => Some(Self::Draw),
            _ => None,
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Win(Side::First) => "1-0",
            Self::Win(Side::Second) => "0-1",
            Self::Draw => "1/2-1/2",
        }
    }
}

/// A value without what PGN writes for the unknown: `?`, `-` and the `.??` of a date.
pub fn known(value: &str) -> Option<&str> {
    let value = value.trim().trim_end_matches(".??");
    if value.chars().all(|c| matches!(c, '?' | '-' | '.')) { None } else { Some(value) }
}

/// Appends `[Name "value"]` as a line.
pub fn write_pair(out: &mut String, name: &str, value: &str) {
    let _ = writeln!(out, "[{name} \"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""));
}

pub fn name(input: &str) -> IResult<&str, &str> {
    take_while1(|c: char| c.is_alphanumeric() || "_-+#=".contains(c)).parse(input)
}

/// `[Name "`, after which a line can only be meant as a tag.
pub fn opening(input: &str) -> IResult<&str, &str> {
    delimited((char('['), gap), name, (gap, one_of(QUOTES))).parse(input)
}

/// A value with its escapes undone, up to the first place where `ends` matches.
fn value_until<'a, O>(
    ends: impl Parser<&'a str, Output = O, Error = nom::error::Error<&'a str>>,
) -> impl Parser<&'a str, Output = String, Error = nom::error::Error<&'a str>> {
    let escape = alt((value('"', tag("\\\"")), value('\\', tag("\\\\"))));
    let letter = alt((escape, preceded(not(ends), none_of("\n"))));
    fold_many0(letter, String::new, |mut text, c| {
        text.push(c);
        text
    })
}

/// As [`pair`], of a tag as nearly all are: with letters for a name, and nothing escaped.
#[inline]
pub fn plain_pair(input: &str) -> Option<(&str, (&str, &str))> {
    let input = input.strip_prefix('[')?;
    let (name, rest) = input.split_at(input.bytes().take_while(u8::is_ascii_alphabetic).count());
    let rest = rest.strip_prefix(" \"").filter(|_| !name.is_empty())?;
    let (value, rest) = rest.split_at(memchr::memchr3(b'"', b'\\', b'\n', rest.as_bytes())?);
    Some((rest.strip_prefix("\"]")?, (name, value)))
}

/// A tag as the standard has it, in which only a plain quote ends the value.
fn strict_pair(input: &str) -> IResult<&str, (&str, Cow<'_, str>)> {
    let plain = take_till(|c| matches!(c, '"' | '\\' | '\n')).map(Cow::from);
    let escaped = value_until(char('"')).map(Cow::from);
    let text = alt((terminated(plain, tag("\"]")), terminated(escaped, tag("\"]"))));
    (delimited(char('['), name, tag(" \"")), text).parse(input)
}

/// `[Name "value"]`. Many programs escape neither quotes nor backslashes, and people leave out
/// the quotes.
pub fn pair(input: &str) -> IResult<&str, (&str, Cow<'_, str>)> {
    let closing = || (one_of(QUOTES), gap, char(']'));
    let escaped = terminated(value_until(closing()), closing());
    let raw = not_line_ending.map_opt(|line: &str| line.trim_end().strip_suffix("\"]"));
    let quoted = (opening, alt((escaped, raw.map(str::to_owned))));
    let ascii_name = take_while1(|c: char| c.is_ascii_alphabetic());
    let bare = (terminated(ascii_name, space1), is_not("[]\"\n").map(str::to_owned));
    let loose = alt((quoted, delimited((char('['), space0), bare, char(']'))));
    alt((strict_pair, loose.map(|(name, value)| (name, value.into())))).parse(input)
}
