//! How much of its time a search may spend.

use std::time::Duration;

use super::limits::Limits;

/// How many times its share of the clock one move may take when it is unsettled.
const MAX_SHARES: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// No new iteration starts after this, scaled by how unsettled the best move is.
    pub soft: Option<Duration>,
    /// The search is cut off here.
    pub hard: Option<Duration>,
}

impl Allowance {
    /// `moves_ahead` is how many more moves the time left should be spread over.
    pub fn new(limits: &Limits, moves_ahead: u32) -> Self {
        let Some(clock) = limits.clock else {
            return Self { soft: None, hard: limits.movetime };
        };
        let moves = clock.moves_to_go.unwrap_or(moves_ahead).min(moves_ahead).max(1);
        let share = clock.time / moves + clock.increment * 3 / 4;
        let hard = (share * MAX_SHARES).min(clock.time * 3 / 5);
        let hard = limits.movetime.unwrap_or(hard).min(hard);
        // An iteration takes about as long as all before it, so the last starts early.
        Self { soft: Some(share * 2 / 3), hard: Some(hard) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::TimeLeft;

    #[test]
    fn a_move_never_takes_the_whole_clock() {
        for (time, increment, moves_to_go) in [(10, 5_000, None), (900, 0, Some(1)), (1, 0, None)] {
            let time = Duration::from_millis(time);
            let clock = TimeLeft { time, increment: Duration::from_millis(increment), moves_to_go };
            let limits = Limits { clock: Some(clock), ..Limits::default() };
            assert!(Allowance::new(&limits, 25).hard.is_some_and(|hard| hard < time));
        }
    }
}
