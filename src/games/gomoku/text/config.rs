//! The settings of `newgame gomoku`.

use strum::VariantNames;

use crate::games::gomoku::rules::config::Config;
use crate::games::gomoku::rules::opening::Opening;
use crate::games::gomoku::rules::point::LONGEST_SIDE;
use crate::games::gomoku::rules::variant::{FIVE, Rule, Rules};
use crate::model::{
    ConfigText, Domain, Expected, Pairs, Setting, SettingError, SettingValue, check_number,
    check_size,
};

const SHORTEST_LINE: usize = 3;

impl ConfigText for Config {
    const KEYS: &'static [Setting] = &[
        Setting::new("size", Domain::Size { min: SHORTEST_LINE as u64, max: LONGEST_SIDE as u64 }),
        Setting::new("win", Domain::Number { min: SHORTEST_LINE as u64, max: LONGEST_SIDE as u64 }),
        Setting::new("rule", Domain::Choice(Rule::VARIANTS)),
        Setting::new("opening", Domain::Choice(Opening::VARIANTS)),
    ];

    fn read(settings: &Pairs, base: Option<&Self>) -> Result<Self, SettingError> {
        let opening: Option<Opening> = settings.name("opening")?;
        let rule = settings.name("rule")?;
        let mut config = match (base, rule) {
            (Some(base), _) => Self { rule: rule.unwrap_or(base.rule), ..*base },
            (None, Some(rule)) => Self::of_rule(rule),
            (None, None) if opening.is_some_and(Opening::is_for_renju) => {
                Self::of_rule(Rule::Renju)
            }
            (None, None) => Self::default(),
        };
        config.opening = opening.unwrap_or(config.opening);
        config.size = settings.size("size").unwrap_or(config.size);
        check_board(&config).map_err(|error| error.quoting(settings))?;
        let longer = config.size.width.max(config.size.height);
        config.win = settings.number("win", SHORTEST_LINE..=longer)?.unwrap_or(config.win);
        check_line(&config, settings)?;
        Ok(config)
    }

    fn list(&self) -> Vec<(&'static str, SettingValue)> {
        vec![
            ("size", SettingValue::Size(self.size)),
            ("win", SettingValue::Number(self.win as u64)),
            ("rule", SettingValue::choice(self.rule)),
            ("opening", SettingValue::choice(self.opening)),
        ]
    }

    fn check(&self) -> Result<(), SettingError> {
        check_board(self)?;
        check_number("win", self.win as u64, SHORTEST_LINE as u64..=LONGEST_SIDE as u64)?;
        check_line(self, &Pairs::default())
    }
}

impl Rules {
    /// The settings that a record with no opening rule has.
    pub fn values(&self) -> Vec<(&'static str, SettingValue)> {
        Config { size: self.size(), win: self.win, rule: self.rule, opening: Opening::None }.list()
    }
}

fn check_board(&Config { size, opening, .. }: &Config) -> Result<(), SettingError> {
    check_size("size", size, SHORTEST_LINE..=LONGEST_SIDE)?;
    let side = opening.shortest_side();
    if size.width.min(size.height) < side {
        let expected = Expected::RoomForOpening { side, opening: opening.name() };
        return Err(SettingError::value("size", size, expected));
    }
    Ok(())
}

/// A size is quoted as it was `typed`, if it was.
fn check_line(config: &Config, typed: &Pairs) -> Result<(), SettingError> {
    let &Config { size, win, rule, .. } = config;
    if rule == Rule::Renju && win != FIVE {
        let value = SettingValue::Number(FIVE as u64);
        let expected = Expected::ValueWith { value, key: "rule", other: rule.name() };
        return Err(SettingError::value("win", win, expected));
    }
    let longer = size.width.max(size.height);
    if win > longer {
        let expected = match rule {
            Rule::Renju => Expected::RoomForLine(win),
            _ => Expected::RoomOrShorterLine { win, shorter: longer },
        };
        return Err(SettingError::value("size", size, expected).quoting(typed));
    }
    Ok(())
}
