//! A beam search for a short route to the apple that ends with the body on a tour.
//!
//! Each route carries the earliest step at which it may eat, its `meal`, and loops that hold all
//! of the body that will be left by then. A step that the loops cannot take puts the meal off.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::candidate::{Candidate, Query};
use super::cover::{Change, CycleCover};
use super::cut::CutFinder;
use super::graph::{Node, Way, ways};
use super::heuristic::{Estimate, Heuristic};
use super::matching::Matcher;
use super::mean_distance::MeanDistance;
use super::tour;
use super::tuning::{ARRIVALS_A_ROUTE, BEAM_CELLS, DETOUR, FINAL_REWARD_SHARE, ROUTE_SWEEPS};
use crate::search::NodeCounter;

/// A route, and the tour that the body lies on at its end.
pub struct Found {
    pub steps: Vec<Node>,
    pub tour: CycleCover,
    cost: f32,
}

/// A candidate's next step, which has no cover until it is selected.
struct Successor {
    candidate: Candidate,
    parent: usize,
    way: Way,
    /// Its part of `Beam::changes`, once that has been worked out.
    changes: Option<Range<usize>>,
}

/// A node of a route, and the entry for the step before it.
struct Backpointer {
    node: Node,
    previous: usize,
}

/// Scratch space that lasts from one search to the next.
#[derive(Default)]
pub struct Beam {
    pub matcher: Matcher,
    heuristic: Heuristic,
    mean_distance: MeanDistance,
    candidates: Vec<(Candidate, CycleCover)>,
    successors: Vec<Successor>,
    ranking: BinaryHeap<Reverse<(i64, usize)>>,
    selected: Vec<usize>,
    changes: Vec<Change>,
    /// How many of the selected successors end on each cell, and how many each candidate has.
    routes_on_cell: Vec<u8>,
    children: Vec<u8>,
    /// Every step of every route. Entry 0 is the start.
    backpointers: Vec<Backpointer>,
    spare_covers: Vec<CycleCover>,
}

impl Beam {
    pub fn search(&mut self, mut query: Query<'_>, counter: &mut NodeCounter<'_>) -> Option<Found> {
        self.begin(&query, counter);
        let mut best = None;
        let mut arrivals = 0;
        let mut parents = Vec::new();
        for now in 1.. {
            if self.candidates.is_empty()
                || arrivals >= ARRIVALS_A_ROUTE * query.width
                || counter.is_halted()
            {
                break;
            }
            // Copying large covers takes too long to wait for the counter's own next look.
            if query.graph.area() * query.width > BEAM_CELLS {
                counter.look();
            }
            self.expand(&query, now);
            self.select(&query, now, counter);
            std::mem::swap(&mut parents, &mut self.candidates);
            for index in 0..self.selected.len() {
                let (candidate, cover) =
                    self.apply(&query, now, self.selected[index], &mut parents);
                arrivals += usize::from(candidate.head == query.apple);
                if candidate.head != query.apple {
                    self.candidates.push((candidate, cover));
                } else if let Some(found) =
                    self.finish(&query, candidate, cover, best.as_ref(), counter)
                {
                    query.latest = query.latest.min(now + DETOUR);
                    best = Some(found);
                }
            }
            self.spare_covers
                .extend(parents.drain(..).map(|(_, cover)| cover).filter(CycleCover::is_allocated));
        }
        best
    }

    fn begin(&mut self, query: &Query<'_>, counter: &mut NodeCounter<'_>) {
        let &Query { graph, cover, head, .. } = query;
        let by_wall = (0..graph.area()).filter(|&node| graph.is_by_wall(node));
        let on_wall_until = by_wall.map(|node| cover.opens(node)).max().unwrap_or(0);
        let cuts = CutFinder { graph, cover, head, on_wall_until };
        self.heuristic.compute(cuts, query.arcs, query.apple, query.latest, counter);
        let candidate = Candidate::start(cuts, query.earliest);
        let cover = self.copy(cover);
        self.candidates.clear();
        self.candidates.push((candidate, cover));
        self.backpointers.clear();
        self.backpointers.push(Backpointer { node: head, previous: 0 });
        self.routes_on_cell.resize(graph.area(), 0);
    }

    fn copy(&mut self, cover: &CycleCover) -> CycleCover {
        let mut copy = self.spare_covers.pop().unwrap_or_default();
        copy.copy_from(cover);
        copy
    }

    /// Ranks every step that each candidate could take as step `now`.
    fn expand(&mut self, query: &Query<'_>, now: u32) {
        self.successors.clear();
        self.ranking.clear();
        for (parent, (candidate, cover)) in self.candidates.iter().enumerate() {
            let Candidate { head, on_wall_until, .. } = *candidate;
            let cuts = CutFinder { graph: query.graph, cover, head, on_wall_until };
            for way in ways(query.arcs.exits[head]) {
                if let Some(candidate) = query.step(cuts, &self.heuristic, candidate, way, now) {
                    self.ranking.push(Reverse((candidate.rank(), self.successors.len())));
                    self.successors.push(Successor { candidate, parent, way, changes: None });
                }
            }
        }
    }

    /// Picks the best successors. Relinking costs the most, so it waits until one is in reach.
    fn select(&mut self, query: &Query<'_>, now: u32, counter: &mut NodeCounter<'_>) {
        self.selected.clear();
        self.changes.clear();
        self.children.clear();
        self.children.resize(self.candidates.len(), 0);
        let mut room = query.width;
        while let Some(Reverse((rank, index))) = self.ranking.pop() {
            if room == 0 || counter.tick() {
                break;
            }
            let head = self.successors[index].candidate.head;
            if self.routes_on_cell[head] == query.routes_a_cell
                || !self.relink(query, now, index, counter)
            {
                continue;
            }
            let Successor { candidate, parent, .. } = self.successors[index];
            if candidate.rank() > rank {
                self.ranking.push(Reverse((candidate.rank(), index)));
                continue;
            }
            if head != query.apple {
                self.routes_on_cell[head] += 1;
                room -= 1;
            }
            self.children[parent] += 1;
            self.selected.push(index);
        }
    }

    /// Works out how the loops take a successor's step, and puts its meal off if they need that.
    /// Says whether the meal is still in time.
    fn relink(
        &mut self,
        query: &Query<'_>,
        now: u32,
        index: usize,
        counter: &mut NodeCounter<'_>,
    ) -> bool {
        let successor = &mut self.successors[index];
        if successor.changes.is_some() {
            return true;
        }
        let (parent, cover) = &self.candidates[successor.parent];
        let first = self.changes.len();
        let meal = &mut successor.candidate.estimate.meal;
        // A link that the tail will have passed by the meal need not be on the tour.
        if cover.opens(parent.head) >= *meal {
            let latest = if successor.candidate.head == query.apple { now } else { query.latest };
            let link = (parent.head, successor.way);
            let meals = *meal..=latest;
            let later =
                self.matcher.link(query.graph, cover, link, meals, &mut self.changes, counter);
            let Some(later) = later else { return false };
            *meal = query.graph.match_parity(later, *meal);
        }
        successor.changes = Some(first..self.changes.len());
        *meal <= query.latest
    }

    /// Gives a selected successor its cover. A parent's last child takes the parent's own.
    fn apply(
        &mut self,
        query: &Query<'_>,
        now: u32,
        index: usize,
        parents: &mut [(Candidate, CycleCover)],
    ) -> (Candidate, CycleCover) {
        let Successor { mut candidate, parent, .. } = self.successors[index];
        self.routes_on_cell[candidate.head] = 0;
        self.children[parent] -= 1;
        let (_, inherited) = &mut parents[parent];
        let mut cover = if self.children[parent] == 0 {
            std::mem::take(inherited)
        } else {
            self.copy(inherited)
        };
        let changes = self.successors[index].changes.clone().unwrap_or_default();
        cover.toggle_all(query.graph, self.changes[changes].iter().copied());
        cover.set_opens(candidate.head, now + query.length);
        self.backpointers
            .push(Backpointer { node: candidate.head, previous: candidate.backpointer });
        candidate.backpointer = self.backpointers.len() - 1;
        (candidate, cover)
    }

    /// A route that has reached the apple, if it beats the `best` and its loops make a tour.
    fn finish(
        &mut self,
        query: &Query<'_>,
        candidate: Candidate,
        mut cover: CycleCover,
        best: Option<&Found>,
        counter: &mut NodeCounter<'_>,
    ) -> Option<Found> {
        let Candidate { head, on_wall_until, estimate: Estimate { meal, .. }, .. } = candidate;
        let graph = query.graph;
        let free = (graph.size as u32).saturating_sub(query.length + 1);
        let cuts = CutFinder { graph, cover: &cover, head, on_wall_until };
        let to_next_apple = self.mean_distance.mean_steps(cuts, query.arcs, meal, free, counter);
        let cost = meal as f32 + to_next_apple + candidate.wrong_way_cost
            - FINAL_REWARD_SHARE * candidate.reward;
        let wanted = !counter.is_halted() && best.is_none_or(|best| cost < best.cost);
        if !(wanted
            && tour::join(graph, &mut cover, meal, ROUTE_SWEEPS, &mut self.matcher, counter))
        {
            self.spare_covers.push(cover);
            return None;
        }
        let entries = std::iter::successors(Some(candidate.backpointer), |&entry| {
            Some(self.backpointers[entry].previous)
        });
        let mut steps: Vec<Node> =
            entries.take(meal as usize).map(|entry| self.backpointers[entry].node).collect();
        steps.reverse();
        Some(Found { steps, tour: cover, cost })
    }
}
