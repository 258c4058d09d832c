//! The settings of `newgame snake`.

use std::ops::RangeInclusive;

use super::chance;
use super::grid::{Cell, Direction, Grid};
use super::position::{Position, Tail};
use crate::game::{Facts, Setting, SettingError, Settings, Value, token};
use crate::games::snake::pilot::Pilot;

const SIDES: RangeInclusive<usize> = 2..=256;
/// The most that a JavaScript client can count exactly.
pub const MOST_STEPS: u64 = (1 << 53) - 1;

pub const SETTINGS: &[Setting] = &[
    Setting { key: "size", choices: &[], about: "N or WxH, sides 2 to 256; default 8x8" },
    Setting { key: "length", choices: &[], about: "the body lies left of the head; default 1" },
    Setting { key: "head", choices: &[], about: "row,col of the head; default the centre" },
    Setting {
        key: "preset",
        choices: &["arcade", "none"],
        about: "arcade: 20x12, length 3, head 5,4, limit 500, greedy",
    },
    Setting { key: "limit", choices: &[], about: "most steps; default 0, for no limit" },
    Setting {
        key: "wrap",
        choices: &["on", "off"],
        about: "leave by one edge, enter by the other; default off",
    },
    Setting { key: "obstacles", choices: &[], about: "how many, placed at random; default 0" },
    Setting {
        key: "tail",
        choices: &["free", "solid"],
        about: "may the head enter the tail's cell; default free (it may)",
    },
    Setting {
        key: "difficulty",
        choices: &["easy", "normal", "hard"],
        about: "the starting speed in real time; default normal",
    },
    Setting {
        key: "pilot",
        choices: &["greedy", "path", "perfect"],
        about: "who answers go and auto; default perfect",
    },
];

const TAILS: &[(&str, Tail)] = &[("free", Tail::Free), ("solid", Tail::Solid)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
}

impl Difficulty {
    const NAMES: &[(&str, Self)] =
        &[("easy", Self::Easy), ("normal", Self::Normal), ("hard", Self::Hard)];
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
    size: (usize, usize),
    length: &'static str,
    head: Option<&'static str>,
    limit: u64,
    pilot: Pilot,
}

impl Preset {
    const NONE: Self =
        Self { size: (8, 8), length: "1", head: None, limit: 0, pilot: Pilot::Perfect };
    const ARCADE: Self =
        Self { size: (20, 12), length: "3", head: Some("5,4"), limit: 500, pilot: Pilot::Greedy };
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
        let (width, height) = settings.size(SIDES)?.unwrap_or(preset.size);
        let grid = Grid { width, height, wrap: settings.switch("wrap")?.unwrap_or(false) };
        let head = read_head(grid, settings.text("head").or(preset.head))?;
        let body = read_body(grid, head, settings.text("length").unwrap_or(preset.length))?;
        let room = grid.area() - body.len() - chance::doorways(grid, &body).len();
        Ok(Self {
            grid,
            tail_rule: settings.choice("tail", TAILS)?.unwrap_or(Tail::Free),
            limit: settings.number("limit", 0..=MOST_STEPS)?.unwrap_or(preset.limit),
            difficulty: settings
                .choice("difficulty", Difficulty::NAMES)?
                .unwrap_or(Difficulty::Normal),
            pilot: settings.choice("pilot", Pilot::NAMES)?.unwrap_or(preset.pilot),
            seed,
            body,
            obstacles: settings.number("obstacles", 0..=room)?.unwrap_or(0),
        })
    }

    /// Adds every setting. A preset shows as the values that it stands for.
    pub fn describe(&self, facts: &mut Facts) {
        facts
            .add("size", Value::size(self.grid.width, self.grid.height))
            .add("length", self.body.len())
            .add("head", self.grid.value(self.body[0]))
            .add("limit", self.limit)
            .add("wrap", Value::Switch(self.grid.wrap))
            .add("obstacles", self.obstacles)
            .add("tail", name_of(self.tail_rule, TAILS))
            .add("difficulty", name_of(self.difficulty, Difficulty::NAMES))
            .add("pilot", name_of(self.pilot, Pilot::NAMES));
    }

    pub fn start_position(&self) -> Position {
        let obstacles = chance::obstacles(self.seed, self.grid, &self.body, self.obstacles);
        let mut position = Position::new(self.grid, self.tail_rule, self.body.clone(), obstacles);
        position.food = chance::apple(self.seed, 0, position.free());
        position
    }
}

fn name_of<T: PartialEq>(choice: T, names: &[(&'static str, T)]) -> Option<&'static str> {
    names.iter().find(|(_, named)| *named == choice).map(|&(name, _)| name)
}

fn read_head(grid: Grid, text: Option<&str>) -> Result<Cell, SettingError> {
    let Some(text) = text else { return Ok(grid.cell(grid.height / 2, grid.width / 2)) };
    token::whole(token::cell, text).and_then(|at| grid.find(at)).ok_or_else(|| {
        let expected = format!("row,col from 0,0 to {},{}", grid.height - 1, grid.width - 1);
        SettingError::value("head", text, expected)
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
            let (most, head) = (longest.len(), grid.value(head));
            let expected =
                format!("a whole number from 1 to {most}, to fit left of the head at {head}");
            SettingError::value("length", length, expected)
        })
}
