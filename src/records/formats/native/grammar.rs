//! The few commands that a save is made of.

use std::time::Duration;

use nom::bytes::complete::{tag, tag_no_case, take_while1};
use nom::character::complete::{char, space0, space1, u64 as number};
use nom::combinator::{opt, success};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::model::syntax::{Fault, Syntax, word};
use crate::model::words::{self, MAX_LINE_BYTES, Word};
use crate::model::{Mark, Quoted};
use crate::records::edit::{Moves, Target};
use crate::records::error::Defect;
use crate::records::new_game::NewGame;
use crate::records::script;

/// Raised only by a change that an earlier release would misread. Every version stays readable.
pub const NEWEST_VERSION: u64 = 2;
pub const HEADING: &str = "boardline save, version";
/// Starts a comment that holds an SGF property of the cursor's node.
pub const PROPERTY: &str = "sgf";
/// The protocol's longest line, less room for a command's name and settings.
pub const MAX_COMMAND_BYTES: usize = MAX_LINE_BYTES - 256;

#[derive(Clone)]
pub enum Command {
    NewGame(NewGame),
    Position { fen: Option<String>, moves: Moves },
    Variation(Moves),
    Try(Moves),
    Goto(Target),
    Comment(String),
    Mark(Option<Mark>),
    Label(Word, String),
    Tag(Word, String),
    Resign(Option<Word>),
    Draw,
    Promote,
    PlayOn,
    Delete,
    Forfeit(Word),
    Clocks([Duration; 2]),
    Opponent(Word),
}

pub fn version(input: &str) -> IResult<&str, u64> {
    preceded((char('#'), space0, tag_no_case(HEADING), space1), number).parse(input)
}

/// `# sgf TR ["hh"]`.
pub fn property(line: &str) -> Option<(String, Vec<String>)> {
    let name = take_while1(|c: char| c.is_ascii_uppercase());
    let parsed: IResult<_, _> = preceded((tag("# "), tag(PROPERTY), space1), name).parse(line);
    let (values, name) = parsed.ok()?;
    let values: Vec<String> = serde_json::from_str(values).ok()?;
    (!values.is_empty()).then(|| (name.to_owned(), values))
}

/// Reads a line that is not blank. One that is no command of a save is foreign.
pub fn command(line: &str) -> Result<Command, Defect> {
    let foreign = || Defect::Foreign(Quoted::new(line));
    let (rest, name) = words::word(line).map_err(|_| foreign())?;
    let narrowed = &*words::narrow(rest);
    let opponent = |(name, side): (Word, Word)| {
        name.eq_ignore_ascii_case("opponent").then_some(Command::Opponent(side))
    };
    let command = match &*words::narrow(&name).to_ascii_lowercase() {
        "newgame" => script::new_game.map(Command::NewGame).whole(narrowed),
        "position" => {
            script::position.map(|(fen, moves)| Command::Position { fen, moves }).whole(narrowed)
        }
        "try" => script::variation.map(Command::Try).whole(narrowed),
        "variation" => script::variation.map(Command::Variation).whole(narrowed),
        "goto" => script::target.map(Command::Goto).whole(narrowed),
        // A user's text keeps its full-width characters.
        "comment" => script::comment.map(Command::Comment).whole(rest),
        "label" => script::label.map(|(point, text)| Command::Label(point, text)).whole(rest),
        "tag" => script::tag.map(|(name, value)| Command::Tag(name, value)).whole(rest),
        "mark" => script::mark.map(Command::Mark).whole(narrowed),
        "resign" => opt(word).map(Command::Resign).whole(narrowed),
        "draw" => success(Command::Draw).whole(narrowed),
        "promote" => success(Command::Promote).whole(narrowed),
        "playon" => success(Command::PlayOn).whole(narrowed),
        "delete" => success(Command::Delete).whole(narrowed),
        "forfeit" => script::side.map(Command::Forfeit).whole(narrowed),
        "clocks" => script::times.map(Command::Clocks).whole(narrowed),
        "set" => script::set.map_opt(opponent).whole(narrowed),
        "setoption" => script::set_option.map_opt(opponent).whole(narrowed),
        _ => return Err(foreign()),
    };
    command.map_err(|fault| match fault {
        Fault::Setting(error) | Fault::Choice(error) => Defect::Setting(error),
        _ => foreign(),
    })
}
