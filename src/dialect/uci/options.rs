//! The options of UCI and UCCI.

use std::time::Duration;

use super::flavour::Flavour;
use crate::model::{NameKind, SettingError, read_choice, read_number, read_switch};
use crate::protocol::{Engine, SetOption};
use crate::search::Limits;
use crate::session::OptionName;

const USUAL_OVERHEAD_MS: u64 = 20;
const MAX_OVERHEAD_MS: u64 = 5_000;
/// GUIs keep a number option in 32 bits.
const MAX_SEED: u64 = i32::MAX as u64;

/// The options that the dialect keeps; the engine has the rest.
pub struct Options {
    /// Kept back from the clock for the GUI's own delays.
    pub overhead: Duration,
    pub use_millis: bool,
    pub shows_wdl: bool,
    /// `None` at the top level, where only the GUI's limits apply.
    pub level: Option<u8>,
    pub seed: Option<u64>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            overhead: Duration::from_millis(USUAL_OVERHEAD_MS),
            use_millis: false,
            shows_wdl: false,
            level: None,
            seed: None,
        }
    }
}

/// What an option asks of the engine.
pub enum Action {
    None,
    Set(SetOption),
    ClearHash,
    NewGame,
    /// `UCI_Variant` was set.
    Variant,
}

impl Options {
    /// The `option` lines of the handshake.
    pub fn lines(flavour: Flavour, engine: &Engine) -> Vec<String> {
        let spin = |default: u64, least: u64, most: u64| {
            format!("spin default {default} min {least} max {most}")
        };
        let engine_spin = |name| {
            let option = engine.describe_option(name);
            let (least, most) = option.domain.bounds().unwrap_or_default();
            format!("spin default {} min {least} max {most}", option.default)
        };
        let check = || "check default false".to_owned();
        let options = [
            (None, Some("usemillisec"), check()),
            (Some("Hash"), Some("hashsize"), engine_spin(OptionName::Hash)),
            (Some("Threads"), Some("threads"), engine_spin(OptionName::Threads)),
            (Some("MultiPV"), Some("multipv"), engine_spin(OptionName::MultiPv)),
            (Some("Ponder"), Some("ponder"), check()),
            (
                Some("Move Overhead"),
                Some("moveoverhead"),
                spin(USUAL_OVERHEAD_MS, 0, MAX_OVERHEAD_MS),
            ),
            (Some("Level"), Some("level"), engine_spin(OptionName::Level)),
            (Some("Seed"), Some("seed"), spin(0, 0, MAX_SEED)),
            (Some("UCI_ShowWDL"), None, check()),
            (Some("UCI_Variant"), None, "combo default xiangqi var xiangqi".to_owned()),
            (Some("Clear Hash"), Some("clearhash"), "button".to_owned()),
            (None, Some("newgame"), "button".to_owned()),
        ];
        let line = |(uci_name, ucci_name, kind): (Option<&str>, Option<&str>, String)| match flavour
        {
            Flavour::Uci => Some(format!("option name {} type {kind}", uci_name?)),
            Flavour::Ucci => Some(format!("option {} type {kind}", ucci_name?)),
        };
        options.into_iter().filter_map(line).collect()
    }

    pub fn set(
        &mut self,
        name: &str,
        value: String,
        flavour: Flavour,
    ) -> Result<Action, SettingError> {
        match name {
            // In UCCI, 0 leaves the choice to the engine.
            "hashsize" | "threads" if value == "0" && flavour == Flavour::Ucci => {}
            "hash" | "hashsize" => {
                return Ok(Action::Set(SetOption::read(OptionName::Hash, &value)?));
            }
            "threads" => return Ok(Action::Set(SetOption::read(OptionName::Threads, &value)?)),
            "multipv" => return Ok(Action::Set(SetOption::read(OptionName::MultiPv, &value)?)),
            "usemillisec" => {
                self.use_millis = value.is_empty() || read_switch("usemillisec", &value)?
            }
            "uci_showwdl" => self.shows_wdl = read_switch("UCI_ShowWDL", &value)?,
            "moveoverhead" => {
                self.overhead = Duration::from_millis(read_number(
                    "Move Overhead",
                    &value,
                    0..=MAX_OVERHEAD_MS,
                )?);
            }
            "level" => {
                let level = read_number("Level", &value, 1..=Limits::TOP_LEVEL)?;
                self.level = if level < Limits::TOP_LEVEL { Some(level) } else { None };
            }
            "seed" => {
                self.seed =
                    Some(read_number("Seed", &value, 0..=MAX_SEED)?).filter(|&seed| seed > 0);
                return Ok(Action::NewGame);
            }
            "uci_variant" => {
                return read_choice("UCI_Variant", &value, &[("xiangqi", ())])
                    .map(|()| Action::Variant);
            }
            "clearhash" => return Ok(Action::ClearHash),
            "newgame" => return Ok(Action::NewGame),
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
                    "uci_showwdl",
                    "uci_variant",
                    "clearhash",
                ];
                return Err(SettingError::unknown(NameKind::Option, name, &known));
            }
        }
        Ok(Action::None)
    }
}
