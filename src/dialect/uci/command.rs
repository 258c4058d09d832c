//! What a GUI asks for, and its grammar. GUIs mix the two protocols, so one grammar has both.

use nom::branch::alt;
use nom::combinator::{not, opt};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::flavour::Flavour;
use super::go::GoParams;
use super::position::{UciMove, UciPosition};
use crate::dialect::words::{keyword, word};
use crate::model::Quoted;
use crate::session::Problem;

pub enum UciCommand {
    Handshake(Flavour),
    IsReady,
    NewGame,
    /// The name is in lower case, and without its spaces.
    SetOption {
        name: String,
        value: String,
    },
    Position(Result<UciPosition, Problem>),
    Probe(Result<UciPosition, Problem>),
    BanMoves(Vec<UciMove>),
    Go(Box<GoParams>),
    Stop,
    PonderHit,
    Display,
    /// The native protocol takes over.
    Native,
    Quit,
    /// Needs no answer and changes nothing.
    Idle,
    Unknown(Quoted),
}

impl UciCommand {
    pub fn parse(line: &str) -> Self {
        command(line).map_or(Self::Idle, |(_, command)| command)
    }
}

fn command(line: &str) -> IResult<&str, UciCommand> {
    use UciCommand as C;
    let (arguments, name) = word.map(str::to_ascii_lowercase).parse(line)?;
    let command = match name.as_str() {
        "setoption" => return option(arguments),
        "banmoves" => return many0(word.map(UciMove::read)).map(C::BanMoves).parse(arguments),
        "go" => return GoParams::parse.map(|params| C::Go(params.into())).parse(arguments),
        "position" => C::Position(UciPosition::read(arguments)),
        "fen" | "startpos" => C::Position(UciPosition::read(line)),
        "probe" => C::Probe(UciPosition::read(arguments)),
        "uci" => C::Handshake(Flavour::Uci),
        "ucci" => C::Handshake(Flavour::Ucci),
        "isready" => C::IsReady,
        "ucinewgame" => C::NewGame,
        "stop" => C::Stop,
        "ponderhit" => C::PonderHit,
        "d" => C::Display,
        "newgame" => C::Native,
        "quit" => C::Quit,
        "debug" | "register" => C::Idle,
        _ => C::Unknown(Quoted::new(&name)),
    };
    Ok(("", command))
}

/// `name NAME [value VALUE]`, or `NAME [VALUE]`.
fn option(input: &str) -> IResult<&str, UciCommand> {
    let in_uci = (keyword("name"), many0(preceded(not(keyword("value")), word)), opt(word));
    let name = alt((in_uci.map(|(_, name, _)| name), opt(word).map(Vec::from_iter)));
    (name, many0(word))
        .map(|(name, value)| UciCommand::SetOption {
            name: name.concat().to_ascii_lowercase(),
            value: value.join(" "),
        })
        .parse(input)
}
