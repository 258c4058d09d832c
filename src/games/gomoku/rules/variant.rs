//! The settings of a game: its size, its win length and its rule.

use super::point::{LONGEST_SIDE, Point};
use crate::game::{Facts, Setting, SettingError, Settings, Side, Value};

const SHORTEST_LINE: usize = 3;
pub const FIVE: usize = 5;

pub const SETTINGS: &[Setting] = &[
    Setting {
        key: "size",
        choices: &[],
        about: "N or WxH, sides 3 to 26 (16; 15 for standard and renju)",
    },
    Setting { key: "win", choices: &[], about: "stones in a line, 3 up to the longer side (5)" },
    Setting {
        key: "rule",
        choices: &["freestyle", "standard", "renju"],
        about: "five or more, exactly five, or Renju (freestyle)",
    },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Freestyle,
    Standard,
    Renju,
}

impl Rule {
    pub const NAMES: &[(&str, Self)] =
        &[("freestyle", Self::Freestyle), ("standard", Self::Standard), ("renju", Self::Renju)];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// Whether a line that is longer than the win length wins for `side`.
    pub fn overline_wins(self, side: Side) -> bool {
        self == Self::Freestyle || self == Self::Renju && side == Side::Second
    }

    /// Whether `side` has forbidden points.
    pub fn restricts(self, side: Side) -> bool {
        self == Self::Renju && side == Side::First
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub width: usize,
    pub height: usize,
    pub win: usize,
    pub rule: Rule,
}

impl Rules {
    pub fn read(settings: &Settings) -> Result<Self, SettingError> {
        let rule = settings.choice("rule", Rule::NAMES)?.unwrap_or(Rule::Freestyle);
        let side = if rule == Rule::Freestyle { 16 } else { 15 };
        let (width, height) = settings.size(SHORTEST_LINE..=LONGEST_SIDE)?.unwrap_or((side, side));
        let longer = width.max(height);
        let win = settings.number("win", SHORTEST_LINE..=longer)?.unwrap_or(FIVE);
        if rule == Rule::Renju && win != FIVE {
            return Err(SettingError::value("win", &win.to_string(), "5 with rule=renju"));
        }
        if win > longer {
            let mut expected = format!("a side of at least {win}");
            if rule != Rule::Renju {
                expected += &format!(", or a shorter line such as win={longer}");
            }
            return Err(SettingError::value("size", settings.text("size").unwrap_or(""), expected));
        }
        Ok(Self { width, height, win, rule })
    }

    pub fn describe(&self, facts: &mut Facts) {
        facts.add("size", Value::size(self.width, self.height));
        facts.add("win", self.win).add("rule", self.rule.name());
    }

    pub fn area(&self) -> usize {
        self.width * self.height
    }

    pub fn centre(&self) -> Point {
        Point::new(self.height / 2, self.width / 2)
    }

    /// Every point, in reading order.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |row| (0..width).map(move |col| Point::new(row, col)))
    }

    /// Whether an unbroken line of `length` stones wins for `side`.
    pub fn is_win(&self, length: usize, side: Side) -> bool {
        length == self.win || length > self.win && self.rule.overline_wins(side)
    }
}
