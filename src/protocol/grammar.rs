//! From a line to a [`Command`]. The grammar knows no game's moves.

use std::time::Duration;

use nom::Parser;
use nom::character::complete::one_of;
use nom::combinator::{opt, peek};
use strum::VariantNames;

use super::arguments::Arguments;
use super::command::Command;
use crate::library::{SaveOptions, Selection};
use crate::model::words::{self, Word};
use crate::model::{
    Expected, GameKind, MOST_TIME, Mark, NameKind, SettingError, SettingValue, Settings, read_name,
    token,
};
use crate::record::Format;
use crate::search::{Limits, Method, TimeLeft};
use crate::session::{
    Argument, ClockAction, CommandName, Count, Go, Moves, OptionName, Problem, SyntaxError, Target,
};

const MOST_MILLIS: u64 = MOST_TIME.as_millis() as u64;
const GO_LIMITS: &[&str] = &[
    "depth",
    "nodes",
    "movetime",
    "mate",
    "level",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "infinite",
    "searchmoves",
];
const AUTO_LIMITS: &[&str] = GO_LIMITS.split_at(GO_LIMITS.len() - 1).0;
const REVIEW_LIMITS: &[&str] = &["depth", "nodes", "movetime"];
const SOLVE_LIMITS: &[&str] = &["depth", "nodes", "movetime", "mate"];

/// Reads one line; `None` if it is blank or a comment.
pub fn parse(line: &str) -> Result<Option<Command>, Problem> {
    let mut arguments = Arguments { command: None, rest: line };
    let Some(first) = arguments.word()? else { return Ok(None) };
    let first = if first.is_ascii() { first } else { words::narrow(&first).into() };
    if let Ok(name) = first.parse() {
        return parse_arguments(name, arguments.rest).map(Some);
    }
    let rest = words::narrow(arguments.rest);
    let words = Arguments { command: None, rest: &rest }.words(vec![first])?;
    Ok(Some(Command::Bare(Moves::Words(words))))
}

/// Reads what follows a command's name.
#[inline]
pub fn parse_arguments(name: CommandName, text: &str) -> Result<Command, Problem> {
    use CommandName as C;
    // Paths, records and people's own words keep their full-width characters.
    let is_verbatim = matches!(name, C::Save | C::Load | C::List | C::Import | C::Comment | C::Tag)
        || matches!(name, C::Set | C::SetOption) && names_book(text);
    let text = if is_verbatim { text.into() } else { words::narrow(text) };
    let mut arguments = Arguments { command: Some(name), rest: &text };
    let command = command(name, &mut arguments)?;
    arguments.finish()?;
    Ok(command)
}

/// Whether these arguments of `set` or `setoption` give the book's path.
fn names_book(text: &str) -> bool {
    let keys = nom::combinator::iterator(text, words::key);
    keys.take(2).any(|key| key.parse() == Ok(OptionName::Book))
}

/// Reads the `key=value` pairs that end a command.
pub fn parse_settings(name: CommandName, text: &str) -> Result<Settings, Problem> {
    Arguments { command: Some(name), rest: text }.pairs_after_text()
}

fn command(name: CommandName, arguments: &mut Arguments) -> Result<Command, Problem> {
    use CommandName as C;
    Ok(match name {
        C::NewGame => {
            let game = arguments.required(Argument::Game)?;
            let settings = arguments.pairs()?;
            Command::NewGame(game_kind(&game)?, settings)
        }
        C::Move => Command::Move(moves(arguments)?),
        C::Place => Command::Place(moves(arguments)?),
        C::Auto => auto(arguments)?,
        C::Go => Command::Go(limits(arguments, GO_LIMITS)?.into()),
        C::Stop => Command::Stop,
        C::Undo => Command::Undo(count(arguments)?),
        C::Redo => Command::Redo(count(arguments)?),
        C::Resign => Command::Resign(arguments.word()?),
        C::Draw => Command::Draw,
        C::Clocks if arguments.keyword("stop") => Command::Clocks(ClockAction::Stop),
        C::Clocks if arguments.keyword("start") => Command::Clocks(ClockAction::Start),
        C::Clocks => Command::Clocks(ClockAction::Set([time(arguments)?, time(arguments)?])),
        C::Forfeit => Command::Forfeit(arguments.required(Argument::Side)?),
        C::Legal => Command::Legal(arguments.word()?),
        C::Board | C::Show => Command::Board,
        C::State => Command::State,
        C::History => Command::History,
        C::Fen => Command::Fen,
        C::Position => position(arguments)?,
        C::Goto => Command::Goto(target(arguments)?),
        C::Tree => Command::Tree,
        C::Variation => {
            let first = arguments.required(Argument::Move)?;
            Command::Variation(Moves::Words(arguments.words(vec![first])?))
        }
        C::Comment => Command::Comment(comment(arguments)?),
        C::Mark => Command::Mark(mark(&arguments.required(Argument::Mark)?)?),
        C::Promote => Command::Promote,
        C::Delete => Command::Delete,
        C::Tags => Command::Tags,
        C::Tag => {
            let name = arguments.key()?.ok_or_else(|| arguments.missing(Argument::Name))?;
            Command::Tag { name, value: arguments.words(Vec::new())?.join(" ") }
        }
        C::Use => Command::Use(arguments.required(Argument::Name)?.to_ascii_lowercase()),
        C::Review => {
            let annotate = arguments.keyword("annotate");
            Command::Review { annotate, limits: limits(arguments, REVIEW_LIMITS)?.limits.into() }
        }
        C::Solve => solve(arguments)?,
        C::Perft => {
            let depth = arguments.number("depth", 0..=Go::MOST_PERFT_DEPTH)?;
            let depth = depth.ok_or_else(|| arguments.missing(Argument::Depth))?;
            Command::Perft { depth, divide: arguments.keyword("divide") }
        }
        C::Eval => Command::Eval,
        C::Set => {
            let name = arguments.key()?.ok_or_else(|| arguments.missing(Argument::Name))?;
            set(&name, arguments)?
        }
        C::SetOption => {
            arguments.expect("name")?;
            let name = arguments.required(Argument::Name)?;
            arguments.expect("value")?;
            set(&name, arguments)?
        }
        C::Settings => {
            let game = arguments.word()?;
            arguments.finish()?;
            Command::Settings(game.as_deref().map(game_kind).transpose()?)
        }
        C::Save => {
            let path = arguments.required(Argument::File)?;
            Command::Save(path.as_str().into(), save_options(&arguments.pairs_after_text()?)?)
        }
        C::Load => {
            let path = arguments.required(Argument::File)?;
            Command::Load(path.as_str().into(), arguments.pairs_after_text()?)
        }
        C::Export => Command::Export(arguments.required(Argument::Format)?),
        C::Import if words::is_blank(arguments.rest) => {
            return Err(arguments.missing(Argument::Record));
        }
        C::Import => Command::Import(arguments.json_string()?, arguments.pairs_after_text()?),
        C::List => {
            let path = arguments.required(Argument::File)?;
            Command::List(path.as_str().into(), selection(&arguments.pairs_after_text()?)?.into())
        }
        C::Book => Command::Book,
        C::Scores => Command::Scores,
        C::Hello => Command::Hello,
        C::IsReady => Command::IsReady,
        C::Help => Command::Help(arguments.word()?),
        C::Quit => Command::Quit,
    })
}

pub fn game_kind(word: &str) -> Result<GameKind, SettingError> {
    word.parse().map_err(|_| SettingError::unknown(NameKind::Game, word, GameKind::VARIANTS))
}

fn moves(arguments: &mut Arguments) -> Result<Moves, Problem> {
    arguments.words(Vec::new()).map(Moves::Words)
}

fn count(arguments: &mut Arguments) -> Result<Count, Problem> {
    if arguments.rest.is_empty() {
        return Ok(Count::Turn);
    }
    if arguments.keyword("all") {
        return Ok(Count::All);
    }
    Ok(arguments.number("plies", 1..=usize::MAX >> 1)?.map_or(Count::Turn, Count::Plies))
}

fn time(arguments: &mut Arguments) -> Result<Duration, Problem> {
    let millis = arguments.number("time", 0..=MOST_MILLIS)?;
    millis.map(Duration::from_millis).ok_or_else(|| arguments.missing(Argument::Time))
}

fn position(arguments: &mut Arguments) -> Result<Command, Problem> {
    let mut fen = None;
    if !arguments.keyword("startpos") {
        arguments.expect("fen")?;
        let fields = arguments.words_until(|word| word.eq_ignore_ascii_case("moves"))?;
        if fields.is_empty() {
            return Err(arguments.missing(Argument::Fen));
        }
        fen = Some(fields.join(" "));
    }
    let moves = if arguments.keyword("moves") { moves(arguments)? } else { Moves::default() };
    Ok(Command::Position { fen, moves })
}

fn target(arguments: &mut Arguments) -> Result<Target, Problem> {
    let word = arguments.key()?.ok_or_else(|| arguments.missing(Argument::Target))?;
    let signed = |word: &str| {
        let size =
            token::integer.map(|number| number.unsigned_abs().try_into().unwrap_or(usize::MAX));
        token::whole((peek(opt(one_of("+-"))), size), word)
    };
    match (word.to_ascii_lowercase().as_str(), signed(&word)) {
        ("start", _) => Ok(Target::Start),
        ("end", _) => Ok(Target::End),
        ("node", _) => {
            let id = arguments.value_of(&word)?;
            match signed(&id) {
                Some((None, id)) => Ok(Target::Node(id)),
                _ => Err(arguments.unexpected(&id)),
            }
        }
        (_, Some((None, ply))) => Ok(Target::Ply(ply)),
        (_, Some((Some('+'), plies))) => Ok(Target::Forward(plies)),
        (_, Some((Some(_), plies))) => Ok(Target::Back(plies)),
        (_, None) => Err(arguments.unexpected(&word)),
    }
}

/// A JSON string, or else the words as they stand.
fn comment(arguments: &mut Arguments) -> Result<String, Problem> {
    let text = arguments.rest.trim_start_matches(words::is_space);
    let has_words_after_quote =
        words::json_string(text).is_ok_and(|(rest, _)| !words::is_blank(rest));
    if text.starts_with('"') && !has_words_after_quote {
        return arguments.json_string();
    }
    arguments.rest = "";
    Ok(words::before_comment(text).trim_end_matches(words::is_space).into())
}

fn mark(word: &str) -> Result<Option<Mark>, SyntaxError> {
    if word.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    read_name("mark", word).map(Some).map_err(SyntaxError::Choice)
}

fn set(name: &str, arguments: &mut Arguments) -> Result<Command, Problem> {
    let value = arguments.value_of(name)?;
    arguments.finish()?;
    let unknown = |_| SettingError::unknown(NameKind::Option, name, OptionName::VARIANTS);
    Ok(Command::Set(name.parse().map_err(unknown)?, value))
}

fn save_options(given: &Settings) -> Result<SaveOptions, Problem> {
    given.check_keys(NameKind::Setting, &["format", "append", "replace"])?;
    let format = given.text("format").map(Format::named).transpose()?;
    let append = given.switch("append")?.unwrap_or(false);
    let replace = given.switch("replace")?.unwrap_or(false);
    if append && replace {
        let value = SettingValue::Switch(false);
        let expected = Expected::ValueWith { value, key: "append", other: "on" };
        return Err(SettingError::value("replace", "on", expected).into());
    }
    Ok(SaveOptions { format, append, replace })
}

fn selection(given: &Settings) -> Result<Selection, Problem> {
    given.check_keys(NameKind::Setting, &["from", "count", "player", "event"])?;
    let number = |key| given.number(key, 1..=u32::MAX as usize);
    Ok(Selection {
        skip: number("from")?.map_or(0, |from| from - 1),
        count: number("count")?,
        player: given.text("player").map(str::to_owned),
        event: given.text("event").map(str::to_owned),
    })
}

fn auto(arguments: &mut Arguments) -> Result<Command, Problem> {
    let count =
        if arguments.peek().is_some_and(|word| token::whole(token::integer, &word).is_some()) {
            arguments.number("moves", 1..=u64::MAX >> 1)?
        } else {
            (!arguments.keyword("all")).then_some(1)
        };
    let go = limits(arguments, AUTO_LIMITS)?;
    if go.infinite {
        return Err(SettingError::value("auto", "infinite", Expected::FiniteLimit).into());
    }
    Ok(Command::Auto { count, go: go.into() })
}

fn solve(arguments: &mut Arguments) -> Result<Command, Problem> {
    let mut annotate = arguments.keyword("annotate");
    let method = arguments.peek().and_then(|word| word.parse().ok());
    if method.is_some() {
        arguments.word()?;
    }
    annotate = annotate || arguments.keyword("annotate");
    let limits = limits(arguments, SOLVE_LIMITS)?.limits.into();
    Ok(Command::Solve { method: method.unwrap_or(Method::Any), annotate, limits })
}

fn limits(arguments: &mut Arguments, known: &[&'static str]) -> Result<Go, Problem> {
    let is_known = |word: &str| known.iter().any(|limit| word.eq_ignore_ascii_case(limit));
    let mut pairs = Vec::new();
    let mut only = Moves::default();
    while let Some(key) = arguments.key()? {
        if !is_known(&key) {
            return Err(SettingError::unknown(NameKind::Limit, &key, known).into());
        }
        let value = match key.to_ascii_lowercase().as_str() {
            "infinite" => Word::default(),
            "searchmoves" => {
                only = Moves::Words(arguments.words_until(is_known)?);
                if only.is_empty() {
                    return Err(arguments.missing(Argument::Move));
                }
                Word::default()
            }
            _ => arguments.value_of(&key)?,
        };
        pairs.push((key, value));
    }
    let given: Settings = pairs.into_iter().collect();
    given.check_keys(NameKind::Limit, known)?;
    Ok(Go { only, ..read_limits(&given)? })
}

fn read_limits(given: &Settings) -> Result<Go, SettingError> {
    let time = |key| Ok(given.number(key, 0..=MOST_MILLIS)?.map(Duration::from_millis));
    let moves_to_go = given.number("movestogo", 1..=10_000)?;
    let clock = |left, increment| {
        let increment = time(increment)?.unwrap_or_default();
        Ok(time(left)?.map(|time| TimeLeft { time, increment, moves_to_go }))
    };
    let limits = Limits {
        depth: given.number("depth", 1..=Limits::MAX_DEPTH)?,
        nodes: given.number("nodes", 1..=u64::MAX >> 1)?,
        movetime: time("movetime")?,
        mate: given.number("mate", 1..=Limits::MAX_DEPTH / 2)?,
        level: given.number("level", 1..=Limits::TOP_LEVEL)?,
        ..Limits::default()
    };
    Ok(Go {
        limits,
        white: clock("wtime", "winc")?,
        black: clock("btime", "binc")?,
        infinite: given.text("infinite").is_some(),
        ..Go::default()
    })
}

#[cfg(test)]
mod tests {
    use strum::IntoEnumIterator;

    use super::*;
    use crate::locale;
    use crate::model::ErrorCode;

    fn code(line: &str) -> ErrorCode {
        parse(line).expect_err(line).code()
    }

    #[test]
    fn spellings_of_one_command_agree() {
        for (plain, others) in [
            (
                "newgame snake size=9",
                ["NewGame snake SIZE = 9", "newgame\u{3000}snake size ９ # nine"],
            ),
            ("go depth 3 nodes 9", ["GO depth=3\tnodes =9", "\u{feff}go\u{a0}depth= 3 nodes 9"]),
            ("set hash 8", ["set hash=8", "setoption name hash value 8"]),
        ] {
            for other in others {
                assert_eq!(parse(other), parse(plain), "{other}");
            }
        }
    }

    #[test]
    fn paths_are_kept_as_typed() {
        let saved = |path: &str| Ok(Some(Command::Save(path.into(), SaveOptions::default())));
        assert_eq!(parse(r#"SAVE "C:\new ""games""\A.pgn""#), saved(r#"C:\new "games"\A.pgn"#));
        assert_eq!(parse("save 对局１.pgn"), saved("对局１.pgn"));
        for line in ["set book=对局１", "setoption name Book value 对局１"] {
            assert_eq!(parse(line), Ok(Some(Command::set(OptionName::Book, "对局１"))));
        }
    }

    #[test]
    fn a_comment_is_a_json_string_or_the_words_as_typed() {
        for (line, text) in [
            (r#"comment "two\nlines # kept" # dropped"#, "two\nlines # kept"),
            ("comment  好棋！ {a}  [b] # dropped", "好棋！ {a}  [b]"),
            (r#"comment "Best", said Red"#, r#""Best", said Red"#),
            ("comment", ""),
        ] {
            assert_eq!(parse(line), Ok(Some(Command::Comment(text.into()))), "{line}");
        }
    }

    #[test]
    fn junk_and_gaps_are_syntax_errors() {
        for line in [
            "board now",
            "undo 2x",
            "undo 1 1",
            "perft",
            "perft 2 fast",
            "position",
            "position fen",
            "position startpos h2e2",
            "go depth",
            "set hash",
            "set hash 8 9",
            "save \"open",
            "save a b",
            "load my game.pgn",
            "import h8",
            "import \"\\q\"",
            "newgame snake = 3",
            "setoption hash 8",
            "goto",
            "goto 3x",
            "goto node",
            "goto node=-1",
            "mark good",
            "comment \"open",
            "clocks 5",
            "go searchmoves depth 3",
        ] {
            assert_eq!(code(line), ErrorCode::Syntax, "{line}");
        }
    }

    #[test]
    fn numbers_out_of_range_are_bad_options() {
        let huge = format!("go nodes {}", "9".repeat(50));
        for line in ["go depth 0", "go movetime -1", "undo 0", "perft 65", "auto 0", &huge] {
            assert_eq!(code(line), ErrorCode::BadOption, "{line}");
        }
    }

    #[test]
    fn every_example_in_the_manual_is_its_command() {
        for command in CommandName::iter() {
            let example = locale::example(command);
            assert!(example.starts_with(command.name()));
            assert!(!matches!(parse(example), Err(_) | Ok(None | Some(Command::Bare(_)))));
        }
    }
}
