//! The board as Gomocup sees it: stones with an owner and no colour.

use std::ops::Not;

use super::error::GomocupError;
use super::point::Point;
use crate::games::Gomoku;
use crate::model::{Side, Size};
use crate::records::EditError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Engine,
    Opponent,
}

impl Not for Owner {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Engine { Self::Opponent } else { Self::Engine }
    }
}

#[derive(Clone, Debug)]
pub struct Stones {
    pub size: Size,
    /// In the order that they came, passes among them.
    placed: Vec<(Point, Owner)>,
}

impl Stones {
    pub fn new(size: Size) -> Self {
        Self { size, placed: Vec::new() }
    }

    pub fn of(
        size: Size,
        placed: impl IntoIterator<Item = (Point, Owner)>,
    ) -> Result<Self, GomocupError> {
        let mut stones = Self::new(size);
        for (point, owner) in placed {
            stones.add(point, owner)?;
        }
        Ok(stones)
    }

    /// Stones that were played in turn, starting with one of `black`'s.
    pub fn in_turn(size: Size, points: &[Point], black: Owner) -> Result<Self, GomocupError> {
        if points.contains(&Point::PASS) {
            return Err(GomocupError::OffBoard(Point::PASS));
        }
        Self::of(size, points.iter().copied().zip([black, !black].into_iter().cycle()))
    }

    pub fn add(&mut self, point: Point, owner: Owner) -> Result<(), GomocupError> {
        if point != Point::PASS {
            self.check_empty(point)?;
        }
        self.placed.push((point, owner));
        Ok(())
    }

    fn check_empty(&self, point: Point) -> Result<(), GomocupError> {
        let Size { width, height } = self.size;
        if !(0..width as i128).contains(&point.x) || !(0..height as i128).contains(&point.y) {
            return Err(GomocupError::OffBoard(point));
        }
        if self.placed.iter().any(|&(taken, _)| taken == point) {
            return Err(GomocupError::Occupied(point));
        }
        Ok(())
    }

    pub fn points(&self) -> Vec<Point> {
        self.placed.iter().map(|&(point, _)| point).collect()
    }

    pub fn remove(&mut self, point: Point) -> Result<(), GomocupError> {
        let index = self.placed.iter().rposition(|&(taken, _)| taken == point);
        self.placed.remove(index.ok_or(GomocupError::Empty(point))?);
        Ok(())
    }

    /// How many more turns the engine has had than its opponent.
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

    /// The position under `game`'s rules. Black is whoever the counts say; after a handicap or
    /// a pass that is not listed, the opener.
    pub fn set_up(&self, game: &Gomoku, to_move: Owner) -> Result<Gomoku, EditError> {
        let black = match (self.lead(), to_move) {
            (0, _) => to_move,
            (-1, Owner::Engine) => Owner::Opponent,
            (1, Owner::Opponent) => Owner::Engine,
            _ => self.opener(),
        };
        let side = |owner| if owner == black { Side::First } else { Side::Second };
        let stones = self.placed.iter().filter(|&&(point, _)| point != Point::PASS);
        let stones = stones.map(|&(point, owner)| (point.on_board(), side(owner)));
        game.set_up_stones(stones, side(to_move)).map_err(EditError::game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gomoku::Config;
    use crate::model::{Game, GameText};

    fn fen(stones: &Stones) -> String {
        let game = Gomoku::from_checked(Config { size: stones.size, ..Config::default() });
        stones.set_up(&game, Owner::Engine).unwrap().fen()
    }

    #[test]
    fn colours_follow_from_the_counts_in_any_order() {
        let mut stones = Stones::new(Size { width: 5, height: 3 });
        for (x, y, owner) in
            [(0, 0, Owner::Engine), (3, 0, Owner::Opponent), (4, 1, Owner::Opponent)]
        {
            stones.add(Point { x, y }, owner).unwrap();
        }
        assert_eq!(fen(&stones), "o2x1/4x/5 o");
        stones.remove(Point { x: 4, y: 1 }).unwrap();
        assert_eq!(fen(&stones), "x2o1/5/5 x");
    }
}
