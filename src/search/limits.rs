//! When a search is to end.

use std::time::Duration;

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeLeft {
    pub time: Duration,
    pub increment: Duration,
    pub moves_to_go: Option<u32>,
}

/// A search ends at the first limit that it meets. With none it runs until it is stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<i32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    /// Look for a forced win in this many moves at most.
    pub mate: Option<i32>,
    pub clock: Option<TimeLeft>,
    /// Play at this level: the player narrows the other limits to the level's budget.
    pub level: Option<u8>,
    /// Only the move is wanted, so the search may end before any limit once that is certain.
    pub is_for_play: bool,
}

impl Limits {
    pub const MAX_DEPTH: i32 = 100;
    pub const TOP_LEVEL: u8 = 10;

    /// Whether no limit is given.
    pub fn is_open(self) -> bool {
        Self { is_for_play: false, ..self } == Self::default()
    }

    /// These limits, allowing no more than `depth` and `nodes`.
    pub fn within(self, depth: i32, nodes: u64) -> Self {
        Self {
            depth: Some(self.depth.map_or(depth, |own| own.min(depth))),
            nodes: Some(self.nodes.map_or(nodes, |own| own.min(nodes))),
            ..self
        }
    }
}
