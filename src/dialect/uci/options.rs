//! The options of UCI and UCCI.

use std::time::Duration;

use super::{Flavour, Speaker};
use crate::game::{Error, SettingError, read_choice, read_number, read_switch};
use crate::protocol::Command;
use crate::protocol::words::Word;
use crate::search::Limits;

const USUAL_OVERHEAD_MS: u64 = 20;
const MOST_OVERHEAD_MS: u64 = 5_000;
/// GUIs keep a number option in 32 bits.
const MOST_SEED: u64 = i32::MAX as u64;

/// The options that the dialect keeps; the engine has the rest.
pub struct Options {
    /// Kept back from the clock for the GUI's own delays.
    pub overhead: Duration,
    pub use_millis: bool,
    /// `None` at the top level, where only the GUI's limits apply.
    pub level: Option<u8>,
    pub seed: Option<u64>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            overhead: Duration::from_millis(USUAL_OVERHEAD_MS),
            use_millis: false,
            level: None,
            seed: None,
        }
    }
}

impl Speaker<'_, '_> {
    pub(super) fn list_options(&self) {
        let spin = |default: u64, least: u64, most: u64| {
            format!("spin default {default} min {least} max {most}")
        };
        let engine_spin = |name| {
            let option = self.wire.engine.describe_option(name);
            let get = |key| option.get(key).unwrap_or_default();
            format!("spin default {} min {} max {}", get("default"), get("min"), get("max"))
        };
        let check = || "check default false".to_owned();
        let options = [
            (None, "usemillisec", check()),
            (Some("Hash"), "hashsize", engine_spin("hash")),
            (Some("Threads"), "threads", engine_spin("threads")),
            (Some("MultiPV"), "multipv", engine_spin("multipv")),
            (Some("Ponder"), "ponder", check()),
            (Some("Move Overhead"), "moveoverhead", spin(USUAL_OVERHEAD_MS, 0, MOST_OVERHEAD_MS)),
            (Some("Level"), "level", engine_spin("level")),
            (Some("Seed"), "seed", spin(0, 0, MOST_SEED)),
            (Some("Clear Hash"), "clearhash", "button".to_owned()),
            (None, "newgame", "button".to_owned()),
        ];
        for (uci_name, ucci_name, kind) in options {
            match (self.flavour, uci_name) {
                (Flavour::Uci, Some(name)) => self.say(&format!("option name {name} type {kind}")),
                (Flavour::Uci, None) => {}
                (Flavour::Ucci, _) => self.say(&format!("option {ucci_name} type {kind}")),
            }
        }
    }

    /// Takes `name NAME [value VALUE]` and `NAME [VALUE]` in either flavour, as GUIs mix them.
    pub(super) fn set_option(&mut self, words: &[Word]) -> Result<(), Error> {
        let (name, value) = match words.split_first() {
            Some((first, rest)) if first.eq_ignore_ascii_case("name") => {
                let mut parts = rest.splitn(2, |word| word.eq_ignore_ascii_case("value"));
                (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
            }
            _ => words.split_at(words.len().min(1)),
        };
        let (name, value) = (name.concat().to_ascii_lowercase(), value.join(" "));
        let options = &mut self.options;
        match name.as_str() {
            // In UCCI, 0 leaves the choice to the engine.
            "hashsize" | "threads" if value == "0" && self.flavour == Flavour::Ucci => {}
            "hash" | "hashsize" | "threads" | "multipv" => {
                let name = name.trim_end_matches("size").into();
                self.wire.engine.execute(&Command::Set { name, value: value.into() }, &mut drop)?;
            }
            "usemillisec" => {
                options.use_millis = value.is_empty() || read_switch("usemillisec", &value)?
            }
            "moveoverhead" => {
                options.overhead = Duration::from_millis(read_number(
                    "Move Overhead",
                    &value,
                    0..=MOST_OVERHEAD_MS,
                )?);
            }
            "level" => {
                let level = read_number("Level", &value, 1..=Limits::TOP_LEVEL)?;
                options.level = (level < Limits::TOP_LEVEL).then_some(level);
            }
            "seed" => {
                options.seed =
                    Some(read_number("Seed", &value, 0..=MOST_SEED)?).filter(|&seed| seed > 0);
                self.new_game()?;
            }
            "uci_variant" => read_choice("UCI_Variant", &value, &[("xiangqi", ())])?,
            "clearhash" => self.wire.engine.clear_hash(),
            "newgame" => self.new_game()?,
            // The GUI decides when to ponder, and there is no book to turn off.
            "ponder" | "usebook" | "ownbook" | "batch" => {}
            _ => {
                let known = [
                    "hash",
                    "threads",
                    "multipv",
                    "ponder",
                    "moveoverhead",
                    "level",
                    "seed",
                    "clearhash",
                ];
                return Err(SettingError::unknown("option", &name, &known).into());
            }
        }
        Ok(())
    }
}
