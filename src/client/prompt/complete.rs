//! Tab completion. The engine is asked for the words, so they are never out of date.

use std::cell::RefCell;
use std::path::is_separator;
use std::rc::Rc;

use rustyline::completion::{Completer, Pair};
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};
use strum::VariantNames;

use super::conversation::Conversation;
use crate::client::ask::Ask;
use crate::client::paths;
use crate::library::Filter;
use crate::locale::Shortcut;
use crate::model::{ErrorCode, GameKind, Mark, words};
use crate::protocol::Engine;
use crate::records::Format;
use crate::session::{CommandName, ModeChoice, OptionName, SettingInfo, Transformation};

const LIMITS: &[&str] = &["depth", "nodes", "movetime", "mate", "level"];

pub struct Completion(pub Rc<RefCell<Conversation>>);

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
        let (start, endings) = complete(&mut self.0.borrow_mut().engine, &line[..at]);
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
    if before.first() == Some(&"expect")
        && let Some(from) = before.iter().find(|&&word| word == "from")
    {
        let inner = from.as_ptr().addr() - lower.as_ptr().addr() + from.len();
        let (start, found) = complete(engine, &typed[inner..]);
        return (inner + start, found);
    }
    let command = before.first().and_then(|&word| match Shortcut::named(word) {
        Some(Shortcut::Command(name)) => Some(name),
        Some(Shortcut::Puzzle) => Some(CommandName::Load),
        _ => word.parse().ok(),
    });
    let words_before_path = match before[..] {
        _ if command.is_some_and(CommandName::reaches_files) => 1,
        ["set", "book", ..] => 2,
        _ => 0,
    };
    if words_before_path > 0 {
        let path = (0..words_before_path).fold(typed.trim_start(), |rest, _| {
            rest.trim_start_matches(char::is_alphabetic).trim_start()
        });
        let paths = files(path.trim_start_matches('"'));
        // If no file's name goes on so, the path has ended and a key follows.
        if !paths.is_empty() || before.len() == words_before_path {
            return (typed.len() - path.len(), paths);
        }
    }
    let mut found = candidates(engine, &before, stem);
    found.retain(|word| word.to_ascii_lowercase().starts_with(stem));
    for word in &mut found {
        if !word.ends_with('=') {
            word.push(' ');
        }
    }
    (start, found)
}

fn files(typed: &str) -> Vec<String> {
    let mut paths = paths::starting_with(typed);
    // All are quoted if one must be, so that they keep their common beginning.
    if paths.iter().any(|path| words::quote(path) != *path) {
        for path in &mut paths {
            let end = if path.ends_with(is_separator) { "" } else { "\"" };
            *path = format!("\"{}{end}", path.replace('"', "\"\""));
        }
    }
    paths
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

fn candidates(engine: &mut Engine, before: &[&str], stem: &str) -> Vec<String> {
    let commands: Vec<&str> =
        engine.options().commands().into_iter().map(CommandName::name).collect();
    match *before {
        [] if stem.is_empty() => owned(&commands),
        [] => {
            let shortcuts = Shortcut::completions().map(String::from).collect();
            [owned(&commands), shortcuts, moves(engine, stem)].concat()
        }
        ["help"] => owned(&[&["all"], GameKind::VARIANTS, &commands].concat()),
        ["newgame" | "settings" | "resume"] => owned(GameKind::VARIANTS),
        ["newgame", game, ref given @ ..] => {
            game.parse().map(|game| settings(engine, game, given, stem)).unwrap_or_default()
        }
        ["move" | "place" | "guess" | "variation"] => moves(engine, stem),
        ["set"] | ["setoption", "name"] => owned(OptionName::VARIANTS),
        ["set", name] | ["setoption", "name", name, "value"] => {
            name.parse().map(|option| option_choices(engine, option)).unwrap_or_default()
        }
        ["setoption"] => owned(&["name"]),
        ["setoption", "name", _] => owned(&["value"]),
        ["go" | "auto" | "solve" | "review", .., last] if LIMITS.contains(&last) => Vec::new(),
        ["go", ..] => owned(&[LIMITS, &["random", "infinite", "searchmoves"]].concat()),
        ["auto"] => owned(&[&["all", "random"], LIMITS].concat()),
        ["auto", ..] => owned(&[LIMITS, &["random"]].concat()),
        ["expect"] => owned(&[crate::protocol::KEYWORDS, &["ok", "error"]].concat()),
        ["expect", "error"] => owned(&[ErrorCode::VARIANTS, &["from"]].concat()),
        ["expect", ..] => owned(&["from"]),
        ["tree", ..] => owned(&["node=", "depth="]),
        ["solve", ..] => owned(&["checks", "vcf", "vct", "annotate", "nodes", "movetime", "mate"]),
        ["review", ..] => owned(&["annotate", "depth", "nodes", "movetime"]),
        ["undo" | "redo"] => owned(&["all"]),
        ["mode"] => owned(ModeChoice::VARIANTS),
        ["transform"] => owned(Transformation::VARIANTS),
        ["label"] if engine.game().is_ok_and(|game| game.kind() == GameKind::Gomoku) => {
            moves(engine, stem)
        }
        ["merge", _, ..] => filters(stem, &["encoding="]),
        ["goto"] => owned(&["start", "end", "node="]),
        ["mark"] => owned(&[Mark::VARIANTS, &["none"]].concat()),
        ["position"] => owned(&["startpos", "fen"]),
        ["position", "startpos"] => owned(&["moves"]),
        ["perft", _] => owned(&["divide"]),
        ["save", _, ..] if stem.starts_with("format=") => {
            Format::NAMES.iter().map(|name| format!("format={name}")).collect()
        }
        ["save", _, ..] => owned(&["format=", "append=on"]),
        ["load" | "puzzle", _, ..] => owned(&["game=", "salvage=on"]),
        ["list", _, ..] | ["find", _, ..] => filters(stem, &["from=", "count="]),
        ["find"] => filters(stem, &["material", "from=", "count="]),
        ["book", ..] => filters(stem, &[]),
        ["export"] => owned(Format::NAMES),
        _ => Vec::new(),
    }
}

/// The words of a filter, and a command's `others`.
fn filters(stem: &str, others: &[&str]) -> Vec<String> {
    if stem.starts_with("result=") {
        return Filter::results().map(|name| format!("result={name}")).collect();
    }
    Filter::KEYS.iter().map(|key| format!("{key}=")).chain(owned(others)).collect()
}

/// The legal moves in the chosen notation, or else in the plain form if `stem` begins one so.
fn moves(engine: &mut Engine, stem: &str) -> Vec<String> {
    let legal = engine.legal().unwrap_or_default().moves;
    let plain: Vec<String> = legal.iter().map(|notated| notated.mv.to_string()).collect();
    let written: Vec<String> = legal.into_iter().filter_map(|notated| notated.text).collect();
    let begins = |word: &String| word.to_ascii_lowercase().starts_with(stem);
    match (written.iter().any(begins), !stem.is_empty() && plain.iter().any(begins)) {
        (true, true) => [written, plain].concat(),
        (true, false) => written,
        (false, _) => plain,
    }
}

fn settings(engine: &mut Engine, game: GameKind, given: &[&str], stem: &str) -> Vec<String> {
    let settings = engine.settings(game);
    if let Some((key, _)) = stem.split_once('=') {
        let values = choices(&settings, key).unwrap_or_default();
        return values.iter().map(|value| format!("{key}={value}")).collect();
    }
    if let Some(values) = given.last().and_then(|key| choices(&settings, key)) {
        return owned(values);
    }
    let keys = settings.iter().map(|info| format!("{}=", info.setting.key));
    keys.filter(|key| !given.iter().any(|word| word.starts_with(key))).collect()
}

/// The words that the setting `key` takes; `None` if there is no such setting.
fn choices(settings: &[SettingInfo], key: &str) -> Option<&'static [&'static str]> {
    let info = settings.iter().find(|info| info.setting.key == key)?;
    Some(info.setting.domain.choices())
}

/// The words that an option takes: in the current game, if it is one of the game's own.
fn option_choices(engine: &mut Engine, option: OptionName) -> Vec<String> {
    let own = engine.game().map(|game| engine.settings(game.kind())).unwrap_or_default();
    let general = engine.describe_option(option).domain.choices();
    owned(choices(&own, option.name()).unwrap_or(general))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_place_in_a_line_has_its_own_words() {
        let mut engine = Engine::new();
        engine.run("newgame xiangqi").unwrap();
        let cases: [(&str, &[&str]); 18] = [
            ("expect best", &["bestmove "]),
            ("expect error forb", &["forbidden "]),
            ("expect result draw f", &["from "]),
            ("expect played from auto 2 r", &["random "]),
            ("expect ok from  perf", &["perft "]),
            ("tree node=1 d", &["depth="]),
            ("list no-such-file.pgn p", &["player="]),
            ("save no-such-file format=sg", &["format=sgf "]),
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
