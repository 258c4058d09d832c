//! What a route leaves behind: the mean steps to the next apple, wherever it may fall.

use super::cut::CutFinder;
use super::graph::{Arcs, Node, ways};
use crate::search::NodeCounter;

/// Scratch space for Dijkstra's algorithm, with a list of arrivals for each step.
#[derive(Default)]
pub struct MeanDistance {
    soonest: Vec<u32>,
    /// For each step, its last entry in `arrivals`, or 0.
    lists: Vec<u32>,
    /// A node, and the entry before it in its list.
    arrivals: Vec<(u32, u32)>,
}

impl MeanDistance {
    /// The cover is just after eating on step `meal`, with `free` nodes left.
    pub fn mean_steps(
        &mut self,
        cuts: CutFinder<'_>,
        arcs: &Arcs,
        meal: u32,
        free: u32,
        counter: &mut NodeCounter<'_>,
    ) -> f32 {
        let CutFinder { graph, cover, .. } = cuts;
        // The tour reaches every free cell within `free` steps, so no later arrival counts.
        self.begin(graph.area(), free + 1);
        self.arrive(cuts.head, 0);
        let mut unreached = free;
        let mut total = 0_u64;
        for now in 0..=free {
            let mut entry = self.lists[now as usize];
            while entry > 0 && !counter.tick() {
                let (node, before) = self.arrivals[entry as usize];
                let node = node as Node;
                entry = before;
                if self.soonest[node] < now {
                    continue;
                }
                unreached -= u32::from(cover.opens(node) < meal);
                for way in ways(arcs.exits[node]) {
                    let next = graph.next(node, way);
                    // The tail rests while the snake eats, so this is time as the tail counts it.
                    let time = (now + meal).max(cover.opens(next) + graph.tail_gap);
                    if time + 1 - meal < self.soonest[next] {
                        let step = cuts.uncut_later(arcs, next, way, time) + 1 - meal;
                        self.arrive(next, graph.match_parity(step, now + 1));
                    }
                }
            }
            if unreached == 0 {
                break;
            }
            total += u64::from(unreached);
        }
        total as f32 / free.max(1) as f32
    }

    fn begin(&mut self, area: usize, never: u32) {
        self.soonest.clear();
        self.soonest.resize(area, never);
        self.lists.clear();
        self.lists.resize(never as usize, 0);
        self.arrivals.clear();
        self.arrivals.push((0, 0));
    }

    fn arrive(&mut self, node: Node, step: u32) {
        if step < self.soonest[node] {
            self.soonest[node] = step;
            let before =
                std::mem::replace(&mut self.lists[step as usize], self.arrivals.len() as u32);
            self.arrivals.push((node as u32, before));
        }
    }
}
