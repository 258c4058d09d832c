//! The settings of `newgame xiangqi`.

use strum::VariantNames;

use crate::games::xiangqi::rules::config::Config;
use crate::games::xiangqi::rules::piece::{BLACK, RED};
use crate::games::xiangqi::rules::placement::Handicap;
use crate::games::xiangqi::rules::position::Rule;
use crate::model::{ConfigText, Domain, Pairs, Setting, SettingError, SettingValue, Side};

const SIDES: [(&str, Side); 2] = [("red", RED), ("black", BLACK)];

impl ConfigText for Config {
    const KEYS: &'static [Setting] = &[
        Setting::new("rule", Domain::Choice(Rule::VARIANTS)),
        Setting::new("first", Domain::Choice(&[SIDES[0].0, SIDES[1].0])),
        Setting::new("handicap", Domain::Choice(Handicap::VARIANTS)),
    ];

    fn read(settings: &Pairs, base: Option<&Self>) -> Result<Self, SettingError> {
        let base = base.copied().unwrap_or_default();
        Ok(Self {
            rule: settings.name("rule")?.unwrap_or(base.rule),
            first: settings.choice("first", &SIDES)?.unwrap_or(base.first),
            handicap: settings.name("handicap")?.unwrap_or(base.handicap),
        })
    }

    fn list(&self) -> Vec<(&'static str, SettingValue)> {
        vec![
            ("rule", SettingValue::choice(self.rule)),
            ("first", SettingValue::Choice(SIDES[self.first.index()].0)),
            ("handicap", SettingValue::choice(self.handicap)),
        ]
    }

    fn is_judged(&self) -> bool {
        self.rule != Rule::Free
    }

    /// Any values go together.
    fn check(&self) -> Result<(), SettingError> {
        Ok(())
    }
}
