//! One request's limits, shared out between many small searches.

use std::time::Duration;

use crate::games::gomoku::search::levels::Level;
use crate::search::{Control, Limits, Progress, Signals};

/// What a request gets that limits neither nodes nor time.
const DEFAULT_NODES: u64 = 2_000_000;
/// What a level gets that is too low to have a search of its own.
const NOVICE_NODES: u64 = 30;
/// On a clock, a decision takes the time of one move in so many.
const MOVES_AHEAD: u32 = 20;
/// A search of fewer nodes would tell no more than the evaluation.
const FEWEST_NODES: u64 = 8;

pub struct Budget {
    control: Control,
    signals: Signals,
    depth: Option<i32>,
    nodes: Option<u64>,
    time: Option<Duration>,
    spent: u64,
}

impl Budget {
    pub fn new(limits: Limits, signals: &Signals) -> Self {
        let control = Control::new(limits, signals, MOVES_AHEAD);
        let time = control.time_to_spend();
        let by_level = limits.level.map(|level| Level::new(level).nodes.unwrap_or(NOVICE_NODES));
        let mut nodes = limits.nodes.into_iter().chain(by_level).min();
        if nodes.is_none() && time.is_none() {
            nodes = Some(DEFAULT_NODES);
        }
        Self { control, signals: signals.clone(), depth: limits.depth, nodes, time, spent: 0 }
    }

    /// The limits of a search that may take `share` of the whole; `None` if too little is left.
    pub fn limits(&self, share: f64) -> Option<Limits> {
        let nodes =
            self.nodes.map(|all| ((all as f64 * share) as u64).min(all.saturating_sub(self.spent)));
        let elapsed = self.control.elapsed();
        let movetime = self.time.map(|all| all.mul_f64(share).min(all.saturating_sub(elapsed)));
        let is_spent = nodes.is_some_and(|nodes| nodes < FEWEST_NODES)
            || movetime.is_some_and(|time| time.is_zero())
            || self.signals.is_stopped();
        if is_spent {
            None
        } else {
            Some(Limits { depth: self.depth, nodes, movetime, ..Limits::default() })
        }
    }

    pub fn spend(&mut self, nodes: u64) {
        self.spent += nodes;
    }

    pub fn progress(&self) -> Progress {
        Progress::new(1, self.spent, self.control.elapsed())
    }
}
