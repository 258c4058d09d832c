//! The settings of `newgame snake`.

use strum::VariantNames;

use crate::games::snake::rules::config::{Config, Difficulty, MAX_STEPS, Pilot};
use crate::games::snake::rules::position::Tail;
use crate::model::{
    Cell, ConfigText, Domain, Expected, Pairs, Setting, SettingError, SettingValue, check_number,
    check_size, token,
};

const MIN_SIDE: usize = 2;
const MAX_SIDE: usize = 256;

impl ConfigText for Config {
    const KEYS: &'static [Setting] = &[
        Setting::new("size", Domain::Size { min: MIN_SIDE as u64, max: MAX_SIDE as u64 }),
        Setting::new("length", Domain::Number { min: 1, max: MAX_SIDE as u64 }),
        Setting::new("head", Domain::Other),
        Setting::new("preset", Domain::Choice(&["arcade", "none"])),
        Setting::new("limit", Domain::Number { min: 0, max: MAX_STEPS }),
        Setting::new("wrap", Domain::Switch),
        // The head and its first step stay free.
        Setting::new("obstacles", Domain::Number { min: 0, max: (MAX_SIDE * MAX_SIDE - 2) as u64 }),
        Setting::new("tail", Domain::Choice(Tail::VARIANTS)),
        Setting::new("difficulty", Domain::Choice(Difficulty::VARIANTS)),
        Setting::new("pilot", Domain::Choice(Pilot::VARIANTS)),
    ];

    fn read(settings: &Pairs, base: Option<&Self>) -> Result<Self, SettingError> {
        let mut config = base.copied().unwrap_or_default();
        let presets = [("arcade", Self::arcade()), ("none", Self::default())];
        if let Some(preset) = settings.choice("preset", &presets)? {
            let Self { size, length, head, limit, pilot, .. } = preset;
            config = Self { size, length, head, limit, pilot, ..config };
        }
        let as_typed = |error: SettingError| error.quoting(settings);
        config.size = settings.size("size").unwrap_or(config.size);
        check_size("size", config.size, MIN_SIDE..=MAX_SIDE).map_err(as_typed)?;
        config.wrap = settings.switch("wrap")?.unwrap_or(config.wrap);
        // A text that is no cell or no length reads as one that `check_body` refuses.
        if let Some(text) = settings.text("head") {
            let (row, col) = token::whole(token::cell, text).unwrap_or((-1, -1));
            let index = |number| u16::try_from(number).unwrap_or(u16::MAX);
            config.head = Some(Cell { row: index(row), col: index(col) });
        }
        if let Some(text) = settings.text("length") {
            config.length = token::whole(token::integer, text).unwrap_or(0).try_into().unwrap_or(0);
        }
        check_body(&config).map_err(as_typed)?;
        config.tail = settings.name("tail")?.unwrap_or(config.tail);
        config.limit = settings.number("limit", 0..=MAX_STEPS)?.unwrap_or(config.limit);
        config.difficulty = settings.name("difficulty")?.unwrap_or(config.difficulty);
        config.pilot = settings.name("pilot")?.unwrap_or(config.pilot);
        config.obstacles =
            settings.number("obstacles", 0..=config.max_obstacles())?.unwrap_or(config.obstacles);
        config.check()?;
        Ok(config)
    }

    /// A preset shows as the values that it stands for.
    fn list(&self) -> Vec<(&'static str, SettingValue)> {
        vec![
            ("size", SettingValue::Size(self.size)),
            ("length", SettingValue::Number(self.length as u64)),
            ("head", SettingValue::Cell(self.head_cell())),
            ("limit", SettingValue::Number(self.limit)),
            ("wrap", SettingValue::Switch(self.wrap)),
            ("obstacles", SettingValue::Number(self.obstacles as u64)),
            ("tail", SettingValue::choice(self.tail)),
            ("difficulty", SettingValue::choice(self.difficulty)),
            ("pilot", SettingValue::choice(self.pilot)),
        ]
    }

    fn check(&self) -> Result<(), SettingError> {
        check_size("size", self.size, MIN_SIDE..=MAX_SIDE)?;
        check_body(self)?;
        check_number("limit", self.limit, 0..=MAX_STEPS)?;
        check_number("obstacles", self.obstacles as u64, 0..=self.max_obstacles() as u64)
    }

    fn seeded(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    fn seed(&self) -> Option<u64> {
        Some(self.seed)
    }
}

/// The size has been checked.
fn check_body(config: &Config) -> Result<(), SettingError> {
    let head = config.head_cell();
    let last = config.size.last_cell();
    if head.row > last.row || head.col > last.col {
        return Err(SettingError::value("head", head, Expected::CellUpTo(last)));
    }
    let most = config.room_for_body().count();
    if !(1..=most).contains(&config.length) {
        let expected = Expected::BodyLength { most, head };
        return Err(SettingError::value("length", config.length, expected));
    }
    Ok(())
}
