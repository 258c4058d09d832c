//! `set`: the options that outlast a game.

use super::{Engine, EngineError, catalog};
use crate::game::{
    Error, Look, Notation, SettingError, Style, Value, read_choice, read_number, read_switch,
};
use crate::protocol::Reply;
use crate::search::Limits;

const MOST_THREADS: usize = 256;
const MOST_HASH_MIB: usize = 65_536;
const MOST_LINES: usize = 256;

/// Each option's name and meaning. The last three belong to the current game.
pub const OPTIONS: &[(&str, &str)] = &[
    ("threads", "search threads"),
    ("hash", "the hash table's size in MiB"),
    ("multipv", "how many best lines go reports"),
    ("show", "print the board after each change"),
    ("style", "the characters that boards are drawn with"),
    ("color", "draw boards in colour"),
    ("flip", "turn the board round"),
    ("notation", "add text= to moves, in this notation"),
    ("numbers", "number the Gomoku stones"),
    ("opponent", "the side that the engine plays in this game"),
    ("level", "how well the engine plays in this game"),
    ("pilot", "who steers for go and auto in this game"),
];

pub struct Options {
    pub threads: usize,
    pub hash_mib: usize,
    pub multipv: usize,
    pub show: bool,
    pub look: Look,
    pub most_threads: usize,
    pub most_hash_mib: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            threads: 1,
            hash_mib: 32,
            multipv: 1,
            show: false,
            look: Look::default(),
            most_threads: MOST_THREADS,
            most_hash_mib: MOST_HASH_MIB,
        }
    }
}

impl Engine {
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let options = &mut self.options;
        match name.to_ascii_lowercase().as_str() {
            "threads" => options.threads = read_number("threads", value, 1..=options.most_threads)?,
            "hash" => options.hash_mib = read_number("hash", value, 1..=options.most_hash_mib)?,
            "multipv" => options.multipv = read_number("multipv", value, 1..=MOST_LINES)?,
            "show" => options.show = read_switch("show", value)?,
            "style" => options.look.style = read_choice("style", value, Style::NAMES)?,
            "color" | "colour" => options.look.color = read_switch("color", value)?,
            "flip" => options.look.flip = read_switch("flip", value)?,
            "notation" => options.look.notation = read_choice("notation", value, Notation::NAMES)?,
            "numbers" => options.look.numbers = read_switch("numbers", value)?,
            name if OPTIONS.iter().any(|option| option.0 == name) => {
                self.session.as_mut().ok_or(EngineError::NoGame)?.set(name, value)?;
            }
            _ => {
                let names: Vec<&str> = OPTIONS.iter().map(|option| option.0).collect();
                return Err(SettingError::unknown("option", name, &names).into());
            }
        }
        Ok(())
    }

    /// Drops all that the engine has learnt in its searches.
    pub(crate) fn clear_hash(&mut self) {
        self.session.iter_mut().for_each(|game| game.forget());
    }

    /// The `option` line of one of [`OPTIONS`].
    pub(crate) fn describe_option(&self, name: &'static str) -> Reply {
        let usual = Options::default();
        let line = |kind, default: Value| {
            Reply::new("option").word("name", name).with("kind", kind).with("default", default)
        };
        let number = |default: usize, most: usize| {
            line("number", default.into()).with("min", 1).with("max", most)
        };
        let choice = |default: Value, choices: Vec<&str>| {
            line("choice", default)
                .with("choices", choices.into_iter().map(Value::from).collect::<Value>())
        };
        match name {
            "threads" => number(usual.threads, self.options.most_threads),
            "hash" => number(usual.hash_mib, self.options.most_hash_mib),
            "multipv" => number(usual.multipv, MOST_LINES),
            "level" => number(Limits::TOP_LEVEL.into(), Limits::TOP_LEVEL.into()),
            "style" => choice("letters".into(), Style::NAMES.iter().map(|style| style.0).collect()),
            "notation" => {
                choice("plain".into(), Notation::NAMES.iter().map(|form| form.0).collect())
            }
            "opponent" | "pilot" => {
                let (default, choices) = game_choices(name);
                choice(default, choices)
            }
            _ => line("switch", Value::Switch(false)),
        }
    }
}

/// The default of a games' setting, and the words that it takes in any of them.
fn game_choices(key: &str) -> (Value, Vec<&'static str>) {
    let (mut default, mut choices) = (None, Vec::new());
    for game in catalog::GAMES.iter() {
        let Some(setting) = game.settings.iter().find(|setting| setting.key == key) else {
            continue;
        };
        let started = || game.start(&[("seed", "0")].into_iter().collect()).ok();
        default = default.or_else(|| started()?.game_line().facts.get(key).cloned());
        for &choice in setting.choices {
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        }
    }
    (default.into(), choices)
}
