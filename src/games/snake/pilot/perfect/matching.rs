//! Changes a cover's links so that every node keeps exactly two.
//!
//! This is matching: a change follows a path that drops and adds links in turn. The search finds
//! one whenever there is one, except on a board that wraps an odd side, which is not bipartite.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use super::cover::{Change, CycleCover};
use super::graph::{Graph, Node, Way, ways};
use crate::search::NodeCounter;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Turn {
    Drop,
    Add,
}

/// A node that the path has reached, and what it must do next.
#[derive(Clone, Copy)]
struct Visit {
    node: Node,
    turn: Turn,
    /// The visit before this one, and the way from there.
    before: (usize, Way),
}

/// Scratch space for the search.
#[derive(Default)]
pub struct Matcher {
    /// For each node and turn, the number of the search that last visited it.
    visited: Vec<[u32; 2]>,
    searches: u32,
    visits: Vec<Visit>,
    /// Links of the body that the search met, by how long they last.
    held: BinaryHeap<Reverse<(u32, usize, Way)>>,
}

impl Matcher {
    /// Adds to `changes` what links `from` to its neighbour. Links of the body that outlast the
    /// meal stay, so the answer is the earliest of `meals` at which it can be done.
    pub fn link(
        &mut self,
        graph: &Graph,
        cover: &CycleCover,
        (from, way): Change,
        meals: RangeInclusive<u32>,
        changes: &mut Vec<Change>,
        counter: &mut NodeCounter<'_>,
    ) -> Option<u32> {
        if cover.is_linked(from, way) {
            return Some(*meals.start());
        }
        self.begin(graph, graph.next(from, way), Turn::Drop);
        let (last, meal) = self.search(graph, cover, |node| node == from, meals, counter)?;
        changes.push((from, way));
        changes.extend(self.path(last));
        Some(meal)
    }

    /// Gives `start`, and some other node that is short of links, one more each, if it can.
    pub fn augment(
        &mut self,
        graph: &Graph,
        cover: &mut CycleCover,
        start: Node,
        counter: &mut NodeCounter<'_>,
    ) -> bool {
        self.begin(graph, start, Turn::Add);
        let is_short = |node| node != start && cover.links(node).count_ones() < 2;
        let Some((last, _)) = self.search(graph, cover, is_short, 1..=1, counter) else {
            return false;
        };
        cover.toggle_all(graph, self.path(last));
        true
    }

    fn begin(&mut self, graph: &Graph, start: Node, turn: Turn) {
        if self.visited.is_empty() || self.searches == u32::MAX {
            self.visited = vec![[0; 2]; graph.area()];
            self.searches = 0;
        }
        self.searches += 1;
        self.visited[start] = [self.searches; 2];
        self.held.clear();
        self.visits.clear();
        self.visits.push(Visit { node: start, turn, before: (0, Way::UP) });
    }

    /// Finds a path to a goal that ends with the turn that it starts with. Gives its last link.
    fn search(
        &mut self,
        graph: &Graph,
        cover: &CycleCover,
        is_goal: impl Fn(Node) -> bool + Copy,
        meals: RangeInclusive<u32>,
        counter: &mut NodeCounter<'_>,
    ) -> Option<((usize, Way), u32)> {
        let mut meal = *meals.start();
        let mut at = 0;
        while !counter.tick() {
            let Some(&Visit { node, turn, .. }) = self.visits.get(at) else {
                let Reverse((until, visit, way)) = self.held.pop()?;
                meal = meal.max(until + 1);
                if self.cross(graph, (visit, way), is_goal) {
                    return Some(((visit, way), meal));
                }
                continue;
            };
            let links = cover.links(node);
            let open = if turn == Turn::Drop { links } else { graph.two_way.exits[node] & !links };
            for way in ways(open) {
                let until = cover.joined_until(node, graph.next(node, way));
                if turn == Turn::Add || until < meal {
                    if self.cross(graph, (at, way), is_goal) {
                        return Some(((at, way), meal));
                    }
                } else if until < *meals.end() {
                    self.held.push(Reverse((until, at, way)));
                }
            }
            at += 1;
        }
        None
    }

    /// Extends the path by one link, and says whether that completes it.
    #[inline]
    fn cross(&mut self, graph: &Graph, link: (usize, Way), is_goal: impl Fn(Node) -> bool) -> bool {
        let (visit, way) = link;
        let Visit { node, turn, .. } = self.visits[visit];
        let next = graph.next(node, way);
        let next_turn = if turn == Turn::Drop { Turn::Add } else { Turn::Drop };
        if self.visited[next][next_turn as usize] == self.searches {
            return false;
        }
        // Round an odd cycle, a path can come back along a link that it has already changed.
        let met_before = self.visited[next][turn as usize] == self.searches;
        if met_before && self.path(link).any(|change| change == (next, way.back())) {
            return false;
        }
        if is_goal(next) {
            return turn == self.visits[0].turn;
        }
        self.visited[next][next_turn as usize] = self.searches;
        self.visits.push(Visit { node: next, turn: next_turn, before: link });
        false
    }

    /// The links of the path that ends with this one.
    fn path(&self, last: (usize, Way)) -> impl Iterator<Item = Change> {
        let before = |&(visit, _): &(usize, Way)| (visit > 0).then(|| self.visits[visit].before);
        std::iter::successors(Some(last), before).map(|(visit, way)| (self.visits[visit].node, way))
    }
}
