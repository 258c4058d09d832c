//! One route of the beam, and how each step changes its prospects.

use super::cover::{CycleCover, OBSTACLE};
use super::cut::{AHEAD, CutFinder, LEFT, RIGHT};
use super::graph::{Arcs, Graph, Node, Way};
use super::heuristic::{Estimate, Heuristic};
use super::tuning::{
    BODY_REWARD, DISCREPANCY_COST, DISTANCE_COST, LANES_FROM_LENGTH, MAX_DISCREPANCIES,
    WALL_REWARD, WRONG_WAY_COST, WRONG_WAY_SHARE,
};

/// What to search for, and how hard.
pub struct Query<'a> {
    pub graph: &'a Graph,
    pub arcs: &'a Arcs,
    pub cover: &'a CycleCover,
    pub head: Node,
    pub apple: Node,
    pub length: u32,
    /// The first and last steps on which the apple may be eaten.
    pub earliest: u32,
    pub latest: u32,
    pub width: usize,
    pub routes_a_cell: u8,
}

/// A route so far.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub head: Node,
    pub estimate: Estimate,
    pub on_wall_until: u32,
    pub reward: f32,
    pub wrong_way_cost: f32,
    /// Steps in a row that the heuristic advised against.
    discrepancies: u8,
    discrepancy_cost: u32,
    /// Its last step in `Beam::backpointers`.
    pub backpointer: usize,
}

impl Candidate {
    pub fn start(cuts: CutFinder<'_>, earliest: u32) -> Self {
        Self {
            head: cuts.head,
            estimate: Estimate { meal: earliest, steps: 0 },
            on_wall_until: cuts.on_wall_until,
            reward: 0.0,
            wrong_way_cost: 0.0,
            discrepancies: 0,
            discrepancy_cost: 0,
            backpointer: 0,
        }
    }

    /// A whole number that sorts as the candidate's cost does: the least is the best.
    pub fn rank(&self) -> i64 {
        const UNITS_A_STEP: i64 = 1024;
        let Estimate { meal, steps } = self.estimate;
        let style = DISTANCE_COST * steps as f32 + self.wrong_way_cost - self.reward;
        i64::from(meal + self.discrepancy_cost) * UNITS_A_STEP
            + (style * UNITS_A_STEP as f32) as i64
    }
}

impl Query<'_> {
    /// The route with `way` as its step `now`, unless that is fatal or leads to no meal in time.
    pub fn step(
        &self,
        cuts: CutFinder<'_>,
        heuristic: &Heuristic,
        from: &Candidate,
        way: Way,
        now: u32,
    ) -> Option<Candidate> {
        let graph = self.graph;
        let head = graph.next(from.head, way);
        let eats = head == self.apple;
        // The tail rests while the snake eats, so it must have left a step before.
        let gap = if eats { 1 } else { graph.tail_gap };
        if cuts.cover.opens(head) + gap > now {
            return None;
        }
        let advised = heuristic.estimate(graph, head, now, from.estimate.meal);
        let mut candidate = self.move_head(cuts, from, way, now, advised)?;
        let latest = if eats { now } else { self.latest };
        if candidate.estimate.meal > latest {
            return None;
        }
        if graph.is_by_wall(head) {
            candidate.on_wall_until = now + self.length;
        }
        if graph.lanes.exits[from.head] & way.bit() == 0 {
            let full_at = (WRONG_WAY_SHARE * graph.size as f32).min(LANES_FROM_LENGTH as f32);
            candidate.wrong_way_cost += WRONG_WAY_COST * (self.length as f32 / full_at).min(1.0);
        }
        // Touching keeps the free cells together, if this part of the body is still there to do so.
        if now + self.length >= candidate.estimate.meal {
            for side in [LEFT, AHEAD, RIGHT] {
                candidate.reward += match cuts.cover.opens(graph.around(head, way, side)) {
                    OBSTACLE.. => WALL_REWARD,
                    opens => BODY_REWARD * opens.saturating_sub(now) as f32 / self.length as f32,
                };
            }
        }
        Some(candidate)
    }

    /// Moves the candidate's head, and estimates its meal anew.
    fn move_head(
        &self,
        cuts: CutFinder<'_>,
        from: &Candidate,
        way: Way,
        now: u32,
        advised: Option<Estimate>,
    ) -> Option<Candidate> {
        let head = self.graph.next(from.head, way);
        let before = from.estimate;
        // A step in the wrong direction costs two, and anything more comes of a cut ahead.
        if advised.is_none_or(|advised| advised.meal > before.meal + 2)
            && now > 1
            && from.discrepancies < MAX_DISCREPANCIES
        {
            let meal = before.meal.max(now + self.graph.distance(head, self.apple));
            if cuts.uncut(head, way, meal) == meal {
                let delay = advised.map_or(u32::MAX, |advised| advised.meal.saturating_sub(meal));
                return Some(Candidate {
                    head,
                    estimate: Estimate { meal, steps: before.steps + 1 },
                    discrepancies: from.discrepancies + 1,
                    discrepancy_cost: delay.min(DISCREPANCY_COST),
                    ..*from
                });
            }
        }
        let mut estimate = advised?;
        estimate.meal =
            self.graph.match_parity(cuts.uncut(head, way, estimate.meal), estimate.meal);
        Some(Candidate { head, estimate, discrepancies: 0, discrepancy_cost: 0, ..*from })
    }
}
