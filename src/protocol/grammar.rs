//! From a line to a [`Command`]. The grammar knows no game.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::words::{self, Word};
use super::{Command, Go, Manual};
use crate::game::{Error, ErrorCode, Fault, Quoted, SettingError, Settings, read_number, token};
use crate::search::{Limits, TimeLeft};

const LIMITS: &[&str] = &[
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
];

#[derive(Debug, thiserror::Error)]
enum SyntaxError {
    #[error("{what} is missing: {usage}")]
    Missing { what: String, usage: String },
    #[error("unexpected {found}: {usage}")]
    Unexpected { found: Quoted, usage: String },
    #[error("{0}: a quote must close at the end of the word; write \"\" for a quote inside")]
    Quote(Quoted),
    #[error("{0} is not a JSON string: put the text in double quotes, with \\n between lines")]
    Json(Quoted),
}

impl Fault for SyntaxError {
    fn code(&self) -> ErrorCode {
        ErrorCode::Syntax
    }
}

/// Reads one line; `None` if it is blank or a comment.
pub fn parse(line: &str) -> Result<Option<Command>, Error> {
    let mut arguments = Arguments { command: "", rest: line };
    let Some(first) = arguments.word()? else { return Ok(None) };
    let first = if first.is_ascii() { first } else { words::narrow(&first).into() };
    let manual = Manual::find(&first);
    // Paths and records keep their full-width characters.
    let is_verbatim = manual.is_some_and(|found| matches!(found.name, "save" | "load" | "import"));
    let rest = if is_verbatim { arguments.rest.into() } else { words::narrow(arguments.rest) };
    let mut arguments = Arguments { command: manual.map_or("", |found| found.name), rest: &rest };
    let command = arguments.command(first)?;
    match arguments.word()? {
        Some(junk) => Err(arguments.unexpected(&junk)),
        None => Ok(Some(command)),
    }
}

/// What is left of a line.
struct Arguments<'a> {
    command: &'static str,
    rest: &'a str,
}

impl<'a> Arguments<'a> {
    fn command(&mut self, first: Word) -> Result<Command, Error> {
        Ok(match self.command {
            "move" => Command::Move(self.words(Vec::new())?),
            "place" => Command::Place(self.words(Vec::new())?),
            "undo" => Command::Undo(self.number("plies", 1..=usize::MAX >> 1)?),
            "redo" => Command::Redo(self.number("plies", 1..=usize::MAX >> 1)?),
            "hello" => Command::Hello,
            "isready" => Command::IsReady,
            "help" => Command::Help(self.word()?),
            "newgame" => {
                Command::NewGame { game: self.required("the game")?, settings: self.pairs()? }
            }
            "settings" => Command::Settings(self.word()?),
            "auto" => self.auto()?,
            "go" => Command::Go(self.limits()?),
            "stop" => Command::Stop,
            "quit" => Command::Quit,
            "resign" => Command::Resign(self.word()?),
            "legal" => Command::Legal(self.word()?.map(Into::into)),
            "board" | "show" => Command::Board,
            "state" => Command::State,
            "history" => Command::History,
            "fen" => Command::Fen,
            "position" => self.position()?,
            "perft" => {
                let depth = self.number("depth", 0..=Go::MOST_PERFT_DEPTH)?;
                let depth = depth.ok_or_else(|| self.missing("the depth"))?;
                Command::Perft { depth, divide: self.keyword("divide") }
            }
            "eval" => Command::Eval,
            "set" => {
                let name = self.take(words::key)?.ok_or_else(|| self.missing("the name"))?;
                Command::Set { value: self.value_of(&name)?, name }
            }
            "setoption" => {
                self.expect("name")?;
                let name = self.required("the name")?;
                self.expect("value")?;
                Command::Set { value: self.value_of(&name)?, name }
            }
            "save" => Command::Save(self.required("the file")?.as_str().into()),
            "load" => {
                let path = self.required("the file")?.as_str().into();
                Command::Load { path, settings: self.record_settings()? }
            }
            "export" => Command::Export(self.required("the format")?),
            "import" => Command::Import { text: self.json()?, settings: self.record_settings()? },
            "scores" => Command::Scores,
            _ => Command::Bare(self.words(vec![first])?),
        })
    }

    fn auto(&mut self) -> Result<Command, Error> {
        let has_count = words::word(self.rest)
            .is_ok_and(|(_, word)| token::whole(token::integer, &word).is_some());
        let count = match has_count {
            true => self.number("moves", 1..=u64::MAX >> 1)?,
            false => (!self.keyword("all")).then_some(1),
        };
        let go = self.limits()?;
        if go.infinite {
            return Err(
                SettingError::value("auto", "infinite", "a limit that ends by itself").into()
            );
        }
        Ok(Command::Auto { count, go })
    }

    fn position(&mut self) -> Result<Command, Error> {
        let mut fen = None;
        if !self.keyword("startpos") {
            self.expect("fen")?;
            let mut fields = Vec::new();
            while !words::word(self.rest).is_ok_and(|(_, word)| word.eq_ignore_ascii_case("moves"))
                && let Some(field) = self.word()?
            {
                fields.push(field);
            }
            if fields.is_empty() {
                return Err(self.missing("the FEN"));
            }
            fen = Some(fields.join(" "));
        }
        let moves = if self.keyword("moves") { self.words(Vec::new())? } else { Vec::new() };
        Ok(Command::Position { fen, moves })
    }

    fn limits(&mut self) -> Result<Box<Go>, Error> {
        let mut pairs = Vec::new();
        while let Some(key) = self.take(words::key)? {
            if !LIMITS.iter().any(|limit| key.eq_ignore_ascii_case(limit)) {
                return Err(SettingError::unknown("limit", &key, LIMITS).into());
            }
            let is_flag = key.eq_ignore_ascii_case("infinite");
            let value = if is_flag { Word::default() } else { self.value_of(&key)? };
            pairs.push((key, value));
        }
        let given: Settings = pairs.into_iter().collect();
        given.check_keys("limit", LIMITS)?;
        Ok(Box::new(read_limits(&given)?))
    }

    fn pairs(&mut self) -> Result<Settings, Error> {
        let mut pairs = Vec::new();
        while let Some(key) = self.take(words::key)? {
            let value = self.value_of(&key)?;
            pairs.push((key, value));
        }
        Ok(pairs.into_iter().collect())
    }

    fn record_settings(&mut self) -> Result<Settings, Error> {
        let rest = words::narrow(self.rest);
        self.rest = "";
        let mut arguments = Arguments { command: self.command, rest: &rest };
        // A stray word is more likely the rest of an unquoted path than a setting.
        match words::word(&rest) {
            Ok((_, stray)) if !words::before_comment(&rest).contains('=') => {
                Err(self.unexpected(&stray))
            }
            _ => arguments.pairs(),
        }
    }

    fn json(&mut self) -> Result<String, Error> {
        if words::is_blank(self.rest) {
            return Err(self.missing("the record"));
        }
        let refusal = || SyntaxError::Json(Quoted::new(self.rest.trim()));
        let (rest, source) = words::json_string(self.rest).map_err(|_| refusal())?;
        let text = serde_json::from_str(source).map_err(|_| refusal())?;
        self.rest = rest;
        Ok(text)
    }

    /// The next word by `parser`; `None` at the end of the line.
    fn take(
        &mut self,
        parser: impl Fn(&'a str) -> nom::IResult<&'a str, Word>,
    ) -> Result<Option<Word>, Error> {
        if self.rest.is_empty() {
            return Ok(None);
        }
        let Ok((rest, word)) = parser(self.rest) else {
            return match self.rest.trim_start_matches(words::is_space) {
                rest if words::is_blank(rest) => Ok(None),
                rest if rest.starts_with('"') => Err(SyntaxError::Quote(Quoted::new(rest)).into()),
                rest => Err(self.unexpected(rest)),
            };
        };
        self.rest = rest;
        Ok(Some(word))
    }

    fn word(&mut self) -> Result<Option<Word>, Error> {
        self.take(words::word)
    }

    fn words(&mut self, mut words: Vec<Word>) -> Result<Vec<Word>, Error> {
        while let Some(word) = self.word()? {
            words.push(word);
        }
        Ok(words)
    }

    fn required(&mut self, what: &str) -> Result<Word, Error> {
        self.word()?.ok_or_else(|| self.missing(what))
    }

    fn value_of(&mut self, key: &str) -> Result<Word, Error> {
        self.word()?.ok_or_else(|| self.missing(&format!("the value of {}", Quoted::new(key))))
    }

    /// Takes the next word if it is `name`.
    fn keyword(&mut self, name: &str) -> bool {
        let found = words::word(self.rest).ok().filter(|(_, word)| word.eq_ignore_ascii_case(name));
        found.map(|(rest, _)| self.rest = rest).is_some()
    }

    fn expect(&mut self, name: &str) -> Result<(), Error> {
        match self.required(&format!("\"{name}\""))? {
            word if word.eq_ignore_ascii_case(name) => Ok(()),
            word => Err(self.unexpected(&word)),
        }
    }

    fn number<T>(
        &mut self,
        what: &'static str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, Error>
    where
        T: TryFrom<i128> + PartialOrd + std::fmt::Display,
    {
        let Some(word) = self.word()? else { return Ok(None) };
        token::whole(token::integer, &word).ok_or_else(|| self.unexpected(&word))?;
        Ok(Some(read_number(what, &word, range)?))
    }

    fn usage(&self) -> String {
        Manual::find(self.command).map_or_else(String::new, |manual| match manual.arguments {
            "" => format!("{} takes no arguments", manual.name),
            _ => format!("the form is {}, as in {}", manual.usage(), manual.example),
        })
    }

    fn missing(&self, what: &str) -> Error {
        SyntaxError::Missing { what: what.into(), usage: self.usage() }.into()
    }

    fn unexpected(&self, found: &str) -> Error {
        SyntaxError::Unexpected { found: Quoted::new(found), usage: self.usage() }.into()
    }
}

fn read_limits(given: &Settings) -> Result<Go, SettingError> {
    let most = Go::MOST_TIME.as_millis() as u64;
    let time = |key| Ok(given.number(key, 0..=most)?.map(Duration::from_millis));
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
        clock: None,
        level: given.number("level", 1..=Limits::TOP_LEVEL)?,
    };
    Ok(Go {
        limits,
        white: clock("wtime", "winc")?,
        black: clock("btime", "binc")?,
        infinite: given.text("infinite").is_some(),
        gui_bans: None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::COMMANDS;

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
        let saved = |path: &str| Ok(Some(Command::Save(path.into())));
        assert_eq!(parse(r#"SAVE "C:\new ""games""\A.pgn""#), saved(r#"C:\new "games"\A.pgn"#));
        assert_eq!(parse("save 对局１.pgn"), saved("对局１.pgn"));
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
        for manual in COMMANDS {
            assert!(manual.example.starts_with(manual.name));
            assert!(!matches!(parse(manual.example), Err(_) | Ok(None | Some(Command::Bare(_)))));
        }
    }
}
