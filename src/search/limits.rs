//! When a search is to end.

use std::time::Duration;

use crate::model::MAX_TIME;

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimeLeft {
    pub time: Duration,
    pub increment: Duration,
    pub moves_to_go: Option<u32>,
}

/// When a search ends: at the first limit that it meets. A value out of range counts as the
/// nearest one in range.
///
/// The default names no limit: [`Searcher::analyse`](crate::Searcher::analyse) then plays at the
/// top level, and [`Searcher::solve`](crate::Searcher::solve) takes a few seconds at most.
///
/// ```
/// use std::time::Duration;
///
/// use boardline::Limits;
///
/// let limits = Limits::depth(12).and(Limits::movetime(Duration::from_secs(1)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub(crate) depth: Option<i32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) movetime: Option<Duration>,
    /// Look for a forced win in this many moves at most.
    pub(crate) mate: Option<i32>,
    pub(crate) clock: Option<TimeLeft>,
    /// Play at this level: the player narrows the other limits to the level's budget.
    pub(crate) level: Option<u8>,
    /// Only the move is wanted, so the search may end before any limit once that is certain.
    pub(crate) is_for_play: bool,
}

impl Limits {
    pub(crate) const MAX_DEPTH: i32 = 100;
    pub(crate) const TOP_LEVEL: u8 = 10;

    /// This many plies, from 1 to 100.
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies.clamp(1, Self::MAX_DEPTH as u32) as i32), ..Self::default() }
    }

    /// About this many positions. On one thread such a search gives the same result on any machine.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes.clamp(1, u64::MAX >> 1)), ..Self::default() }
    }

    /// This much time.
    pub fn movetime(time: Duration) -> Self {
        Self { movetime: Some(time.min(MAX_TIME)), ..Self::default() }
    }

    /// A win in this many moves or fewer, from 1 to 50.
    pub fn mate(moves: u32) -> Self {
        Self { mate: Some(moves.clamp(1, Self::MAX_DEPTH as u32 / 2) as i32), ..Self::default() }
    }

    /// A fair share of a clock that has `time` left, and gains `increment` with each move.
    pub fn clock(time: Duration, increment: Duration) -> Self {
        let (time, increment) = (time.min(MAX_TIME), increment.min(MAX_TIME));
        Self { clock: Some(TimeLeft { time, increment, moves_to_go: None }), ..Self::default() }
    }

    /// The effort, and the mistakes, of a level from 1 to 10.
    pub fn level(level: u8) -> Self {
        Self { level: Some(level.clamp(1, Self::TOP_LEVEL)), ..Self::default() }
    }

    /// Until the search is stopped, or has nothing more to find.
    pub fn infinite() -> Self {
        Self::nodes(u64::MAX)
    }

    /// Both sets of limits at once. Of two limits of one kind, the tighter holds.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        fn tighter<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
            one.into_iter().chain(other).min()
        }
        Self {
            depth: tighter(self.depth, other.depth),
            nodes: tighter(self.nodes, other.nodes),
            movetime: tighter(self.movetime, other.movetime),
            mate: tighter(self.mate, other.mate),
            clock: tighter(self.clock, other.clock),
            level: tighter(self.level, other.level),
            is_for_play: self.is_for_play || other.is_for_play,
        }
    }

    /// Whether no limit is given.
    pub(crate) fn is_open(self) -> bool {
        Self { is_for_play: false, ..self } == Self::default()
    }

    /// These limits, allowing no more than `depth` and `nodes`.
    pub(crate) fn within(self, depth: i32, nodes: u64) -> Self {
        self.and(Self { depth: Some(depth), nodes: Some(nodes), ..Self::default() })
    }
}
