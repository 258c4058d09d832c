//! An engine as the command line describes it.

use std::io;
use std::num::ParseIntError;
use std::path::Path;

use super::limits::{LimitArgs, LimitError, USUAL_LIMITS, read_move_time, read_seconds};
use crate::external::{Protocol, Spec, locate};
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

/// Both engines, with different names. The `shared` words and `limits` are for each.
pub fn read_both(
    engines: &[Vec<String>],
    shared: &[String],
    limits: LimitArgs,
    game: GameKind,
) -> Result<[Spec; 2], SpecError> {
    let [first, second] = engines else { return Err(SpecError::Count(engines.len())) };
    let mut specs = [read(shared, first, limits, game)?, read(shared, second, limits, game)?];
    if specs[0].name == specs[1].name {
        specs[0].name += "-1";
        specs[1].name += "-2";
    }
    Ok(specs)
}

fn read(
    shared: &[String],
    own: &[String],
    limits: LimitArgs,
    game: GameKind,
) -> Result<Spec, SpecError> {
    let mut spec = Spec::new(protocols(game)[0].1);
    spec.limits = limits.limits().unwrap_or(USUAL_LIMITS);
    for words in [shared, own] {
        let mut limits = LimitArgs::default();
        for word in words {
            apply(&mut spec, &mut limits, word, game)
                .map_err(|why| SpecError::Word(Quoted::new(word), why.into()))?;
        }
        spec.limits = limits.limits().unwrap_or(spec.limits);
    }
    let is_protocol_given = shared
        .iter()
        .chain(own)
        .any(|word| word.split_once('=').is_some_and(|(key, _)| PROTOCOL_KEYS.contains(&key)));
    if game == GameKind::Snake && !is_protocol_given && is_boardline(&spec.program) {
        spec.protocol = Protocol::Native;
    }
    if spec.program.as_os_str().is_empty() {
        spec.program = crate::own_program::path().map_err(SpecError::OwnPath)?;
    }
    if spec.name.is_empty() {
        spec.name = spec.program.file_stem().unwrap_or_default().to_string_lossy().into();
    }
    Ok(spec)
}

/// Whether the program is this one, or is called as this one is.
fn is_boardline(program: &Path) -> bool {
    program.file_stem().is_none_or(|stem| stem == "boardline")
}

fn apply(
    spec: &mut Spec,
    limits: &mut LimitArgs,
    word: &str,
    game: GameKind,
) -> Result<(), WordError> {
    let bare = if spec.program.as_os_str().is_empty() { "cmd" } else { "arg" };
    let (key, value) = word.split_once('=').unwrap_or((bare, word));
    match key {
        "cmd" => spec.program = locate(Path::new(value))?,
        "arg" => spec.arguments.push(value.into()),
        "dir" => spec.directory = Some(value.into()),
        "name" => spec.name = value.into(),
        _ if PROTOCOL_KEYS.contains(&key) => {
            spec.protocol = read_choice("protocol", value, protocols(game))?;
        }
        "init" => spec.init.push(value.into()),
        "tc" => limits.tc = Some(value.parse()?),
        "movetime" => limits.movetime = Some(read_move_time(value)?),
        "nodes" => limits.nodes = Some(value.parse()?),
        "depth" => limits.depth = Some(value.parse()?),
        "millis" => spec.millis = Some(read_switch("millis", value)?),
        "startup" => spec.startup = Some(read_seconds(value)?),
        "pause" => spec.pause = Some(read_seconds(value)?),
        _ => match key.strip_prefix("option.") {
            Some(name) => spec.options.push((name.into(), value.into())),
            None => return Err(SettingError::unknown(NameKind::Setting, key, KEYS).into()),
        },
    }
    Ok(())
}

/// The usual one first.
fn protocols(game: GameKind) -> &'static [(&'static str, Protocol)] {
    match game {
        GameKind::Xiangqi => &[("uci", Protocol::Uci), ("ucci", Protocol::Ucci)],
        GameKind::Snake => &[("bot", Protocol::Bot), ("native", Protocol::Native)],
        GameKind::Gomoku => &[("gomocup", Protocol::Gomocup)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(shared: &str, own: &str) -> Result<Spec, SpecError> {
        let words = |text: &str| text.split_whitespace().map(String::from).collect::<Vec<_>>();
        super::read(&words(shared), &words(own), LimitArgs::default(), GameKind::Xiangqi)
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
