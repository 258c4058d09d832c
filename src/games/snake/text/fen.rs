//! A position on one line: `size head body heading apple obstacles score steps seed [dead]`.

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, u32, u64};
use nom::combinator::{value, verify};
use nom::multi::{many1, separated_list1};
use nom::{IResult, Parser};

use super::notation::letter;
use crate::games::snake::rules::cell_set::CellSet;
use crate::games::snake::rules::config::{Config, MAX_STEPS};
use crate::games::snake::rules::game::State;
use crate::games::snake::rules::grid::{Cell, Direction, Grid};
use crate::games::snake::rules::position::{Content, Position};
use crate::model::{self, Quoted, Size, token};

const DEAD: &str = "dead";

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Field {
    Size,
    Head,
    Body,
    Heading,
    Apple,
    Obstacles,
    Score,
    Steps,
    Seed,
    #[strum(to_string = "last field")]
    Dead,
}

impl Field {
    fn form(self) -> &'static str {
        match self {
            Self::Size => "WxH",
            Self::Head => "row,col",
            Self::Body => "the steps from head to tail, such as \"lld\", or \"-\"",
            Self::Heading => "u, d, l or r",
            Self::Apple => "row,col, or \"-\" on a full board",
            Self::Obstacles => "cells joined by \";\", or \"-\"",
            Self::Score => "the number of apples eaten",
            Self::Steps => "a whole number below 2^53",
            Self::Seed => "a whole number below 2^64",
            Self::Dead => "\"dead\" or nothing",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    #[error(
        "the position has {0} fields: expected size, head, body, heading, apple, obstacles, score, \
         steps and seed, as in \"8x8 4,4 ll r 1,6 - 0 0 42\""
    )]
    Fields(usize),
    #[error("{0} {1}: expected {form}", form = .0.form())]
    Field(Field, Quoted),
    /// The size that was found, and the game's.
    #[error("size {0}: this game is {1}, so start one of that size first")]
    Size(Quoted, Size),
    /// With the board's last cell.
    #[error("{0} {1} is off the board: the last cell is {2}")]
    OffBoard(Content, Quoted, model::Cell),
    /// The body leaves the board after this cell.
    #[error("the body leaves the board after {0}, which needs wrap=on")]
    ThroughWall(model::Cell),
    #[error("the {0} at {1} is on a cell that is already taken")]
    Overlap(Content, model::Cell),
    /// It does not lead from the neck to the head.
    #[error("heading \"{0}\" does not lead from the neck to the head")]
    Heading(Direction),
    /// The snake is said to be dead, but this step is safe.
    #[error("the snake is dead, but a step \"{0}\" is safe: the heading must be the fatal step")]
    Alive(Direction),
    #[error("there is no apple, but the board is not full")]
    NoApple,
    /// A score, and a length that is too short for it.
    #[error("score {0} needs a length above it, and the length is {1}")]
    Score(u32, usize),
}

pub fn write(state: &State) -> String {
    let State { position, score, steps, seed, crash } = state;
    let (grid, body) = (position.grid, position.body());
    let or_dash = |text: String| if text.is_empty() { "-".to_owned() } else { text };
    let cells = |cells: &mut dyn Iterator<Item = Cell>| {
        or_dash(cells.map(|cell| grid.locate(cell).to_string()).collect::<Vec<_>>().join(";"))
    };
    let joints = body.iter().zip(body.iter().skip(1));
    let trail = joints.filter_map(|(&from, &to)| grid.direction(from, to)).map(Direction::letter);
    let mut fields = vec![
        grid.size().to_string(),
        grid.locate(position.head()).to_string(),
        or_dash(trail.collect()),
        position.heading.to_string(),
        cells(&mut position.food.into_iter()),
        cells(&mut grid.cells().filter(|&cell| position.obstacles().contains(cell))),
        format!("{score} {steps} {seed}"),
    ];
    fields.extend(crash.map(|_| DEAD.to_owned()));
    fields.join(" ")
}

pub fn read(config: &Config, text: &str) -> Result<State, FenError> {
    let fields: Vec<&str> = text.split_whitespace().collect();
    let [size, head, trail, heading, apple, obstacles, score, steps, seed, ref rest @ ..] = *fields
    else {
        return Err(FenError::Fields(fields.len()));
    };
    let dead = match *rest {
        [] => false,
        [word] => field(Field::Dead, word, tag_no_case(DEAD)).map(|_| true)?,
        _ => return Err(FenError::Fields(fields.len())),
    };
    let grid = config.grid();
    if field(Field::Size, size, token::size)? != (grid.width as i128, grid.height as i128) {
        return Err(FenError::Size(Quoted::new(size), grid.size()));
    }

    let mut layout = Layout { grid, taken: CellSet::new(grid.area()) };
    let body = layout.body(head, trail)?;
    let obstacles = layout.obstacles(obstacles)?;
    let mut position = Position::new(grid, config.tail, body, obstacles);
    position.food = layout.apple(apple)?;
    position.heading = field(Field::Heading, heading, letter)?;

    let state = State {
        score: field(Field::Score, score, u32)?,
        steps: field(Field::Steps, steps, verify(u64, |&n| n <= MAX_STEPS))?,
        seed: field(Field::Seed, seed, u64)?,
        crash: position.target(position.heading).err().filter(|_| dead),
        position,
    };
    check(&state, dead)?;
    Ok(state)
}

/// Refuses fields that contradict each other.
fn check(State { position, score, crash, .. }: &State, dead: bool) -> Result<(), FenError> {
    let heading = position.heading;
    let follows_neck = |&neck| position.grid.step(neck, heading) == Some(position.head());
    if dead && crash.is_none() {
        Err(FenError::Alive(heading))
    } else if !dead && !position.body().get(1).is_none_or(follows_neck) {
        Err(FenError::Heading(heading))
    } else if *score as usize >= position.length() {
        Err(FenError::Score(*score, position.length()))
    } else {
        Ok(())
    }
}

fn field<'a, T>(
    field: Field,
    text: &'a str,
    parser: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
) -> Result<T, FenError> {
    token::whole(parser, text).ok_or_else(|| FenError::Field(field, Quoted::new(text)))
}

/// `-`, for an empty list.
fn dash<T>(input: &str) -> IResult<&str, Vec<T>> {
    char('-').map(|_| Vec::new()).parse(input)
}

/// Puts things on the board, one to a cell.
struct Layout {
    grid: Grid,
    taken: CellSet,
}

impl Layout {
    fn body(&mut self, head: &str, trail: &str) -> Result<Vec<Cell>, FenError> {
        let mut cell = self.place(Content::Head, field(Field::Head, head, token::cell)?)?;
        let mut body = vec![cell];
        for way in field(Field::Body, trail, alt((many1(letter), dash)))? {
            let through_wall = || FenError::ThroughWall(self.grid.locate(cell));
            cell = self.grid.step(cell, way).ok_or_else(through_wall)?;
            body.push(self.take(Content::Body, cell)?);
        }
        Ok(body)
    }

    fn obstacles(&mut self, text: &str) -> Result<CellSet, FenError> {
        let cells = alt((separated_list1(char(';'), token::cell), dash));
        let mut obstacles = CellSet::new(self.grid.area());
        for at in field(Field::Obstacles, text, cells)? {
            obstacles.insert(self.place(Content::Obstacle, at)?);
        }
        Ok(obstacles)
    }

    /// Comes last, to know whether the board is full.
    fn apple(&mut self, text: &str) -> Result<Option<Cell>, FenError> {
        let cell = alt((token::cell.map(Some), value(None, char('-'))));
        match field(Field::Apple, text, cell)? {
            Some(at) => self.place(Content::Apple, at).map(Some),
            None if self.taken.len() == self.grid.area() => Ok(None),
            None => Err(FenError::NoApple),
        }
    }

    fn place(&mut self, thing: Content, at: (i128, i128)) -> Result<Cell, FenError> {
        let cell = self.grid.find(at).ok_or_else(|| {
            let last = self.grid.size().last_cell();
            FenError::OffBoard(thing, Quoted::new(&format!("{},{}", at.0, at.1)), last)
        })?;
        self.take(thing, cell)
    }

    fn take(&mut self, thing: Content, cell: Cell) -> Result<Cell, FenError> {
        if !self.taken.insert(cell) {
            return Err(FenError::Overlap(thing, self.grid.locate(cell)));
        }
        Ok(cell)
    }
}
