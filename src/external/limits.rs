//! What an engine may spend on a move.

use std::fmt;
use std::num::NonZeroU64;
use std::time::Duration;

use crate::model::TimeControl;

#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub clock: Option<TimeControl>,
    pub movetime: Option<Duration>,
    pub nodes: Option<NonZeroU64>,
    pub depth: Option<NonZeroU64>,
}

impl Limits {
    /// The time after which a move is too late, with `clock` left.
    pub fn allowed(&self, clock: Option<TimeControl>, margin: Duration) -> Option<Duration> {
        let times = clock.map(|clock| clock.base).into_iter().chain(self.movetime);
        times.min().map(|time| time + margin)
    }

    /// `go`, with the words for a clock and then the limits for each move.
    pub fn go_line(&self, clock: impl IntoIterator<Item = (&'static str, u128)>) -> String {
        let mut words: Vec<_> = clock.into_iter().collect();
        words.extend(self.movetime.map(|time| ("movetime", time.as_millis())));
        words.extend(self.nodes.map(|nodes| ("nodes", nodes.get().into())));
        words.extend(self.depth.map(|depth| ("depth", depth.get().into())));
        words.iter().fold("go".into(), |line, (key, number)| format!("{line} {key} {number}"))
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [
            self.clock.map(|TimeControl { base, increment }| {
                format!("tc={}+{}", base.as_secs_f64(), increment.as_secs_f64())
            }),
            self.movetime.map(|time| format!("movetime={}", time.as_secs_f64())),
            self.nodes.map(|nodes| format!("nodes={nodes}")),
            self.depth.map(|depth| format!("depth={depth}")),
        ];
        let words: Vec<String> = words.into_iter().flatten().collect();
        if words.is_empty() { f.write_str("tc=inf") } else { f.write_str(&words.join(" ")) }
    }
}
