//! A position on one line: `size head body heading apple obstacles score steps seed [dead]`.

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, u32, u64};
use nom::combinator::{value, verify};
use nom::multi::{many1, separated_list1};
use nom::{IResult, Parser};

use super::notation::letter;
use crate::game::{ErrorCode, Fault, Quoted, Value, token};
use crate::games::snake::rules::cell_set::CellSet;
use crate::games::snake::rules::game::State;
use crate::games::snake::rules::grid::{Cell, Direction, Grid};
use crate::games::snake::rules::position::Position;
use crate::games::snake::rules::setup::{MOST_STEPS, Setup};

const DEAD: &str = "dead";

#[derive(Debug, thiserror::Error)]
pub enum FenError {
    #[error(
        "the position has {0} fields: expected size, head, body, heading, apple, obstacles, \
         score, steps and seed, as in \"8x8 4,4 ll r 1,6 - 0 0 42\""
    )]
    Fields(usize),
    #[error("{field} {text}: expected {expected}")]
    Field { field: &'static str, text: Quoted, expected: &'static str },
    #[error("size {0}: this game is {1}, so start one of that size first")]
    Size(Quoted, Value),
    #[error("{0} {1} is off the board: the last cell is {2}")]
    OffBoard(&'static str, Quoted, Value),
    #[error("the body leaves the board after {0}, which needs wrap=on")]
    ThroughWall(Value),
    #[error("the {0} at {1} is on a cell that is already taken")]
    Overlap(&'static str, Value),
    #[error("heading \"{0}\" does not lead from the neck to the head")]
    Heading(Direction),
    #[error("the snake is dead, but a step \"{0}\" is safe: the heading must be the fatal step")]
    Alive(Direction),
    #[error("there is no apple, but the board is not full")]
    NoApple,
    #[error("score {0} needs a length above it, and the length is {1}")]
    Score(u32, usize),
}

impl Fault for FenError {
    fn code(&self) -> ErrorCode {
        ErrorCode::BadPosition
    }
}

pub fn write(state: &State) -> String {
    let State { position, score, steps, seed, crash } = state;
    let (grid, body) = (position.grid, position.body());
    let or_dash = |text: String| if text.is_empty() { "-".to_owned() } else { text };
    let cells = |cells: &mut dyn Iterator<Item = Cell>| {
        or_dash(cells.map(|cell| grid.value(cell).to_string()).collect::<Vec<_>>().join(";"))
    };
    let joints = body.iter().zip(body.iter().skip(1));
    let trail = joints.filter_map(|(&from, &to)| grid.direction(from, to)).map(Direction::letter);
    let mut fields = vec![
        Value::size(grid.width, grid.height).to_string(),
        grid.value(position.head()).to_string(),
        or_dash(trail.collect()),
        position.heading.to_string(),
        cells(&mut position.food.into_iter()),
        cells(&mut grid.cells().filter(|&cell| position.obstacles().contains(cell))),
        format!("{score} {steps} {seed}"),
    ];
    fields.extend(crash.map(|_| DEAD.to_owned()));
    fields.join(" ")
}

pub fn read(setup: &Setup, text: &str) -> Result<State, FenError> {
    let fields: Vec<&str> = text.split_whitespace().collect();
    let [size, head, trail, heading, apple, obstacles, score, steps, seed, ref rest @ ..] = *fields
    else {
        return Err(FenError::Fields(fields.len()));
    };
    let dead = match *rest {
        [] => false,
        [word] => {
            field("last field", word, "\"dead\" or nothing", tag_no_case(DEAD)).map(|_| true)?
        }
        _ => return Err(FenError::Fields(fields.len())),
    };
    let grid = setup.grid;
    if field("size", size, "WxH", token::size)? != (grid.width as i128, grid.height as i128) {
        return Err(FenError::Size(Quoted::new(size), Value::size(grid.width, grid.height)));
    }

    let mut layout = Layout { grid, taken: CellSet::new(grid.area()) };
    let body = layout.body(head, trail)?;
    let obstacles = layout.obstacles(obstacles)?;
    let mut position = Position::new(grid, setup.tail_rule, body, obstacles);
    position.food = layout.apple(apple)?;
    position.heading = field("heading", heading, "u, d, l or r", letter)?;

    let state = State {
        score: field("score", score, "the number of apples eaten", u32)?,
        steps: field(
            "steps",
            steps,
            "a whole number below 2^53",
            verify(u64, |&n| n <= MOST_STEPS),
        )?,
        seed: field("seed", seed, "a whole number below 2^64", u64)?,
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
    field: &'static str,
    text: &'a str,
    expected: &'static str,
    parser: impl Parser<&'a str, Output = T, Error = nom::error::Error<&'a str>>,
) -> Result<T, FenError> {
    token::whole(parser, text).ok_or_else(|| FenError::Field {
        field,
        text: Quoted::new(text),
        expected,
    })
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
        let mut cell = self.place("head", field("head", head, "row,col", token::cell)?)?;
        let mut body = vec![cell];
        let expected = "the steps from head to tail, such as \"lld\", or \"-\"";
        for way in field("body", trail, expected, alt((many1(letter), dash)))? {
            let through_wall = || FenError::ThroughWall(self.grid.value(cell));
            cell = self.grid.step(cell, way).ok_or_else(through_wall)?;
            body.push(self.take("body", cell)?);
        }
        Ok(body)
    }

    fn obstacles(&mut self, text: &str) -> Result<CellSet, FenError> {
        let cells = alt((separated_list1(char(';'), token::cell), dash));
        let mut obstacles = CellSet::new(self.grid.area());
        for at in field("obstacles", text, "cells joined by \";\", or \"-\"", cells)? {
            obstacles.insert(self.place("obstacle", at)?);
        }
        Ok(obstacles)
    }

    /// Comes last, to know whether the board is full.
    fn apple(&mut self, text: &str) -> Result<Option<Cell>, FenError> {
        let cell = alt((token::cell.map(Some), value(None, char('-'))));
        match field("apple", text, "row,col, or \"-\" on a full board", cell)? {
            Some(at) => self.place("apple", at).map(Some),
            None if self.taken.len() == self.grid.area() => Ok(None),
            None => Err(FenError::NoApple),
        }
    }

    fn place(&mut self, thing: &'static str, at: (i128, i128)) -> Result<Cell, FenError> {
        let cell = self.grid.find(at).ok_or_else(|| {
            let last = Value::cell(self.grid.height - 1, self.grid.width - 1);
            FenError::OffBoard(thing, Quoted::new(&format!("{},{}", at.0, at.1)), last)
        })?;
        self.take(thing, cell)
    }

    fn take(&mut self, thing: &'static str, cell: Cell) -> Result<Cell, FenError> {
        let vacant = self.taken.insert(cell);
        vacant.then_some(cell).ok_or_else(|| FenError::Overlap(thing, self.grid.value(cell)))
    }
}
