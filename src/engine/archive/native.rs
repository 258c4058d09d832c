//! The native format: a script that gives the same game whether it is loaded or piped.

use std::fmt::Write;

use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, space0, space1, u64 as number};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{ArchiveError, Loaded, MOST_LINE_BYTES, bad, replay, summary};
use crate::engine::as_strs;
use crate::engine::session::Session;
use crate::game::{Error, ErrorCode, Form, Notation, Quoted, Settings, Value};
use crate::protocol::{self, Command, words};
use crate::record::text::{line_starts, split_line};
use crate::record::{Shelf, Tags, tags};

/// Raised only by a change that an earlier release would misread. Every version stays readable.
const VERSION: u64 = 1;
const HEADING: &str = "boardline save, version";

pub fn write(game: &dyn Session) -> Result<String, ArchiveError> {
    if summary::move_count(game) > MOST_LINE_BYTES {
        return Err(ArchiveError::TooLong);
    }
    let (newgame, opener) = newgame_line(game);
    let mut out = format!("# {HEADING} {VERSION}\n{newgame}\n");
    for (name, value) in summary::fresh_tags(game).iter() {
        out += "# ";
        tags::write_pair(&mut out, name, value);
    }
    out += &position_line(game);
    if let Some(side) = opener {
        let _ = writeln!(out, "set opponent {side}");
    }
    if let Some(side) = game.resigner() {
        let _ = writeln!(out, "{}", format!("resign {side}").trim_end());
    }
    if out.lines().any(|line| line.len() > MOST_LINE_BYTES) {
        return Err(ArchiveError::TooLong);
    }
    Ok(out)
}

/// The line, and the opponent that it leaves out: one that opens would answer `newgame`.
fn newgame_line(game: &dyn Session) -> (String, Option<String>) {
    let (name, settings) = (summary::name(game), game.game_line());
    let first = settings.get("first").or_else(|| Some(summary::sides(&name)?[0].to_owned()));
    let opener = settings.get("opponent").filter(|side| Some(side) == first.as_ref());
    let mut line = format!("newgame {name}");
    for fact in settings.facts.iter().filter(|fact| fact.form == Form::Keyed) {
        if fact.key != "opponent" || opener.is_none() {
            let _ = write!(line, " {}={}", fact.key, words::quote(&fact.value.to_string()));
        }
    }
    (line, opener)
}

fn position_line(game: &dyn Session) -> String {
    let mut line =
        game.start_fen().map_or("position startpos".into(), |fen| format!("position fen {fen}"));
    if let Some(Value::List(moves)) = game.history(Notation::Plain).facts.get("moves") {
        for (index, mv) in moves.iter().enumerate() {
            let text = mv.to_string();
            // Moves of one letter make a run.
            line += if index == 0 {
                " moves "
            } else if text.len() > 1 {
                " "
            } else {
                ""
            };
            line += &text;
        }
    }
    line + "\n"
}

fn version(input: &str) -> IResult<&str, u64> {
    preceded((char('#'), space0, tag_no_case(HEADING), space1), number).parse(input)
}

fn starts_game(from_line: &str) -> bool {
    let first_word = from_line.split(words::is_space).next();
    first_word.is_some_and(|word| word.eq_ignore_ascii_case("newgame"))
}

/// The text from its first command or its heading on, if it is a script.
pub fn script(text: &str) -> Option<&str> {
    let first = line_starts(text).find(|from| !from.starts_with('#') || version(from).is_ok());
    let headed = || line_starts(text).find(|from| version(from).is_ok());
    first.filter(|from| starts_game(from)).or_else(headed)
}

/// Puts each game of `script`, a part of `text`, on the shelf.
pub fn read(
    text: &str,
    script: &str,
    given: &Settings,
    shelf: &mut Shelf<Loaded, Error>,
) -> Result<(), Error> {
    for from in line_starts(script) {
        if let Ok((_, found)) = version(from)
            && found > VERSION
        {
            let why =
                format!("this save is version {found}, and this release reads up to {VERSION}");
            return Err(bad(text, from, why));
        }
        if starts_game(from) {
            shelf.add(|| read_game(text, from, given));
        } else if shelf.count == 0 && !from.starts_with('#') {
            return Err(bad(text, from, foreign(from)));
        }
    }
    Ok(())
}

fn read_game(text: &str, from: &str, given: &Settings) -> Result<Loaded, Error> {
    let blame = |error| bad(text, from, error);
    let Some(Command::NewGame { game, settings }) = parse(from).map_err(blame)? else {
        return Err(blame(foreign(from)));
    };
    let mut game = replay::start(&game, &settings, given, blame)?;
    let mut tags = Tags::default();
    let mut has_position = false;
    for from in line_starts(from).skip(1).take_while(|from| !starts_game(from)) {
        if let Ok((_, (name, value))) = preceded((char('#'), space0), tags::pair).parse(from) {
            tags.add(name, &value);
        }
        let done = parse(from).and_then(|command| match command {
            None => Ok(()),
            Some(Command::Position { fen, moves }) if !has_position => {
                has_position = true;
                set_position(&mut *game, fen.as_deref(), &as_strs(&moves))
            }
            Some(Command::Set { name, value }) if name.eq_ignore_ascii_case("opponent") => {
                game.set("opponent", given.text("opponent").unwrap_or(&value))
            }
            Some(Command::Resign(side)) => game.resign(side.as_deref()).map(drop),
            Some(_) => Err(foreign(from)),
        });
        done.map_err(|error| bad(text, from, error))?;
    }
    // Someone has taken the resignation out by hand.
    if tags.resigner().is_some() && game.outcome().is_none() {
        summary::drop_result(&mut tags);
    }
    summary::attach_tags(&mut *game, tags);
    Ok(Loaded { game, format: "native", skipped: Vec::new() })
}

fn parse(from_line: &str) -> Result<Option<Command>, Error> {
    match split_line(from_line).0 {
        line if line.len() > MOST_LINE_BYTES => Err(ArchiveError::TooLong.into()),
        line => protocol::parse(line),
    }
}

fn set_position(game: &mut dyn Session, fen: Option<&str>, moves: &[&str]) -> Result<(), Error> {
    let Some(dropped) = game.set_position(fen, moves)?.and_then(|result| result.get("dropped"))
    else {
        return Ok(());
    };
    let why = format!(
        "the game is over after move {}, and {dropped} more follow",
        summary::move_count(game)
    );
    Err(Error::new(ErrorCode::BadRecord, why))
}

fn foreign(from_line: &str) -> Error {
    let why = format!(
        "{} has no place in a save, which holds newgame, one position, set opponent and resign; \
         \"boardline FILE\" runs any script",
        Quoted::new(split_line(from_line).0)
    );
    Error::new(ErrorCode::BadRecord, why)
}
