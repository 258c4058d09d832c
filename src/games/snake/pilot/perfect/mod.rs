//! `perfect`: fills the board, by short routes.
//!
//! The invariant: whenever the snake has just eaten, its body is a stretch of a *tour*, a cycle
//! through every cell. Following that tour reaches any apple and keeps the invariant. Nothing is
//! left to rng between two apples, so any other route is as safe if it ends on a tour too.

mod beam;
mod candidate;
mod cover;
mod cut;
mod graph;
mod heuristic;
mod matching;
mod mean_distance;
mod tour;
mod tuning;

use std::ops::RangeInclusive;

use beam::Beam;
use candidate::Query;
use cover::CycleCover;
use graph::{Graph, Node};
use tuning::{
    BEAM_CELLS, BEAM_WIDTH, CELLS_A_BACKOFF_STEP, DETOUR, LANES_FROM_LENGTH, LANES_WHILE_FREE,
    LEAST_BEAM_WIDTH, POSITION_SWEEPS, RECOVERY_WIDENING, ROUTES_A_CELL, ROUTES_A_CELL_IN_LANES,
    TOUR_FRACTION, TOUR_STEPS,
};

use crate::games::snake::rules::grid::Cell;
use crate::games::snake::rules::position::Position;
use crate::search::NodeCounter;

pub struct Perfect {
    graph: Graph,
    /// The links are those of the last plan. They are only a first guess: each plan checks them
    /// against the body, and changes them where they differ.
    cover: CycleCover,
    /// Whether the board has a tour at all, once that is known.
    has_tour: Option<bool>,
    backoff: Option<Backoff>,
    beam: Beam,
}

/// The wait after a recovery has failed. It ends when the snake grows.
struct Backoff {
    length: usize,
    plans_left: usize,
}

/// The position in the graph's terms.
struct Task {
    /// Head first.
    body: Vec<Node>,
    apple: Node,
    is_last_apple: bool,
}

impl Perfect {
    pub fn new(position: &Position) -> Self {
        let graph = Graph::new(position);
        let mut cover = CycleCover::empty(&graph);
        for node in 0..graph.area() {
            if let Some(way) = graph.way_round(node) {
                cover.toggle(&graph, node, way);
            }
        }
        Self { graph, cover, has_tour: None, backoff: None, beam: Beam::default() }
    }

    /// Cells to enter that keep the invariant, or restore it; `None` if it finds none.
    pub fn plan(
        &mut self,
        position: &Position,
        counter: &mut NodeCounter<'_>,
    ) -> Option<Vec<Cell>> {
        let food = position.food?;
        if !self.has_tour(counter) {
            return None;
        }
        let task = Task {
            body: position.body().iter().map(|&cell| self.graph.node(cell)).collect(),
            apple: self.graph.node(food),
            is_last_apple: position.free().len() == 1,
        };
        let earliest = self.lay_body(&task.body, counter);
        let steps = match self.way_by_tour(&task, earliest, counter) {
            Some(steps) => self.improve(&task, earliest, steps, counter),
            None => self.recover(&task, earliest, counter)?,
        };
        // The apple may lie on the twin of its node's cell.
        let cell = |node| if node == task.apple { food } else { node as Cell };
        Some(steps.into_iter().map(cell).collect())
    }

    fn has_tour(&mut self, counter: &mut NodeCounter<'_>) -> bool {
        if self.has_tour.is_none() {
            let found = self.complete_cover(counter) && self.join(1, counter);
            self.has_tour = if found || !counter.is_halted() { Some(found) } else { None };
        }
        self.has_tour == Some(true)
    }

    /// Whether every node that obstacles left short of links could be given two.
    fn complete_cover(&mut self, counter: &mut NodeCounter<'_>) -> bool {
        let exits = &self.graph.two_way.exits;
        if exits.iter().filter(|exits| exits.count_ones() >= 2).count() < self.graph.size {
            return false;
        }
        for node in (0..exits.len()).filter(|&node| exits[node] != 0) {
            while self.cover.links(node).count_ones() < 2 {
                if !self.beam.matcher.augment(&self.graph, &mut self.cover, node, counter) {
                    return false;
                }
            }
        }
        true
    }

    fn join(&mut self, meal: u32, counter: &mut NodeCounter<'_>) -> bool {
        tour::join(
            &self.graph,
            &mut self.cover,
            meal,
            POSITION_SWEEPS,
            &mut self.beam.matcher,
            counter,
        )
    }

    /// Puts the body on the cover, and links as much of it as can be, from the head back. Gives the
    /// first step on which a meal leaves none of the backoff: 1 if all of it is linked.
    fn lay_body(&mut self, body: &[Node], counter: &mut NodeCounter<'_>) -> u32 {
        let Self { graph, cover, beam, .. } = self;
        for node in 0..graph.area() {
            cover.set_opens(node, 0);
        }
        for (&node, time) in body.iter().rev().zip(1..) {
            cover.set_opens(node, time);
        }
        let mut changes = Vec::new();
        for (pair, time) in body.windows(2).zip((1..body.len() as u32).rev()) {
            // A body may lie on both twins, and then only the later one is on the cover.
            let way = graph.way(pair[0], pair[1]).filter(|_| cover.opens(pair[1]) == time);
            let meal = time + 1;
            let Some(way) = way else { return meal };
            let link = (pair[0], way);
            if beam.matcher.link(graph, cover, link, meal..=meal, &mut changes, counter).is_none() {
                return meal;
            }
            cover.toggle_all(graph, changes.drain(..));
        }
        1
    }

    /// The way to the apple along a tour. Under the invariant there always is one.
    fn way_by_tour(
        &mut self,
        task: &Task,
        earliest: u32,
        counter: &mut NodeCounter<'_>,
    ) -> Option<Vec<Node>> {
        if !self.join(earliest, counter) {
            return None;
        }
        let Self { graph, cover, .. } = &*self;
        let head = task.body[0];
        let neck = task.body.get(1).and_then(|&neck| graph.way(head, neck));
        let mut steps = Vec::new();
        for (node, now) in tour::walk(graph, cover, head, neck).zip(1..) {
            steps.push(node);
            if node == task.apple {
                let keeps_invariant = now >= earliest && cover.opens(node) < now;
                return if keeps_invariant || task.is_last_apple { Some(steps) } else { None };
            }
            if cover.opens(node) + graph.tail_gap > now {
                break;
            }
        }
        None
    }

    /// A better route than `by_tour`, or else the first few steps of that.
    fn improve(
        &mut self,
        task: &Task,
        earliest: u32,
        mut by_tour: Vec<Node>,
        counter: &mut NodeCounter<'_>,
    ) -> Vec<Node> {
        let length = task.body.len();
        let in_lanes = length >= LANES_FROM_LENGTH && self.graph.size >= length + LANES_WHILE_FREE;
        let meals = earliest..=by_tour.len() as u32 + DETOUR;
        self.search(task, meals, in_lanes, 1, counter).unwrap_or_else(|| {
            // The steps up to `earliest` are those that restore the invariant.
            by_tour.truncate(TOUR_STEPS.max(by_tour.len() / TOUR_FRACTION).max(earliest as usize));
            by_tour
        })
    }

    /// A route from a position that is on no tour.
    fn recover(
        &mut self,
        task: &Task,
        earliest: u32,
        counter: &mut NodeCounter<'_>,
    ) -> Option<Vec<Node>> {
        let length = task.body.len();
        if let Some(backoff) = &mut self.backoff
            && backoff.length == length
            && backoff.plans_left > 0
        {
            backoff.plans_left -= 1;
            return None;
        }
        let meals = earliest..=2 * self.graph.size as u32;
        let steps = [(true, 1), (false, 1), (false, RECOVERY_WIDENING)]
            .into_iter()
            .filter(|&(in_lanes, _)| !in_lanes || length >= LANES_FROM_LENGTH)
            .find_map(|(in_lanes, widening)| {
                self.search(task, meals.clone(), in_lanes, widening, counter)
            });
        let plans_left = self.graph.area() / CELLS_A_BACKOFF_STEP;
        self.backoff = if steps.is_none() { Some(Backoff { length, plans_left }) } else { None };
        steps
    }

    fn search(
        &mut self,
        task: &Task,
        meals: RangeInclusive<u32>,
        in_lanes: bool,
        widening: u8,
        counter: &mut NodeCounter<'_>,
    ) -> Option<Vec<Node>> {
        let graph = &self.graph;
        let widest = BEAM_WIDTH * usize::from(widening);
        let query = Query {
            graph,
            arcs: if in_lanes { &graph.lanes } else { &graph.two_way },
            cover: &self.cover,
            head: task.body[0],
            apple: task.apple,
            length: task.body.len() as u32,
            earliest: *meals.start(),
            latest: *meals.end(),
            width: (BEAM_CELLS / graph.area()).clamp(LEAST_BEAM_WIDTH, widest),
            routes_a_cell: widening * if in_lanes { ROUTES_A_CELL_IN_LANES } else { ROUTES_A_CELL },
        };
        let found = self.beam.search(query, counter)?;
        self.cover = found.tour;
        Some(found.steps)
    }
}
