//! An engine as the command line describes it.

use std::io;
use std::num::ParseIntError;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::limits::{LimitError, Limits, read_move_time, read_seconds};
use crate::model::{GameKind, NameKind, Quoted, SettingError, read_choice, read_switch};

const PROTOCOL_KEYS: [&str; 2] = ["protocol", "proto"];
const KEYS: &[&str] = &[
    "cmd",
    "arg",
    "dir",
    "name",
    "protocol",
    "option.NAME",
    "init",
    "tc",
    "movetime",
    "nodes",
    "depth",
    "millis",
    "pause",
    "startup",
];

#[derive(Debug, thiserror::Error)]
pub enum SpecError {
    #[error("a match needs two engines, not {0}: give --engine PROGRAM twice")]
    Count(usize),
    #[error("engine word {0}: {1}")]
    Word(Quoted, Box<WordError>),
    #[error("cannot find this program's own path ({0}): give the engine's with cmd=")]
    OwnPath(io::Error),
}

#[derive(Debug, thiserror::Error)]
pub enum WordError {
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Limit(#[from] LimitError),
    #[error(transparent)]
    Count(#[from] ParseIntError),
    #[error(transparent)]
    Path(#[from] io::Error),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Uci,
    Ucci,
    Gomocup,
    /// A Snake bot's: `game` and `state` lines in, moves out.
    Bot,
    /// boardline's own, for its Snake pilots.
    Native,
}

#[derive(Debug)]
pub struct Spec {
    pub name: String,
    pub program: PathBuf,
    pub arguments: Vec<String>,
    pub directory: Option<PathBuf>,
    pub protocol: Protocol,
    pub options: Vec<(String, String)>,
    /// Sent as they are, after the options.
    pub init: Vec<String>,
    pub limits: Limits,
    /// Whether a UCCI engine counts milliseconds, where its handshake does not tell.
    pub millis: Option<bool>,
    /// How long a Gomocup brain is left alone after its move.
    pub pause: Option<Duration>,
    /// How long a Snake bot may take to start.
    pub startup: Option<Duration>,
}

impl Spec {
    /// Both engines, with different names. The `shared` words and `limits` are for each.
    pub fn read_both(
        engines: &[Vec<String>],
        shared: &[String],
        limits: Limits,
        game: GameKind,
    ) -> Result<[Self; 2], SpecError> {
        let [first, second] = engines else { return Err(SpecError::Count(engines.len())) };
        let read = |words| Self::read(shared, words, limits, game);
        let mut specs = [read(first)?, read(second)?];
        if specs[0].name == specs[1].name {
            specs[0].name += "-1";
            specs[1].name += "-2";
        }
        Ok(specs)
    }

    fn read(
        shared: &[String],
        own: &[String],
        limits: Limits,
        game: GameKind,
    ) -> Result<Self, SpecError> {
        let mut spec = Self {
            name: String::new(),
            program: PathBuf::new(),
            arguments: Vec::new(),
            directory: None,
            protocol: protocols(game)[0].1,
            options: Vec::new(),
            init: Vec::new(),
            limits: limits.or(Limits::USUAL),
            millis: None,
            pause: None,
            startup: None,
        };
        for words in [shared, own] {
            let inherited = std::mem::take(&mut spec.limits);
            for word in words {
                spec.apply(word, game)
                    .map_err(|why| SpecError::Word(Quoted::new(word), why.into()))?;
            }
            spec.limits = spec.limits.or(inherited);
        }
        let is_protocol_given = shared
            .iter()
            .chain(own)
            .any(|word| word.split_once('=').is_some_and(|(key, _)| PROTOCOL_KEYS.contains(&key)));
        if game == GameKind::Snake && !is_protocol_given && spec.is_boardline() {
            spec.protocol = Protocol::Native;
        }
        if spec.program.as_os_str().is_empty() {
            spec.program = std::env::current_exe().map_err(SpecError::OwnPath)?;
        }
        if spec.name.is_empty() {
            spec.name = spec.program.file_stem().unwrap_or_default().to_string_lossy().into();
        }
        Ok(spec)
    }

    /// Whether the program is this one, or is called as this one is.
    fn is_boardline(&self) -> bool {
        self.program.file_stem().is_none_or(|stem| stem == "boardline")
    }

    fn apply(&mut self, word: &str, game: GameKind) -> Result<(), WordError> {
        let bare = if self.program.as_os_str().is_empty() { "cmd" } else { "arg" };
        let (key, value) = word.split_once('=').unwrap_or((bare, word));
        match key {
            "cmd" => self.program = locate(Path::new(value))?,
            "arg" => self.arguments.push(value.into()),
            "dir" => self.directory = Some(value.into()),
            "name" => self.name = value.into(),
            _ if PROTOCOL_KEYS.contains(&key) => {
                self.protocol = read_choice("protocol", value, protocols(game))?;
            }
            "init" => self.init.push(value.into()),
            "tc" => self.limits.tc = Some(value.parse()?),
            "movetime" => self.limits.movetime = Some(read_move_time(value)?),
            "nodes" => self.limits.nodes = Some(value.parse()?),
            "depth" => self.limits.depth = Some(value.parse()?),
            "millis" => self.millis = Some(read_switch("millis", value)?),
            "startup" => self.startup = Some(read_seconds(value)?),
            "pause" => self.pause = Some(read_seconds(value)?),
            _ => match key.strip_prefix("option.") {
                Some(name) => self.options.push((name.into(), value.into())),
                None => return Err(SettingError::unknown(NameKind::Setting, key, KEYS).into()),
            },
        }
        Ok(())
    }

    /// The limits and options: what decides the strength of a given program.
    pub fn conditions(&self) -> String {
        let options = self.options.iter().map(|(name, value)| format!(" option.{name}={value}"));
        self.limits.to_string() + &options.collect::<String>()
    }
}

/// The usual one first.
fn protocols(game: GameKind) -> &'static [(&'static str, Protocol)] {
    match game {
        GameKind::Xiangqi => &[("uci", Protocol::Uci), ("ucci", Protocol::Ucci)],
        GameKind::Snake => &[("bot", Protocol::Bot), ("native", Protocol::Native)],
        GameKind::Gomoku => &[("gomocup", Protocol::Gomocup)],
    }
}

/// Systems differ on whether a relative path starts from the child's directory or from ours.
fn locate(program: &Path) -> io::Result<PathBuf> {
    if program.components().count() > 1 { std::path::absolute(program) } else { Ok(program.into()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(shared: &str, own: &str) -> Result<Spec, SpecError> {
        let words = |text: &str| text.split_whitespace().map(String::from).collect::<Vec<_>>();
        Spec::read(&words(shared), &words(own), Limits::default(), GameKind::Xiangqi)
    }

    #[test]
    fn bare_words_are_the_program_and_its_arguments() {
        let spec = read("option.Hash=8", "python3 bot.py arg=--fast protocol=ucci").unwrap();
        assert_eq!((spec.name.as_str(), spec.protocol), ("python3", Protocol::Ucci));
        assert_eq!(spec.arguments, ["bot.py", "--fast"]);
        assert_eq!(spec.conditions(), "tc=10+0.1 option.Hash=8");
    }

    #[test]
    fn an_engines_own_limits_replace_the_shared_ones() {
        assert_eq!(read("tc=1 depth=3", "nodes=50").unwrap().conditions(), "nodes=50");
        assert_eq!(read("tc=1 depth=3", "bot").unwrap().conditions(), "tc=1+0 depth=3");
    }

    #[test]
    fn a_bad_word_is_named() {
        for word in ["node=5", "nodes=0", "tc=fast", "protocol=gomocup"] {
            assert!(read("", word).unwrap_err().to_string().contains(word));
        }
    }
}
