//! Tab completion. The engine is asked for the words, so they are never out of date.

use std::cell::RefCell;
use std::path::is_separator;
use std::rc::Rc;

use rustyline::completion::{Completer, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::paths;
use super::phrases::{ask, list, text};
use crate::engine::Engine;
use crate::protocol::{Reply, words};

const LIMITS: [&str; 5] = ["depth", "nodes", "movetime", "mate", "level"];
const FORMATS: [&str; 5] = ["native", "pgn", "wxf", "sgf", "psq"];

pub struct Completion(pub Rc<RefCell<Engine>>);

impl Helper for Completion {}
impl Highlighter for Completion {}
impl Validator for Completion {}

impl Hinter for Completion {
    type Hint = String;
}

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (start, endings) = complete(&mut self.0.borrow_mut(), &line[..at]);
        let pair =
            |replacement: String| Pair { display: replacement.trim_end().into(), replacement };
        Ok((start, endings.into_iter().map(pair).collect()))
    }
}

/// Where the last word of `typed` starts, and what it could become.
fn complete(engine: &mut Engine, typed: &str) -> (usize, Vec<String>) {
    let lower = typed.to_ascii_lowercase();
    let stem = lower.rsplit(words::is_space).next().unwrap_or_default();
    let start = typed.len() - stem.len();
    let before: Vec<&str> = lower[..start].split_whitespace().collect();
    if let ["save" | "load", ..] = before[..] {
        let path = typed.trim_start().trim_start_matches(char::is_alphabetic).trim_start();
        return (typed.len() - path.len(), files(path.trim_start_matches('"')));
    }
    let mut found = candidates(engine, &before, stem);
    found.retain(|word| word.to_ascii_lowercase().starts_with(stem));
    let close = |word: String| if word.ends_with('=') { word } else { word + " " };
    (start, found.into_iter().map(close).collect())
}

fn files(typed: &str) -> Vec<String> {
    let paths = paths::starting_with(typed);
    // All are quoted if one must be, so that they keep their common beginning.
    let needs_quotes = paths.iter().any(|path| words::quote(path) != *path);
    let write = |path: String| match (needs_quotes, path.ends_with(is_separator)) {
        (false, _) => path,
        (true, true) => format!("\"{}", path.replace('"', "\"\"")),
        (true, false) => format!("\"{}\"", path.replace('"', "\"\"")),
    };
    paths.into_iter().map(write).collect()
}

fn candidates(engine: &mut Engine, before: &[&str], stem: &str) -> Vec<String> {
    let hello = engine.run("hello").unwrap_or_default();
    let lines = |keyword| hello.iter().filter(move |reply| reply.keyword() == keyword);
    let names = |keyword| lines(keyword).flat_map(|reply| list(reply, "names")).collect::<Vec<_>>();
    let fixed = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
    match *before {
        [] if stem.is_empty() => names("commands"),
        [] => [names("commands"), moves(engine, stem)].concat(),
        ["help"] => [names("games"), names("commands")].concat(),
        ["newgame" | "settings"] => names("games"),
        ["newgame", game, ref given @ ..] => settings(engine, game, given, stem),
        ["move" | "place"] => moves(engine, stem),
        ["set"] | ["setoption", "name"] => lines("option").map(|line| text(line, "name")).collect(),
        ["set", name] | ["setoption", "name", name, "value"] => {
            let own = game_choices(engine, name);
            let option = lines("option").find(|line| text(line, "name") == name);
            own.or_else(|| option.map(option_choices)).unwrap_or_default()
        }
        ["setoption"] => fixed(&["name"]),
        ["setoption", "name", _] => fixed(&["value"]),
        ["go" | "auto", .., last] if LIMITS.contains(&last) => Vec::new(),
        ["go", ..] => fixed(&[&LIMITS[..], &["infinite"]].concat()),
        ["auto"] => fixed(&[&["all"], &LIMITS[..]].concat()),
        ["auto", ..] => fixed(&LIMITS),
        ["position"] => fixed(&["startpos", "fen"]),
        ["position", "startpos"] => fixed(&["moves"]),
        ["perft", _] => fixed(&["divide"]),
        ["export"] => fixed(&FORMATS),
        _ => Vec::new(),
    }
}

/// The legal moves in the chosen notation, or else in the plain form if `stem` begins one so.
fn moves(engine: &mut Engine, stem: &str) -> Vec<String> {
    let Some(legal) = ask(engine, "legal") else { return Vec::new() };
    let (written, plain) = (list(&legal, "text"), list(&legal, "moves"));
    let begins = |word: &String| word.to_ascii_lowercase().starts_with(stem);
    match (written.iter().any(begins), !stem.is_empty() && plain.iter().any(begins)) {
        (true, true) => [written, plain].concat(),
        (true, false) => written,
        (false, _) => plain,
    }
}

fn settings(engine: &mut Engine, game: &str, given: &[&str], stem: &str) -> Vec<String> {
    let settings = engine.run(&format!("settings {game}")).unwrap_or_default();
    let choices = |key: &str| {
        let setting = settings.iter().find(|setting| text(setting, "name") == key);
        setting.map(|setting| list(setting, "choices"))
    };
    if let Some((key, _)) = stem.split_once('=') {
        return choices(key).into_iter().flatten().map(|value| format!("{key}={value}")).collect();
    }
    given.last().and_then(|key| choices(key)).unwrap_or_else(|| {
        let keys = settings.iter().map(|setting| text(setting, "name") + "=");
        keys.filter(|key| !given.iter().any(|word| word.starts_with(key))).collect()
    })
}

/// The words that the current game's own setting `name` takes.
fn game_choices(engine: &mut Engine, name: &str) -> Option<Vec<String>> {
    let game = ask(engine, "settings")?.get("name")?;
    let settings = engine.run(&format!("settings {game}")).ok()?;
    let setting = settings.iter().find(|setting| text(setting, "name") == name)?;
    Some(list(setting, "choices"))
}

fn option_choices(option: &Reply) -> Vec<String> {
    match text(option, "kind").as_str() {
        "switch" => vec!["on".into(), "off".into()],
        _ => list(option, "choices"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_place_in_a_line_has_its_own_words() {
        let mut engine = Engine::new();
        engine.run("newgame xiangqi").unwrap();
        let cases: [(&str, &[&str]); 10] = [
            ("NEW", &["newgame "]),
            ("newgame go", &["gomoku "]),
            ("newgame snake size=4 s", &["seed="]),
            ("newgame gomoku rule=r", &["rule=renju "]),
            ("newgame gomoku rule s", &["standard "]),
            ("set flip ", &["on ", "off "]),
            ("set opponent ", &["red ", "black ", "none "]),
            ("move e0", &["e0e1 "]),
            ("a3", &["a3a4 "]),
            ("go depth ", &[]),
        ];
        for (typed, expected) in cases {
            assert_eq!(complete(&mut engine, typed).1, expected, "{typed}");
        }
    }

    #[test]
    fn a_path_with_a_space_is_quoted() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("my 棋谱.pgn");
        std::fs::write(&file, "").unwrap();
        let typed = format!("load {}", folder.path().join("m").display());
        assert_eq!(
            complete(&mut Engine::new(), &typed),
            (5, vec![format!("\"{}\"", file.display())])
        );
    }
}
