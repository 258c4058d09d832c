//! The settings of `newgame snake`.

use std::ops::RangeInclusive;

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::chance;
use super::grid::{Cell, Direction, Grid};
use super::position::{Position, Tail};
use crate::model::{Domain, Expected, Setting, SettingError, SettingValue, Settings, Size, token};

const SIDES: RangeInclusive<usize> = 2..=256;
/// The most that a JavaScript client can count exactly.
pub const MOST_STEPS: u64 = (1 << 53) - 1;
const LONGEST_SIDE: u64 = *SIDES.end() as u64;

pub const SETTINGS: &[Setting] = &[
    Setting::new("size", Domain::Size { min: *SIDES.start() as u64, max: LONGEST_SIDE }),
    Setting::new("length", Domain::Number { min: 1, max: LONGEST_SIDE }),
    Setting::new("head", Domain::Other),
    Setting::new("preset", Domain::Choice(&["arcade", "none"])),
    Setting::new("limit", Domain::Number { min: 0, max: MOST_STEPS }),
    Setting::new("wrap", Domain::Switch),
    // The head and its first step stay free.
    Setting::new("obstacles", Domain::Number { min: 0, max: LONGEST_SIDE * LONGEST_SIDE - 2 }),
    Setting::new("tail", Domain::Choice(Tail::VARIANTS)),
    Setting::new("difficulty", Domain::Choice(Difficulty::VARIANTS)),
    Setting::new("pilot", Domain::Choice(Pilot::VARIANTS)),
];

/// Who answers `go` and `auto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Pilot {
    Greedy,
    Path,
    Perfect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
}

impl Difficulty {
    /// The score at which half of the speed-up has happened.
    const HALFWAY_SCORE: u64 = 30;

    /// Milliseconds a step. It falls towards two fifths of where it starts.
    pub fn tick(self, score: u32) -> u64 {
        let start = match self {
            Self::Easy => 220,
            Self::Normal => 150,
            Self::Hard => 90,
        };
        let score = u64::from(score);
        start - start * 3 / 5 * score / (score + Self::HALFWAY_SCORE)
    }
}

/// The defaults that `preset` chooses between.
#[derive(Clone, Copy)]
struct Preset {
    size: Size,
    length: &'static str,
    head: Option<&'static str>,
    limit: u64,
    pilot: Pilot,
}

impl Preset {
    const NONE: Self =
        Self { size: Size::square(8), length: "1", head: None, limit: 0, pilot: Pilot::Perfect };
    const ARCADE: Self = Self {
        size: Size { width: 20, height: 12 },
        length: "3",
        head: Some("5,4"),
        limit: 500,
        pilot: Pilot::Greedy,
    };
    const NAMES: &[(&str, Self)] = &[("arcade", Self::ARCADE), ("none", Self::NONE)];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub grid: Grid,
    pub tail_rule: Tail,
    /// 0 for none.
    pub limit: u64,
    pub difficulty: Difficulty,
    pub pilot: Pilot,
    pub seed: u64,
    /// Head first.
    body: Vec<Cell>,
    obstacles: usize,
}

impl Setup {
    pub fn read(settings: &Settings, seed: u64) -> Result<Self, SettingError> {
        let preset = settings.choice("preset", Preset::NAMES)?.unwrap_or(Preset::NONE);
        let Size { width, height } = settings.size(SIDES)?.unwrap_or(preset.size);
        let grid = Grid { width, height, wrap: settings.switch("wrap")?.unwrap_or(false) };
        let head = read_head(grid, settings.text("head").or(preset.head))?;
        let body = read_body(grid, head, settings.text("length").unwrap_or(preset.length))?;
        let room = grid.area() - body.len() - chance::doorways(grid, &body).len();
        Ok(Self {
            grid,
            tail_rule: settings.name("tail")?.unwrap_or(Tail::Free),
            limit: settings.number("limit", 0..=MOST_STEPS)?.unwrap_or(preset.limit),
            difficulty: settings.name("difficulty")?.unwrap_or(Difficulty::Normal),
            pilot: settings.name("pilot")?.unwrap_or(preset.pilot),
            seed,
            body,
            obstacles: settings.number("obstacles", 0..=room)?.unwrap_or(0),
        })
    }

    /// Every setting. A preset shows as the values that it stands for.
    pub fn values(&self) -> Vec<(&'static str, SettingValue)> {
        vec![
            ("size", SettingValue::Size(self.grid.size())),
            ("length", SettingValue::Number(self.body.len() as u64)),
            ("head", SettingValue::Cell(self.grid.locate(self.body[0]))),
            ("limit", SettingValue::Number(self.limit)),
            ("wrap", SettingValue::Switch(self.grid.wrap)),
            ("obstacles", SettingValue::Number(self.obstacles as u64)),
            ("tail", SettingValue::choice(self.tail_rule)),
            ("difficulty", SettingValue::choice(self.difficulty)),
            ("pilot", SettingValue::choice(self.pilot)),
        ]
    }

    pub fn start_position(&self) -> Position {
        let obstacles = chance::obstacles(self.seed, self.grid, &self.body, self.obstacles);
        let mut position = Position::new(self.grid, self.tail_rule, self.body.clone(), obstacles);
        position.food = chance::apple(self.seed, 0, position.free());
        position
    }
}

fn read_head(grid: Grid, text: Option<&str>) -> Result<Cell, SettingError> {
    let Some(text) = text else { return Ok(grid.cell(grid.height / 2, grid.width / 2)) };
    token::whole(token::cell, text).and_then(|at| grid.find(at)).ok_or_else(|| {
        SettingError::value("head", text, Expected::CellUpTo(grid.size().last_cell()))
    })
}

fn read_body(grid: Grid, head: Cell, length: &str) -> Result<Vec<Cell>, SettingError> {
    let leftwards = std::iter::successors(Some(head), |&cell| grid.step(cell, Direction::Left));
    let longest: Vec<Cell> = leftwards.take(grid.width).collect();
    token::whole(token::integer, length)
        .and_then(|length| longest.get(..usize::try_from(length).ok()?))
        .filter(|body| !body.is_empty())
        .map(<[Cell]>::to_vec)
        .ok_or_else(|| {
            let expected = Expected::BodyLength { most: longest.len(), head: grid.locate(head) };
            SettingError::value("length", length, expected)
        })
}
