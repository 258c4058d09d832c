//! An engine's limits, as the command line gives them.

use std::num::NonZeroU64;
use std::str::FromStr;
use std::time::Duration;

use crate::external::Limits;
use crate::model::{TimeControl, token};

const USUAL_CLOCK: TimeControl =
    TimeControl { base: Duration::from_secs(10), increment: Duration::from_millis(100) };
pub const USUAL_LIMITS: Limits =
    Limits { clock: Some(USUAL_CLOCK), movetime: None, nodes: None, depth: None };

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
pub struct LimitArgs {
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

impl LimitArgs {
    /// `None` if none is given.
    pub fn limits(self) -> Option<Limits> {
        if self == Self::default() {
            return None;
        }
        let Self { tc, movetime, nodes, depth } = self;
        Some(Limits { clock: tc.and_then(|tc| tc.0), movetime, nodes, depth })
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
        Some(LimitArgs { tc: Some(tc.parse().ok()?), ..LimitArgs::default() }.limits()?.to_string())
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
