//! A planned position: when each cell opens, and loops that cover the board.
//!
//! Time counts steps from the position on the board. A cell *opens* at the step on which the tail
//! leaves it. After a meal on step `t`, the body is the cells that open at `t` or later.

use super::graph::{Graph, Node, Way};

const LINK_BITS: u32 = 4;
const LINK_MASK: u32 = (1 << LINK_BITS) - 1;

/// A link to toggle.
pub type Change = (Node, Way);

/// When a wall opens.
pub const WALL: u32 = u32::MAX >> LINK_BITS;
/// When an obstacle opens.
pub const OBSTACLE: u32 = WALL - 1;

/// One word a node, since a search copies many covers. Each node is linked to two neighbours.
#[derive(Clone, Default)]
pub struct CycleCover(Vec<u32>);

impl CycleCover {
    /// No body and no links.
    pub fn empty(graph: &Graph) -> Self {
        let mut words = vec![0; graph.area()];
        words.extend([WALL << LINK_BITS, OBSTACLE << LINK_BITS]);
        Self(words)
    }

    /// Whether it is more than the default, which `mem::take` leaves behind.
    pub fn is_allocated(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    pub fn opens(&self, node: Node) -> u32 {
        self.0[node] >> LINK_BITS
    }

    pub fn set_opens(&mut self, node: Node, time: u32) {
        self.0[node] = (time << LINK_BITS) | u32::from(self.links(node));
    }

    /// A mask of ways.
    pub fn links(&self, node: Node) -> u8 {
        (self.0[node] & LINK_MASK) as u8
    }

    pub fn is_linked(&self, node: Node, way: Way) -> bool {
        self.links(node) & way.bit() != 0
    }

    pub fn toggle(&mut self, graph: &Graph, node: Node, way: Way) {
        self.0[node] ^= u32::from(way.bit());
        self.0[graph.next(node, way)] ^= u32::from(way.back().bit());
    }

    pub fn toggle_all(&mut self, graph: &Graph, changes: impl IntoIterator<Item = Change>) {
        for (node, way) in changes {
            self.toggle(graph, node, way);
        }
    }

    /// The last step on which eating leaves these neighbours joined in the body; 0 if none does.
    pub fn joined_until(&self, one: Node, other: Node) -> u32 {
        let (one, other) = (self.opens(one), self.opens(other));
        if one.abs_diff(other) == 1 { one.min(other) } else { 0 }
    }
}
