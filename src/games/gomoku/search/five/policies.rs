//! The network's policies, kept for the next iteration: it expands mostly the same nodes.

use std::ops::Range;

use super::position::Position;
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::point_set::PointSet;
use crate::model::zobrist::KeyMap;

const LARGEST_LOGIT: i32 = 30_000;
/// When so many moves are kept, all are forgotten.
const MAX_MOVES: usize = 1 << 20;

/// A logit and a point in one word that compares as the logit does, so that the best of many is
/// found with vector instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatedMove(i32);

impl RatedMove {
    #[inline(always)]
    fn new(point: Point, logit: i32) -> Self {
        Self(logit.clamp(-LARGEST_LOGIT, LARGEST_LOGIT) << 16 | i32::from(point.code()))
    }

    #[inline(always)]
    pub fn point(self) -> Point {
        Point::from_code(self.0 as u16)
    }

    #[inline(always)]
    pub fn logit(self) -> i32 {
        self.0 >> 16
    }

    /// `bonus` is a few hundred at most.
    #[inline(always)]
    pub fn raised(self, bonus: i32) -> Self {
        Self(self.0 + (bonus << 16))
    }

    #[inline(always)]
    pub fn best_of(moves: &[Self]) -> Option<Self> {
        moves.iter().map(|rated| rated.0).reduce(i32::max).map(Self)
    }
}

#[derive(Default)]
pub struct Policies {
    /// Where each policy lies in `moves`.
    places: KeyMap<Range<u32>>,
    moves: Vec<RatedMove>,
}

impl Policies {
    /// Each of `points` with the network's logit for it.
    #[inline(always)]
    pub fn of(&mut self, position: &mut Position, points: &PointSet) -> &[RatedMove] {
        if self.moves.len() >= MAX_MOVES {
            self.places.clear();
            self.moves.clear();
        }
        let [last, earlier] = position.recent_moves().map(|point| u64::from(point.code()));
        let key = position.key() ^ points.digest(last << 16 | earlier);
        let place = self.places.entry(key).or_insert_with(|| {
            let start = self.moves.len() as u32;
            position.policy(
                points,
                #[inline(always)]
                |point, logit| self.moves.push(RatedMove::new(point, logit)),
            );
            start..self.moves.len() as u32
        });
        &self.moves[place.start as usize..place.end as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gomoku::eval::Network;
    use crate::games::gomoku::tests::game_after;

    #[test]
    fn a_policy_is_kept_for_just_the_same_stones_last_moves_and_points() {
        let mut policies = Policies::default();
        for moves in ["h8 i9 j8 g7", "j8 g7 h8 i9", "h8 i9 j8", "h8 i9 j8 g7"] {
            let mut position = Position::new(&game_after("size=15", moves), Network::built_in());
            for points in [position.lines().near_points(), position.lines().empty_points()] {
                let mut fresh = Vec::new();
                position.policy(&points, |point, logit| fresh.push(RatedMove::new(point, logit)));
                assert_eq!(policies.of(&mut position, &points), fresh, "{moves}");
            }
        }
        assert_eq!(policies.places.len(), 6);
    }
}
