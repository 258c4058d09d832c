//! The settings of a game: its size, its win length and its rule.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::opening::Opening;
use super::point::{LONGEST_SIDE, Point};
use crate::model::{Domain, Expected, Setting, SettingError, SettingValue, Settings, Side, Size};

const SHORTEST_LINE: usize = 3;
pub const FIVE: usize = 5;

pub const SETTINGS: &[Setting] = &[
    Setting::new("size", Domain::Size { min: SHORTEST_LINE as u64, max: LONGEST_SIDE as u64 }),
    Setting::new("win", Domain::Number { min: SHORTEST_LINE as u64, max: LONGEST_SIDE as u64 }),
    Setting::new("rule", Domain::Choice(Rule::VARIANTS)),
    Setting::new("opening", Domain::Choice(Opening::VARIANTS)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Rule {
    Freestyle,
    Standard,
    Renju,
    /// Gomocup's rule 8: a line of just the win length is dead if the other side has both its ends.
    Caro,
    /// Gomocup's rule 9: as Caro, and a longer line counts for nothing.
    CaroStandard,
}

impl Rule {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether a line that is longer than the win length wins for `side`.
    pub fn overline_wins(self, side: Side) -> bool {
        match self {
            Self::Freestyle | Self::Caro => true,
            Self::Standard | Self::CaroStandard => false,
            Self::Renju => side == Side::Second,
        }
    }

    pub fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::CaroStandard)
    }

    /// Whether `side` has forbidden points.
    pub fn restricts(self, side: Side) -> bool {
        self == Self::Renju && side == Side::First
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub width: usize,
    pub height: usize,
    pub win: usize,
    pub rule: Rule,
}

impl Rules {
    pub fn read(settings: &Settings, opening: Opening) -> Result<Self, SettingError> {
        let usual = if opening.is_for_renju() { Rule::Renju } else { Rule::Freestyle };
        let rule = settings.name("rule")?.unwrap_or(usual);
        let side = if rule == Rule::Freestyle { 16 } else { 15 };
        let Size { width, height } =
            settings.size(SHORTEST_LINE..=LONGEST_SIDE)?.unwrap_or(Size::square(side));
        if width.min(height) < opening.shortest_side() {
            let expected =
                Expected::RoomForOpening { side: opening.shortest_side(), opening: opening.name() };
            return Err(SettingError::value("size", settings.text("size").unwrap_or(""), expected));
        }
        let longer = width.max(height);
        let win = settings.number("win", SHORTEST_LINE..=longer)?.unwrap_or(FIVE);
        if rule == Rule::Renju && win != FIVE {
            let value = SettingValue::Number(FIVE as u64);
            let expected = Expected::ValueWith { value, key: "rule", other: rule.name() };
            return Err(SettingError::value("win", &win.to_string(), expected));
        }
        if win > longer {
            let shorter = (rule != Rule::Renju).then_some(longer);
            let expected = Expected::RoomForLine { win, shorter };
            return Err(SettingError::value("size", settings.text("size").unwrap_or(""), expected));
        }
        Ok(Self { width, height, win, rule })
    }

    pub fn values(&self) -> Vec<(&'static str, SettingValue)> {
        vec![
            ("size", SettingValue::Size(self.size())),
            ("win", SettingValue::Number(self.win as u64)),
            ("rule", SettingValue::choice(self.rule)),
        ]
    }

    pub fn size(&self) -> Size {
        Size { width: self.width, height: self.height }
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
}
