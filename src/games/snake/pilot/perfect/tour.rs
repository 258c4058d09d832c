//! Joins a cover's loops into a tour: one cycle through every node.

use rand::Rng;
use rand_pcg::Pcg32;

use super::cover::{Change, CycleCover};
use super::graph::{Graph, Node, Way, ways};
use super::matching::Matcher;
use crate::search::NodeCounter;

/// Bridges tried between two sweeps.
const BRIDGES: usize = 8;

/// The steps along the links from `node`, which was entered from `behind`, for ever.
pub fn walk(
    graph: &Graph,
    cover: &CycleCover,
    mut node: Node,
    behind: Option<Way>,
) -> impl Iterator<Item = Node> {
    let mut behind = behind.map_or(0, Way::bit);
    std::iter::from_fn(move || {
        let way = ways(cover.links(node) & !behind).next()?;
        node = graph.next(node, way);
        behind = way.back().bit();
        Some(node)
    })
}

/// Whether it made a tour, keeping the links of the body as it is after eating on step `meal`.
///
/// The first sweep joins loops that run side by side, which on an empty board is all of them.
/// Before each further sweep, some link between two loops is forced.
pub fn join(
    graph: &Graph,
    cover: &mut CycleCover,
    meal: u32,
    sweeps: usize,
    matcher: &mut Matcher,
    counter: &mut NodeCounter<'_>,
) -> bool {
    let mut rng = Pcg32::new(0, 0);
    let mut changes = Vec::new();
    for _ in 0..sweeps {
        let mut loops = Loops::find(graph, cover);
        let mut bridges = loops.sweep(graph, cover, meal);
        if loops.count == 1 {
            return true;
        }
        counter.look();
        let picks = std::iter::from_fn(|| {
            let pick = (rng.next_u32() as usize).checked_rem(bridges.len())?;
            Some(bridges.swap_remove(pick))
        });
        let mut force =
            |bridge| matcher.link(graph, cover, bridge, meal..=meal, &mut changes, counter);
        if picks.take(BRIDGES).find_map(&mut force).is_none() {
            return false;
        }
        cover.toggle_all(graph, changes.drain(..));
    }
    false
}

/// Which loop each node is on: a union-find over the loops that there were at first.
struct Loops {
    first: Vec<u32>,
    parents: Vec<u32>,
    count: usize,
}

impl Loops {
    const NONE: u32 = u32::MAX;

    fn find(graph: &Graph, cover: &CycleCover) -> Self {
        let mut first = vec![Self::NONE; graph.area()];
        let mut count = 0;
        for start in (0..graph.area()).filter(|&node| cover.links(node) != 0) {
            if first[start] == Self::NONE {
                let others = walk(graph, cover, start, None).take_while(|&node| node != start);
                for node in others.chain([start]) {
                    first[node] = count;
                }
                count += 1;
            }
        }
        Self { first, parents: (0..count).collect(), count: count as usize }
    }

    fn root(&mut self, node: Node) -> usize {
        let mut at = self.first[node] as usize;
        while self.parents[at] as usize != at {
            self.parents[at] = self.parents[self.parents[at] as usize];
            at = self.parents[at] as usize;
        }
        at
    }

    /// Joins loops wherever two have parallel links, and lists the other places where two touch.
    fn sweep(&mut self, graph: &Graph, cover: &mut CycleCover, meal: u32) -> Vec<Change> {
        let loose = |cover: &CycleCover, node| {
            let is_loose = |&way: &Way| cover.joined_until(node, graph.next(node, way)) < meal;
            ways(cover.links(node)).filter(is_loose).fold(0, |mask, way| mask | way.bit())
        };
        let mut bridges = Vec::new();
        for node in 0..graph.area() {
            if self.count == 1 {
                break;
            }
            for way in ways(graph.two_way.exits[node] & !cover.links(node)) {
                let other = graph.next(node, way);
                if self.first[node] == self.first[other] || self.root(node) == self.root(other) {
                    continue;
                }
                let here = loose(cover, node);
                let there = loose(cover, other);
                let is_square = |&side: &Way| side != way && side != way.back();
                if let Some(side) = ways(here & there).find(is_square) {
                    let far = graph.next(node, side);
                    let square = [(node, side), (other, side), (node, way), (far, way)];
                    cover.toggle_all(graph, square);
                    let root = self.root(node);
                    let other_root = self.root(other);
                    self.parents[root] = other_root as u32;
                    self.count -= 1;
                } else if here != 0 && there != 0 {
                    bridges.push((node, way));
                }
            }
        }
        bridges.retain(|&(node, way)| self.root(node) != self.root(graph.next(node, way)));
        bridges
    }
}
