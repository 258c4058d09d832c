//! What an engine may spend on a move.

use std::fmt;
use std::num::NonZeroU64;
use std::str::FromStr;
use std::time::Duration;

use crate::model::{TimeControl, token};

const USUAL_CLOCK: TimeControl =
    TimeControl { base: Duration::from_secs(10), increment: Duration::from_millis(100) };

#[derive(Debug, thiserror::Error)]
pub enum LimitError {
    #[error("expected seconds, such as 0.5, or milliseconds, such as 500ms")]
    Seconds,
    #[error("expected a time of at least a millisecond, such as 0.5 or 500ms")]
    MoveTime,
    #[error("expected seconds and an optional increment, such as 4+0.04 or 2:30+1, or inf")]
    Clock,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::Args)]
pub struct Limits {
    /// A clock, such as 4+0.04 or 2:30+1; inf for none [default without other limits: 10+0.1]
    #[arg(long, value_name = "SECONDS[+INCREMENT]")]
    pub tc: Option<ClockLimit>,
    /// Time for each move, such as 0.1 or 100ms
    #[arg(long, value_name = "SECONDS", value_parser = read_move_time)]
    pub movetime: Option<Duration>,
    /// Nodes for each move
    #[arg(long, value_name = "N")]
    pub nodes: Option<NonZeroU64>,
    /// Depth for each move
    #[arg(long, value_name = "N")]
    pub depth: Option<NonZeroU64>,
}

/// A time control, or `inf`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClockLimit(Option<TimeControl>);

impl Limits {
    pub const USUAL: Self =
        Self { tc: Some(ClockLimit(Some(USUAL_CLOCK))), movetime: None, nodes: None, depth: None };

    pub fn clock(&self) -> Option<TimeControl> {
        self.tc?.0
    }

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

    /// These limits if any is set, or else `other`.
    pub fn or(self, other: Self) -> Self {
        if self == Self::default() { other } else { self }
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [
            self.clock().map(|TimeControl { base, increment }| {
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

impl FromStr for ClockLimit {
    type Err = LimitError;

    fn from_str(text: &str) -> Result<Self, LimitError> {
        if text == "inf" {
            return Ok(Self(None));
        }
        let control = TimeControl::parse(text).ok_or(LimitError::Clock)?;
        Ok(Self(Some(control)))
    }
}

pub fn read_seconds(text: &str) -> Result<Duration, LimitError> {
    token::whole(TimeControl::seconds, text).ok_or(LimitError::Seconds)
}

pub fn read_move_time(text: &str) -> Result<Duration, LimitError> {
    read_seconds(text).ok().filter(|time| !time.is_zero()).ok_or(LimitError::MoveTime)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(tc: &str) -> Option<String> {
        Some(Limits { tc: Some(tc.parse().ok()?), ..Limits::default() }.to_string())
    }

    #[test]
    fn clocks_take_fractions_minutes_and_units() {
        assert_eq!(shown("4+0.04").unwrap(), "tc=4+0.04");
        assert_eq!(shown("2:30+500ms").unwrap(), "tc=150+0.5");
        assert_eq!(shown("60").unwrap(), "tc=60+0");
        assert_eq!(shown("inf").unwrap(), "tc=inf");
    }

    #[test]
    fn impossible_clocks_are_refused() {
        for tc in ["", "0", "-1", "4+", "4+-1", "nan", "1e99", "40/60", "inf+1"] {
            assert_eq!(shown(tc), None, "{tc}");
        }
    }
}
