//! What a typed line asks for: one of the protocol's commands, or a likely guess at one.

use std::path::{Path, PathBuf};

use nom::Parser;
use nom::character::complete::{alpha1, digit1};
use nom::combinator::recognize;
use nom::multi::many1;

use crate::client::ask::Ask;
use crate::client::{paths, spelling, usual};
use crate::games::AnyMove;
use crate::locale::{Phrases, Shortcut};
use crate::model::words::{self, Word};
use crate::model::{GameKind, Notation, Pairs, SettingError, SettingValue, printable, token};
use crate::protocol::{self, Command, Engine, SetOption, paste};
use crate::records::{NewGame, ReadOptions};
use crate::session::{CommandName, Moves, OptionName, Problem};

/// The most steps that `right 3` can stand for.
const MAX_REPEATS: usize = 10_000;

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    /// The last one is told of; the others prepare for it.
    Run(Vec<Command>),
    Hint,
    /// The commands that a person needs.
    Help,
    /// Words to tell, with nothing to run.
    Advice(String),
    /// The last game that was left: of this kind, or of any.
    Resume(Option<GameKind>),
    /// The list of the games that were left.
    Earlier,
    /// One of that list, from 1.
    ResumeNumber(usize),
    /// The puzzles of a file or a folder; `None` if none was named.
    Puzzles(Option<(PathBuf, Box<ReadOptions>)>),
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Run(vec![command])
    }
}

pub fn read(line: &str, engine: &mut Engine) -> Result<Request, Problem> {
    let (first, rest) = split_first(line);
    if let Some(commands) = paste::position(line, engine.game().ok().as_ref()) {
        return commands.map(Request::Run);
    }
    if let Some(decision) = decision(line, engine) {
        return Ok(Command::Move(decision).into());
    }
    if let Ok(name) = first.parse() {
        return command(name, rest, engine);
    }
    match Shortcut::named(&first) {
        Some(Shortcut::Command(name)) => command(name, rest, engine),
        Some(Shortcut::Option(option)) => set(option, rest, engine).map(Request::from),
        Some(Shortcut::Language(language)) => {
            Ok(Command::Set(SetOption::Language(language)).into())
        }
        Some(shortcut @ (Shortcut::Game(_) | Shortcut::Renju)) => {
            new_game(shortcut, rest, usual::game)
        }
        Some(Shortcut::Earlier) => Ok(Request::Earlier),
        Some(Shortcut::Hint) => Ok(Request::Hint),
        Some(Shortcut::Puzzle) if words::is_blank(rest) => Ok(Request::Puzzles(None)),
        Some(Shortcut::Puzzle) => match protocol::parse_arguments(CommandName::Load, rest)? {
            Command::Load(path, options) => {
                Ok(Request::Puzzles(Some((paths::expand(&path.to_string_lossy()).into(), options))))
            }
            other => Ok(other.into()),
        },
        Some(Shortcut::Resume) if words::is_blank(rest) => Ok(Request::Resume(None)),
        Some(Shortcut::Resume) => {
            let name = translated(&split_first(rest).0);
            if let Ok(number) = name.parse() {
                return Ok(Request::ResumeNumber(number));
            }
            Ok(Request::Resume(Some(protocol::game_kind(&name)?)))
        }
        // The words of the shell's command, typed here.
        None if ["boardline", "play"].contains(&first.as_str()) && names_game(rest) => {
            read(rest, engine)
        }
        None => moves_or_record(line, engine),
    }
}

fn decision(text: &str, engine: &mut Engine) -> Option<Moves> {
    engine.game().ok().filter(|game| game.kind() == GameKind::Gomoku)?;
    spelling::decision(text, &engine.state().ok()?.view)
}

/// The notation of the move that a line starts with, where the form tells it.
pub fn notation_of(line: &str, engine: &mut Engine) -> Option<Notation> {
    // A count is no row.
    if let Some(Moves::Known(_)) = decision(line, engine) {
        return None;
    }
    let (mut first, rest) = split_first(line);
    if let Ok(CommandName::Move | CommandName::Place | CommandName::Try | CommandName::Variation) =
        first.parse()
    {
        first = split_first(rest).0;
    }
    let is_move = engine.reads(&Moves::Words(split_run(&first)));
    match engine.game().ok()?.kind() {
        GameKind::Gomoku if first.starts_with(|c: char| c.is_ascii_digit()) => {
            Some(Notation::Plain)
        }
        GameKind::Gomoku if is_move && first.ends_with(|c: char| c.is_ascii_digit()) => {
            Some(Notation::Algebraic).filter(|_| !first.contains([',', ':']))
        }
        GameKind::Xiangqi if !engine.reads(&Moves::Words(vec![first.clone()])) => None,
        GameKind::Xiangqi if !first.is_ascii() => Some(Notation::Chinese),
        // ICCS may have a hyphen too, as in `h2-e2`. Its own form is given with every move.
        GameKind::Xiangqi
            if first.len() == "C2.5".len() && first.contains(['+', '-', '.', '=']) =>
        {
            Some(Notation::Wxf)
        }
        _ => None,
    }
}

/// The first word, and what follows it.
fn split_first(line: &str) -> (Word, &str) {
    let (rest, first) = words::key(line).unwrap_or_default();
    (words::narrow(&first).into(), rest)
}

fn names_game(text: &str) -> bool {
    let (first, rest) = split_first(text);
    let name = if first == "play" { split_first(rest).0 } else { first };
    Shortcut::game(&name).is_some()
}

fn names_file(text: &str) -> bool {
    words::word(text).is_ok_and(|(_, path)| Path::new(&paths::expand(&path)).exists())
}

/// The protocol's word for a game or a command.
fn translated(word: &str) -> Word {
    // `book` is an option too.
    if word.parse::<CommandName>().is_ok() {
        return word.into();
    }
    match Shortcut::named(word) {
        Some(Shortcut::Game(game)) => game.name().into(),
        Some(Shortcut::Renju) => GameKind::Gomoku.name().into(),
        Some(Shortcut::Command(name)) => name.name().into(),
        Some(Shortcut::Option(_) | Shortcut::Language(_)) => CommandName::Set.name().into(),
        Some(Shortcut::Puzzle) => CommandName::Guess.name().into(),
        Some(Shortcut::Hint | Shortcut::Resume | Shortcut::Earlier) | None => word.into(),
    }
}

fn command(name: CommandName, rest: &str, engine: &mut Engine) -> Result<Request, Problem> {
    if name == CommandName::NewGame {
        let (game, settings) = split_first(rest);
        if let Some(shortcut @ (Shortcut::Game(_) | Shortcut::Renju)) = Shortcut::named(&game) {
            return new_game(shortcut, settings, NewGame::read);
        }
        if let Ok(game) = engine.game()
            && words::is_blank(rest)
        {
            return Ok(Command::NewGame(NewGame { seed: None, ..game }.into()).into());
        }
    }
    let phrases = Phrases(engine.locale());
    let parsed = protocol::parse_arguments(name, rest);
    if matches!(name, CommandName::Book | CommandName::Find) && parsed.is_err() && names_file(rest)
    {
        return Ok(Request::Advice(phrases.how_to_set_book(printable(rest.trim()))));
    }
    let mut command = parsed?;
    let subject = match &mut command {
        Command::Expect(expect) => &mut expect.command,
        other => other,
    };
    match subject {
        Command::Help(None) => return Ok(Request::Help),
        Command::Help(Some(topic)) if topic.eq_ignore_ascii_case("all") || topic == "全部" => {
            *subject = Command::Help(None)
        }
        Command::Help(Some(topic)) => match Shortcut::named(topic) {
            Some(Shortcut::Hint) => return Ok(Request::Advice(phrases.hint_help())),
            Some(Shortcut::Resume) => return Ok(Request::Advice(phrases.resume_help())),
            Some(Shortcut::Earlier) => return Ok(Request::Advice(phrases.earlier_help())),
            _ => *topic = translated(topic),
        },
        Command::Move(moves)
        | Command::Variation(moves)
        | Command::Try(moves)
        | Command::Guess(moves) => {
            if let Moves::Words(words) = moves
                && let Some(decision) = decision(&words.join(" "), engine)
            {
                *moves = decision;
            } else if !engine.reads(moves)
                && let Some(respelt) = respell(moves, engine)
            {
                *moves = respelt;
            }
        }
        Command::Save(path, _)
        | Command::Load(path, _)
        | Command::List(path, _)
        | Command::Merge(path, ..) => {
            *path = paths::expand(&path.to_string_lossy()).into();
        }
        Command::Set(SetOption::Book(Some(path))) => *path = paths::expand(path),
        _ => {}
    }
    Ok(command.into())
}

fn new_game(
    game: Shortcut,
    words: &str,
    read: fn(GameKind, &Pairs) -> Result<NewGame, SettingError>,
) -> Result<Request, Problem> {
    let (kind, words) = match game {
        Shortcut::Game(kind) => (kind, words.to_owned()),
        _ => (GameKind::Gomoku, format!("rule=renju {words}")),
    };
    let pairs = protocol::parse_settings(CommandName::NewGame, &words)?;
    Ok(Command::NewGame(read(kind, &pairs)?.into()).into())
}

/// An option's name alone turns a switch over.
fn set(option: OptionName, rest: &str, engine: &Engine) -> Result<Command, Problem> {
    match (engine.describe_option(option).value, words::word(rest)) {
        (_, Ok((more, value))) if words::is_blank(more) => {
            Ok(Command::Set(SetOption::read(option, &words::narrow(&value))?))
        }
        (Some(SettingValue::Switch(is_on)), Err(_)) => {
            Ok(Command::Set(SetOption::read(option, if is_on { "off" } else { "on" })?))
        }
        _ => Ok(Command::Help(Some(CommandName::Set.name().into()))),
    }
}

fn moves_or_record(line: &str, engine: &mut Engine) -> Result<Request, Problem> {
    let import = Command::Import(line.into(), Box::default());
    let parsed = protocol::parse(line);
    let moves = match &parsed {
        Ok(Some(Command::Bare(moves))) => moves,
        _ if paste::has_record_header(line) => return Ok(import.into()),
        _ => return Ok(Request::Run(parsed?.into_iter().collect())),
    };
    if engine.reads(moves) {
        return Ok(Command::Bare(moves.clone()).into());
    }
    if let Some(respelt) = respell(moves, engine) {
        return Ok(Command::Move(respelt).into());
    }
    let current = engine.game().ok().map(|game| game.kind());
    let is_other_game = || paste::game_of_record(line).is_some_and(|game| Some(game) != current);
    let is_several_moves = line.trim().len() > "a10b10".len() || split_run(line.trim()).len() > 2;
    if paste::has_record_header(line) || is_several_moves && is_other_game() {
        return Ok(import.into());
    }
    // `move` names the word that is wrong, where a bare line would blame its first.
    let starts_with_move = engine.reads(&Moves::Words(vec![split_first(line).0]));
    Ok(if starts_with_move { Command::Move(moves.clone()) } else { Command::Bare(moves.clone()) }
        .into())
}

/// Moves in a form that the protocol does not take, in one that it does.
fn respell(moves: &Moves, engine: &mut Engine) -> Option<Moves> {
    let Moves::Words(words) = moves else { return None };
    let respelt = match engine.game().ok()?.kind() {
        // `h2 e2`.
        GameKind::Xiangqi => {
            Moves::Words(words.chunks(2).map(|pair| pair.concat().into()).collect())
        }
        // `h8h9i8`.
        GameKind::Gomoku => Moves::Words(words.iter().flat_map(|word| split_run(word)).collect()),
        GameKind::Snake => chinese_steps(words).or_else(|| repeated_steps(words))?,
    };
    if engine.reads(&respelt) { Some(respelt) } else { None }
}

/// The points of `h8h9i8`; or the word itself, if it is no such run.
fn split_run(word: &str) -> Vec<Word> {
    let points = token::whole(many1(recognize((alpha1, digit1)).map(Word::new)), word);
    points.unwrap_or_else(|| vec![word.into()])
}

/// `上上右`.
fn chinese_steps(words: &[Word]) -> Option<Moves> {
    let mut steps = Vec::new();
    for name in words.concat().chars() {
        steps.push(AnyMove::Snake(Shortcut::direction(name)?));
    }
    Some(Moves::Known(steps))
}

/// `right 3`.
fn repeated_steps(words: &[Word]) -> Option<Moves> {
    let mut steps = Vec::new();
    let mut words = words.iter().peekable();
    while let Some(step) = words.next() {
        let count = match words.next_if(|word| word.parse::<usize>().is_ok()) {
            Some(word) => word.parse().ok()?,
            None => 1,
        };
        if !(1..=MAX_REPEATS).contains(&count) {
            return None;
        }
        steps.extend(vec![step.clone(); count]);
    }
    Some(Moves::Words(steps))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The position, the settings and the options after these lines.
    fn outcome(lines: &str) -> Vec<String> {
        let mut engine = Engine::new();
        for line in lines.split('|') {
            let Request::Run(commands) = read(line, &mut engine).unwrap() else { panic!("{line}") };
            for command in commands {
                engine.apply(&command).expect(line);
            }
        }
        let replies = ["history", "settings", "hello"].map(|line| engine.run(line).unwrap());
        let text: Vec<_> = replies.iter().flatten().map(ToString::to_string).collect();
        text.join(" ")
            .split(' ')
            .filter(|word| !word.starts_with("seed="))
            .map(String::from)
            .collect()
    }

    #[test]
    fn a_guess_does_what_its_command_does() {
        for (guess, command) in [
            ("newgame xiangqi|h2 e2|move h9 g7|back", "newgame xiangqi|h2e2"),
            ("newgame xiangqi level=2|h2e2|new", "newgame xiangqi level=2"),
            ("newgame gomoku size=9|a1|restart|b2|newgame", "newgame gomoku size=9"),
            ("newgame xiangqi|flip|level 3", "newgame xiangqi level=3|set flip on"),
            ("newgame renju level=2", "newgame gomoku rule=renju level=2"),
            ("newgame gomoku|h8h9i8", "newgame gomoku|h8 h9 i8"),
            ("h8h9i8", "newgame gomoku size=15|h8 h9 i8"),
            ("newgame snake|right 2 up", "newgame snake|rru"),
            ("boardline xiangqi", "newgame xiangqi opponent=black level=5"),
            ("boardline play gomoku level=1", "newgame gomoku opponent=white level=1"),
            ("象棋 opponent=none|炮二平五|马8进7|悔棋|等级 ３", "newgame xiangqi level=3|h2e2"),
            ("贪吃蛇|上上左|中文", "newgame snake|uul|set language zh"),
            ("[Event \"A\"]\n1. h2e2 h9g7", "newgame xiangqi|h2e2 h9g7"),
        ] {
            assert_eq!(outcome(guess), outcome(command), "{guess}");
        }
    }

    #[test]
    fn a_mistake_is_blamed_on_the_wrong_word_and_replaces_no_game() {
        for (game, line, blamed) in [
            ("snake", "right fast", "\"fast\""),
            ("snake", "right 0", "\"0\""),
            ("xiangqi", "h2e2 oops", "\"oops\""),
            ("xiangqi", "h8", "\"h8\""),
            ("gomoku", "hlep", "\"help\""),
        ] {
            let mut engine = Engine::new();
            engine.run(&format!("newgame {game}")).unwrap();
            let Ok(Request::Run(commands)) = read(line, &mut engine) else { panic!("{line}") };
            let refusal = engine.apply(&commands[0]).unwrap_err().to_string();
            assert!(refusal.contains(blamed), "{line}: {refusal}");
        }
    }
}
