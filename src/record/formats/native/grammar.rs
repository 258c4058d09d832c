//! The few commands that a save is made of.

use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while1};
use nom::character::complete::{
    char, space0, space1, u32 as milliseconds, u64 as number, usize as ply,
};
use nom::combinator::{opt, success, value, verify};
use nom::multi::{many0, many1};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use crate::model::words::{self, MOST_LINE_BYTES, Word, key, word};
use crate::model::{Mark, Settings, token};
use crate::record::tags::Tags;

/// Raised only by a change that an earlier release would misread. Every version stays readable.
pub const NEWEST_VERSION: u64 = 2;
pub const HEADING: &str = "boardline save, version";
/// Starts a comment that holds an SGF property of the cursor's node.
pub const PROPERTY: &str = "sgf";
/// The protocol's longest line, less room for a command's name and settings.
pub const MOST_COMMAND_BYTES: usize = MOST_LINE_BYTES - 256;

type Error<'a> = nom::error::Error<&'a str>;

#[derive(Clone)]
pub enum Command {
    NewGame(Word, Settings),
    Position { fen: Option<String>, moves: Vec<Word> },
    Variation(Vec<Word>),
    Goto(usize),
    Comment(String),
    Mark(Option<Mark>),
    Tag(Word, Word),
    Resign(Option<Word>),
    Draw,
    Forfeit(Word),
    Clocks([Duration; 2]),
    Opponent(Word),
}

pub fn version(input: &str) -> IResult<&str, u64> {
    preceded((char('#'), space0, tag_no_case(HEADING), space1), number).parse(input)
}

/// `# sgf LB ["hh:A"]`.
pub fn property(line: &str) -> Option<(String, Vec<String>)> {
    let name = take_while1(|c: char| c.is_ascii_uppercase());
    let parsed: IResult<_, _> = preceded((tag("# "), tag(PROPERTY), space1), name).parse(line);
    let (values, name) = parsed.ok()?;
    let values: Vec<String> = serde_json::from_str(values).ok()?;
    (!values.is_empty()).then(|| (name.to_owned(), values))
}

fn keyword<'a>(name: &'static str) -> impl Parser<&'a str, Output = Word, Error = Error<'a>> {
    verify(word, move |word: &Word| word.eq_ignore_ascii_case(name))
}

fn position(input: &str) -> IResult<&str, Command> {
    let field = verify(word, |word: &Word| !word.eq_ignore_ascii_case("moves"));
    let fen = preceded(keyword("fen"), many1(field)).map(|fields| Some(fields.join(" ")));
    let moves = opt(preceded(keyword("moves"), many0(word))).map(Option::unwrap_or_default);
    (alt((value(None, keyword("startpos")), fen)), moves)
        .map(|(fen, moves)| Command::Position { fen, moves })
        .parse(input)
}

fn time(input: &str) -> IResult<&str, Duration> {
    word.map_opt(|word| token::whole(milliseconds, &word))
        .map(|count| Duration::from_millis(count.into()))
        .parse(input)
}

fn arguments<'a>(name: &str, input: &'a str) -> IResult<&'a str, Command> {
    match name {
        "newgame" => (word, many0((key, word)))
            .map(|(game, pairs)| Command::NewGame(game, pairs.into_iter().collect()))
            .parse(input),
        "position" => position(input),
        "variation" => many1(word).map(Command::Variation).parse(input),
        "goto" => {
            let number = word.map_opt(|word| token::whole(ply, &word));
            alt((value(0, keyword("start")), number)).map(Command::Goto).parse(input)
        }
        "comment" => {
            let text = words::json_string.map_opt(|source| serde_json::from_str(source).ok());
            alt((text, success(String::new()))).map(Command::Comment).parse(input)
        }
        "mark" => {
            let mark = word.map_opt(|word| word.parse().ok()).map(Some);
            alt((value(None, keyword("none")), mark)).map(Command::Mark).parse(input)
        }
        "tag" => (verify(word, |name: &Word| Tags::is_name(name)), opt(word))
            .map(|(name, value)| Command::Tag(name, value.unwrap_or_default()))
            .parse(input),
        "resign" => opt(word).map(Command::Resign).parse(input),
        "draw" => Ok((input, Command::Draw)),
        "forfeit" => word.map(Command::Forfeit).parse(input),
        "clocks" => (time, time).map(|times| Command::Clocks(times.into())).parse(input),
        "set" => {
            let name = verify(key, |name: &Word| name.eq_ignore_ascii_case("opponent"));
            preceded(name, word).map(Command::Opponent).parse(input)
        }
        "setoption" => preceded((keyword("name"), keyword("opponent"), keyword("value")), word)
            .map(Command::Opponent)
            .parse(input),
        _ => nom::combinator::fail().parse(input),
    }
}

/// `None` if the line, which is not blank, is no command of a save.
pub fn command(line: &str) -> Option<Command> {
    let (rest, name) = word(line).ok()?;
    let name = words::narrow(&name).to_ascii_lowercase();
    // A user's text keeps its full-width characters.
    let is_verbatim = matches!(name.as_str(), "comment" | "tag");
    let rest = if is_verbatim { rest.into() } else { words::narrow(rest) };
    token::whole(terminated(|input| arguments(&name, input), words::end), &rest)
}
