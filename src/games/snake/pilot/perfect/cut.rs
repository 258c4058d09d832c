//! Whether a step cuts the free cells in two, and for how long.
//!
//! No tour exists while they are cut, so the apple must wait until the tail has undone the cut.

use super::cover::{CycleCover, OBSTACLE, WALL};
use super::graph::{ALL_WAYS, Arcs, Graph, Node, Way, ways};

// Eighths of a turn from straight ahead.
pub const AHEAD: u8 = 0;
const AHEAD_RIGHT: u8 = 1;
pub const RIGHT: u8 = 2;
const BEHIND: u8 = 4;
pub const LEFT: u8 = 6;
const AHEAD_LEFT: u8 = 7;

/// A cover, with what it takes to judge cuts on it.
#[derive(Clone, Copy)]
pub struct CutFinder<'a> {
    pub graph: &'a Graph,
    pub cover: &'a CycleCover,
    pub head: Node,
    /// When the last cell of the body that touches a wall opens.
    pub on_wall_until: u32,
}

impl CutFinder<'_> {
    /// The earliest meal, from `meal` on, at which entering `node` by `way` leaves no cut.
    ///
    /// A step cuts when it touches something ahead that it was not already running along.
    #[inline]
    pub fn uncut(&self, node: Node, way: Way, mut meal: u32) -> u32 {
        let opens = |eighths| self.cover.opens(self.graph.around(node, way, eighths));
        let ahead = opens(AHEAD);
        let ahead_left = opens(AHEAD_LEFT);
        let ahead_right = opens(AHEAD_RIGHT);
        if ahead.max(ahead_left).max(ahead_right) < meal {
            return meal;
        }
        let left = opens(LEFT);
        let right = opens(RIGHT);
        if ahead >= meal {
            // An obstacle may stand alone, and then touching it cuts nothing.
            if left >= meal || right >= meal || ahead == OBSTACLE {
                return meal;
            }
            if ahead == WALL {
                return meal.max(self.on_wall_until + 1);
            }
            meal = ahead + 1;
        }
        // Waiting for one corner may open the other side, so the first is looked at again.
        for (side, corner) in [(left, ahead_left), (right, ahead_right), (left, ahead_left)] {
            if side < meal && (meal..OBSTACLE).contains(&corner) {
                meal = corner + 1;
            }
        }
        meal
    }

    /// The same for a step of a route whose earlier steps are not on the cover. A cell beside the
    /// head may be the route's own first step, and running along that cuts nothing. Nor
    /// need a bulge in the lanes, which may lie beside the route's last bulge.
    #[inline]
    pub fn uncut_later(&self, arcs: &Arcs, node: Node, way: Way, meal: u32) -> u32 {
        let later = self.uncut(node, way, meal);
        if later > meal
            && (self.may_follow_own_trail(node, way, meal)
                || arcs.is_forced_step(self.graph, node, way))
        {
            meal
        } else {
            later
        }
    }

    fn may_follow_own_trail(&self, node: Node, way: Way, meal: u32) -> bool {
        let around = |eighths| self.graph.around(node, way, eighths);
        let is_taken = |eighths| self.cover.opens(around(eighths)) >= meal;
        let follows = |side, corner| {
            ways(ALL_WAYS).any(|first| self.graph.next(self.head, first) == around(side))
                && !is_taken(side)
                && (is_taken(AHEAD) || is_taken(corner))
        };
        self.cover.opens(around(AHEAD)) != WALL
            && around(BEHIND) != self.head
            && (follows(LEFT, AHEAD_LEFT) || follows(RIGHT, AHEAD_RIGHT))
    }
}
