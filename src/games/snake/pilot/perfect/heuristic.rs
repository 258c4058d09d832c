//! How soon the apple can be eaten from each cell: the estimate that steers the beam.

use super::cut::CutFinder;
use super::graph::{Arcs, Graph, Node, ways};
use crate::search::NodeCounter;

/// A way from a cell to the apple. A cell keeps each way that is shorter or sooner than its others.
#[derive(Clone, Copy)]
struct Label {
    node: u32,
    steps: u32,
    /// The meal cannot come before this, because of cells that must open or cuts that must heal.
    not_before: u32,
    /// The cell's next shorter label.
    shorter: u32,
}

/// The label that ends each cell's list.
const NO_WAY: Label = Label { node: 0, steps: 0, not_before: u32::MAX, shorter: 0 };

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Estimate {
    /// The step on which the apple is eaten.
    pub meal: u32,
    /// The steps that are needed; the rest is waiting.
    pub steps: u32,
}

#[derive(Default)]
pub struct Heuristic {
    /// Each cell's longest and soonest label.
    soonest: Vec<u32>,
    labels: Vec<Label>,
}

impl Heuristic {
    /// Searches breadth first from the apple, for meals up to `latest`.
    pub fn compute(
        &mut self,
        cuts: CutFinder<'_>,
        arcs: &Arcs,
        apple: Node,
        latest: u32,
        counter: &mut NodeCounter<'_>,
    ) {
        let CutFinder { graph, cover, .. } = cuts;
        self.soonest.clear();
        self.soonest.resize(graph.area(), 0);
        self.labels.clear();
        self.labels.push(NO_WAY);
        self.add(apple, 0, graph.distance(cuts.head, apple));
        let mut done = 1;
        while let Some(&Label { node, steps, not_before, .. }) = self.labels.get(done) {
            done += 1;
            if counter.tick() {
                return;
            }
            let node = node as Node;
            let first_entry = (cover.opens(node) + graph.tail_gap).max(1);
            let meal = not_before.max(first_entry + steps);
            for way in ways(arcs.entries[node]) {
                let from = graph.next(node, way);
                let to_beat = self.labels[self.soonest[from] as usize].not_before.min(latest + 1);
                if meal < to_beat {
                    let meal = cuts.uncut_later(arcs, node, way.back(), meal);
                    if meal < to_beat {
                        self.add(from, steps + 1, meal);
                    }
                }
            }
        }
    }

    fn add(&mut self, node: Node, steps: u32, not_before: u32) {
        let shorter = self.soonest[node];
        if shorter > 0 && self.labels[shorter as usize].steps == steps {
            self.labels[shorter as usize].not_before = not_before;
        } else {
            self.soonest[node] = self.labels.len() as u32;
            self.labels.push(Label { node: node as u32, steps, not_before, shorter });
        }
    }

    /// For a head that enters `node` on step `now`, and may not eat before `earliest`.
    pub fn estimate(&self, graph: &Graph, node: Node, now: u32, earliest: u32) -> Option<Estimate> {
        let label = |index: u32| (index > 0).then(|| self.labels[index as usize]);
        std::iter::successors(label(self.soonest[node]), |longer| label(longer.shorter))
            .map(|Label { steps, not_before, .. }| {
                let arrival = now + steps;
                let meal = graph.match_parity(arrival.max(not_before).max(earliest), arrival);
                Estimate { meal, steps }
            })
            .min()
    }
}
