//! A depth-first search over the snake's real moves, which visits each position once.

use std::collections::HashSet;

use super::flood_fill::{FloodFill, tail_opens};
use crate::games::snake::rules::grid::{Cell, Direction};
use crate::games::snake::rules::position::{Effect, Position};
use crate::model::zobrist;

/// What to search for. `depth` counts the steps from the position at which the search began.
pub trait Goal {
    fn judge(&self, position: &Position, depth: usize) -> Judgement;

    /// Steps to the cells with the least of this are tried first.
    fn order(&self, position: &Position, cell: Cell) -> usize;

    /// Where the next apple falls, in a position whose apple has just been eaten.
    fn next_apple(&self, _position: &Position) -> Option<Cell> {
        None
    }

    /// Whether a position must be searched again when it is met at another depth.
    fn depends_on_depth(&self) -> bool {
        false
    }
}

pub enum Judgement {
    Reached,
    Hopeless,
    Open,
}

pub enum Search {
    /// The cells to enter.
    Found(Vec<Cell>),
    /// Every line has been tried.
    Exhausted,
    Stopped,
}

/// A step of the line that is being searched.
struct Frame {
    cell: Cell,
    effect: Effect,
    /// Of the position before the step.
    heading: Direction,
    key: u64,
}

/// `must_stop` is asked once for each position.
pub fn search(start: &Position, goal: &impl Goal, mut must_stop: impl FnMut() -> bool) -> Search {
    let mut position = start.clone();
    let mut key = key_of(start);
    let mut visited = HashSet::new();
    let mut line: Vec<Frame> = Vec::new();
    // The steps still to try, each with the depth that it is taken from.
    let mut pending: Vec<(usize, Direction)> = Vec::new();
    loop {
        let depth_key = if goal.depends_on_depth() { line.len() } else { 0 };
        if visited.insert((key, depth_key)) {
            if must_stop() {
                return Search::Stopped;
            }
            match goal.judge(&position, line.len()) {
                Judgement::Reached => {
                    return Search::Found(line.iter().map(|frame| frame.cell).collect());
                }
                Judgement::Hopeless => {}
                Judgement::Open => {
                    let mut steps: Vec<_> = position.safe_steps().collect();
                    steps.sort_by_cached_key(|&(_, cell)| goal.order(&position, cell));
                    pending.extend(steps.iter().rev().map(|&(way, _)| (line.len(), way)));
                }
            }
        }
        let Some((depth, way)) = pending.pop() else { return Search::Exhausted };
        for frame in line.drain(depth..).rev() {
            position.retreat(frame.effect, frame.heading);
            key = frame.key;
        }
        let heading = position.heading;
        let neck = position.head();
        let effect = position.advance(way);
        line.push(Frame { cell: position.head(), effect, heading, key });
        key ^= link_key(neck, neck) ^ link_key(position.head(), position.head());
        key ^= link_key(position.head(), neck);
        if let Effect::Moved { vacated } = effect {
            key ^= link_key(position.tail(), vacated);
        } else {
            position.food = goal.next_apple(&position);
            key = key_of(&position);
        }
    }
}

/// A Zobrist key: of the head as a link to itself, each link of the body, and the apple.
fn key_of(position: &Position) -> u64 {
    let body = position.body();
    let links = body.iter().zip(body.iter().skip(1)).map(|(&from, &to)| link_key(from, to));
    let apple = position.food.map_or(0, |food| zobrist::key(link_key(food, food) >> 1));
    links.fold(link_key(body[0], body[0]) ^ apple, |key, link| key ^ link)
}

fn link_key(from: Cell, to: Cell) -> u64 {
    zobrist::key((u64::from(from) << Cell::BITS) | u64::from(to))
}

/// If the free cells in reach run out before any part of the body around them has moved away, the
/// most steps that the snake can still take. `room` is a flood fill of all those cells.
pub fn steps_until_trapped(position: &Position, room: &FloodFill) -> Option<usize> {
    let cells = room.cells().len() - 1;
    let borders_room =
        |&cell: &Cell| position.grid.neighbours(cell).any(|next| room.steps_to(next).is_some());
    let gone_in_time = (cells + 2).saturating_sub(tail_opens(position) as usize);
    let has_exit = position.body().iter().rev().take(gone_in_time).any(borders_room);
    // Apples could still fill the board, and win, before the snake runs out of room.
    let may_fill_board = cells == position.free().len();
    if !has_exit && !may_fill_board { Some(cells) } else { None }
}
