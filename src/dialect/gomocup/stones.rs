//! The board as Gomocup sees it: stones with an owner and no colour.

use std::collections::HashMap;

use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::multi::separated_list1;
use nom::sequence::delimited;

use super::error::GomocupError;
use super::point::Point;
use crate::model::{Cell, Cells, Quoted, Size, token, words};

/// `N` whole numbers, set apart by commas or spaces.
pub fn numbers<const N: usize>(
    text: &str,
    expected: &'static str,
) -> Result<[i128; N], GomocupError> {
    let list = separated_list1(take_while1(|c| c == ',' || words::is_space(c)), token::integer);
    let found = delimited(words::spaces, list, words::end).parse(text).ok();
    found
        .and_then(|(_, numbers)| numbers.try_into().ok())
        .ok_or_else(|| GomocupError::Malformed { found: Quoted::new(text.trim()), expected })
}

pub fn read_point(text: &str) -> Result<Point, GomocupError> {
    numbers(text, "x,y").map(|[x, y]| Point { x, y })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Engine,
    Opponent,
}

#[derive(Clone, Debug)]
pub struct Stones {
    pub size: Size,
    /// In the order that they came.
    placed: Vec<(Point, Owner)>,
}

impl Stones {
    pub fn new(size: Size) -> Self {
        Self { size, placed: Vec::new() }
    }

    pub fn add(&mut self, point: Point, owner: Owner) -> Result<(), GomocupError> {
        if !(0..self.size.width as i128).contains(&point.x)
            || !(0..self.size.height as i128).contains(&point.y)
        {
            return Err(GomocupError::OffBoard(point));
        }
        if self.placed.iter().any(|&(taken, _)| taken == point) {
            return Err(GomocupError::Occupied(point));
        }
        self.placed.push((point, owner));
        Ok(())
    }

    /// Adds a line of `BOARD`.
    pub fn add_line(&mut self, line: &str) -> Result<(), GomocupError> {
        let expected = "x,y,1 or x,y,2, or DONE";
        match numbers(line, expected)? {
            [x, y, 1] => self.add(Point { x, y }, Owner::Engine),
            [x, y, 2] => self.add(Point { x, y }, Owner::Opponent),
            _ => Err(GomocupError::Malformed { found: Quoted::new(line), expected }),
        }
    }

    pub fn remove(&mut self, point: Point) -> Result<(), GomocupError> {
        let index = self.placed.iter().position(|&(taken, _)| taken == point);
        self.placed.remove(index.ok_or(GomocupError::Empty(point))?);
        Ok(())
    }

    /// How many more stones the engine has than its opponent.
    fn lead(&self) -> i32 {
        self.placed.iter().map(|&(_, owner)| if owner == Owner::Engine { 1 } else { -1 }).sum()
    }

    fn opener(&self) -> Owner {
        self.placed.first().map_or(Owner::Engine, |&(_, owner)| owner)
    }

    /// Whose turn it is, if the stones came in the order of play.
    pub fn next_owner(&self) -> Owner {
        match self.lead() {
            0 => self.opener(),
            1.. => Owner::Opponent,
            _ => Owner::Engine,
        }
    }

    /// The native FEN. Black is whoever the counts say; after a pass or a handicap, the opener.
    pub fn fen(&self, to_move: Owner) -> String {
        let black = match (self.lead(), to_move) {
            (0, _) => to_move,
            (-1, Owner::Engine) => Owner::Opponent,
            (1, Owner::Opponent) => Owner::Engine,
            _ => self.opener(),
        };
        let letter = |owner| if owner == black { 'x' } else { 'o' };
        let owners: HashMap<_, _> = self.placed.iter().copied().collect();
        let owner = |row, col| owners.get(&Point::from(Cell::new(row, col))).copied();
        let rows = Cells::from_fn(self.size, owner).run_lengths(|owner| owner.map_or('.', letter));
        format!("{rows} {}", letter(to_move))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_follow_from_the_counts_in_any_order() {
        let mut stones = Stones::new(Size { width: 5, height: 2 });
        for line in ["0,0,1", "3,0,2", "4, 1, 2"] {
            stones.add_line(line).unwrap();
        }
        assert_eq!(stones.fen(Owner::Engine), "o2x1/4x o");
        stones.remove(Point { x: 4, y: 1 }).unwrap();
        assert_eq!(stones.fen(Owner::Engine), "x2o1/5 x");
    }
}
