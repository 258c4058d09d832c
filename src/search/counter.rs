//! Counts nodes, and tells each thread of a search when to give up.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::clock::Allowance;
use super::limits::Limits;
use super::signals::Signals;

/// Nodes between looks at the clock: well under a millisecond.
const STRIDE: u64 = 512;

/// What the threads of one search share.
pub struct Control {
    limits: Limits,
    allowance: Allowance,
    signals: Signals,
    started: Instant,
    /// Microseconds spent pondering, which the clock does not charge.
    pondered: AtomicU64,
    nodes: AtomicU64,
    /// The node limit waits for a first iteration, so that there is a considered move to give.
    has_move: AtomicBool,
    finished: AtomicBool,
}

impl Control {
    /// Starts the clock. `moves_ahead` is how many more moves the time left should last.
    pub fn new(limits: Limits, signals: &Signals, moves_ahead: u32) -> Self {
        Self {
            limits,
            allowance: Allowance::new(&limits, moves_ahead),
            signals: signals.clone(),
            started: Instant::now(),
            pondered: AtomicU64::new(0),
            nodes: AtomicU64::new(0),
            has_move: AtomicBool::new(false),
            finished: AtomicBool::new(false),
        }
    }

    /// A counter for one thread.
    pub fn counter(&self) -> NodeCounter<'_> {
        NodeCounter {
            control: self,
            nodes: 0,
            counted: 0,
            next_look: 1,
            seldepth: 0,
            halted: false,
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn signals(&self) -> &Signals {
        &self.signals
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time after which the search is cut off, if there is one.
    pub fn time_allowed(&self) -> Option<Duration> {
        self.allowance.hard
    }

    /// Lets the node limit end the search from now on.
    pub fn note_move(&self) {
        self.has_move.store(true, Relaxed);
    }

    /// The time for work that is planned to take all of it: a move's usual share of a clock.
    pub fn time_to_spend(&self) -> Option<Duration> {
        self.allowance.soft.into_iter().chain(self.allowance.hard).min()
    }

    /// Halts every thread.
    pub fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    /// Whether to start no further iteration. `unsettled` scales the usual share of the clock.
    pub fn has_spent_share(&self, unsettled: f64) -> bool {
        // Time spent pondering the right move counts here: that work need not be done again.
        !self.signals.is_pondering()
            && self.allowance.soft.is_some_and(|soft| self.elapsed() >= soft.mul_f64(unsettled))
    }

    fn is_out_of_time(&self) -> bool {
        let Some(hard) = self.allowance.hard else { return false };
        let elapsed = self.elapsed();
        if self.signals.is_pondering() {
            self.pondered.store(elapsed.as_micros() as u64, Relaxed);
            return false;
        }
        elapsed >= hard + Duration::from_micros(self.pondered.load(Relaxed))
    }
}

/// One thread's node count.
pub struct NodeCounter<'a> {
    control: &'a Control,
    nodes: u64,
    /// How many of `nodes` the shared total holds.
    counted: u64,
    next_look: u64,
    seldepth: usize,
    halted: bool,
}

impl NodeCounter<'_> {
    /// Counts a node. Once this says `true`, scores mean nothing: unwind without storing any.
    #[inline]
    pub fn tick(&mut self) -> bool {
        self.nodes += 1;
        if self.nodes >= self.next_look {
            self.look();
        }
        self.halted
    }

    /// Notes a node this many plies from the root.
    #[inline]
    pub fn reach(&mut self, ply: usize) {
        self.seldepth = self.seldepth.max(ply);
    }

    pub fn seldepth(&self) -> usize {
        self.seldepth
    }

    #[inline]
    pub fn is_halted(&self) -> bool {
        self.halted
    }

    /// This thread's nodes.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The nodes of all threads.
    pub fn total(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.counted, self.nodes);
        self.control.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    /// The control of a search within this one, which may take `nodes` and the time that is left.
    pub fn sublet(&self, nodes: u64) -> Control {
        let control = self.control;
        let spent = control.nodes.load(Relaxed) + self.nodes - self.counted;
        let nodes =
            control.limits.nodes.map_or(nodes, |most| nodes.min(most.saturating_sub(spent)));
        let movetime = control.time_allowed().map(|time| time.saturating_sub(control.elapsed()));
        Control::new(
            Limits { nodes: Some(nodes), movetime, ..Limits::default() },
            &control.signals,
            1,
        )
    }

    /// Counts the nodes of a search that ran under [`Self::sublet`].
    pub fn charge(&mut self, inner: &Control) {
        self.nodes += inner.nodes.load(Relaxed);
        self.look();
    }

    /// Checks the limits now.
    #[cold]
    pub fn look(&mut self) {
        let control = self.control;
        let total = self.total();
        let has_move = control.has_move.load(Relaxed);
        let left = control.limits.nodes.map_or(STRIDE, |most| most.saturating_sub(total));
        self.next_look = self.nodes + if has_move { left.min(STRIDE) } else { STRIDE };
        // Even a search that is stopped before it starts gets a glance at the position.
        let had_glance = has_move || self.nodes > STRIDE;
        self.halted |= control.finished.load(Relaxed)
            || has_move && left == 0
            || had_glance && (control.is_out_of_time() || control.signals.heed_stop());
    }
}
