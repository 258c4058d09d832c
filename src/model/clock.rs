//! Time controls, and the two clocks of a game.

use std::fmt;
use std::time::{Duration, Instant};

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, u32 as number};
use nom::combinator::{opt, value};
use nom::number::complete::double;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::side::Seat;
use super::token;

/// Some weeks, which keeps every sum of times far from overflow.
pub const MOST_TIME: Duration = Duration::from_millis(u32::MAX as u64);
/// More than a week, and still within the 32 bits of milliseconds that engines keep.
const MOST_SECONDS: f64 = 1e6;

/// It displays in seconds, as `600+5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: Duration,
    pub increment: Duration,
}

impl TimeControl {
    /// Reads `0.5`, `4+0.04` or `10:00+5`.
    pub fn parse(text: &str) -> Option<Self> {
        let increment = opt(preceded(char('+'), Self::seconds));
        let (base, increment) = token::whole((Self::seconds, increment), text)?;
        (!base.is_zero()).then_some(Self { base, increment: increment.unwrap_or_default() })
    }

    /// What is left after a move that took `spent`.
    #[cfg(feature = "arena")]
    pub fn after_move(self, spent: Duration) -> Self {
        Self { base: (self.base.saturating_sub(spent) + self.increment).min(MOST_TIME), ..self }
    }

    /// Reads `90`, `0.5s`, `500ms` or `1:30`, to the nearest millisecond.
    pub fn seconds(input: &str) -> IResult<&str, Duration> {
        let minutes = opt(terminated(number, char(':')));
        let unit = opt(alt((value(1e-3, tag("ms")), value(1.0, tag("s")))));
        (minutes, double, unit)
            .map_opt(|(minutes, count, unit): (_, f64, _)| {
                let seconds = f64::from(minutes.unwrap_or(0)) * 60.0 + count * unit.unwrap_or(1.0);
                let is_sound = count >= 0.0 && seconds <= MOST_SECONDS;
                is_sound.then(|| Duration::from_millis((seconds * 1e3).round() as u64))
            })
            .parse(input)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.base.as_secs_f64())?;
        if !self.increment.is_zero() {
            write!(f, "+{}", self.increment.as_secs_f64())?;
        }
        Ok(())
    }
}

/// Both players' clocks, of which at most one runs.
#[derive(Clone, Copy, Debug)]
pub struct Clocks {
    pub control: TimeControl,
    /// By seat; for the clock that runs, as it stood when it was started.
    left: [Duration; 2],
    running: Option<(Seat, Instant)>,
}

impl Clocks {
    pub fn new(control: TimeControl) -> Self {
        Self { control, left: [control.base; 2], running: None }
    }

    /// Each player's time, by seat.
    pub fn left(&self, now: Instant) -> [Duration; 2] {
        let mut left = self.left;
        if let Some((seat, since)) = self.running {
            left[seat.index()] = left[seat.index()].saturating_sub(now - since);
        }
        left
    }

    /// The player whose clock runs.
    pub fn running(&self) -> Option<Seat> {
        self.running.map(|(seat, _)| seat)
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// The player whose running clock has reached zero.
    pub fn fallen_flag(&self, now: Instant) -> Option<Seat> {
        let (seat, _) = self.running?;
        self.left(now)[seat.index()].is_zero().then_some(seat)
    }

    /// Sets both times. A clock that runs goes on from its new time.
    pub fn set(&mut self, left: [Duration; 2], now: Instant) {
        self.left = left;
        self.running = self.running.map(|(seat, _)| (seat, now));
    }

    pub fn stop(&mut self, now: Instant) {
        self.left = self.left(now);
        self.running = None;
    }

    /// Starts `next`'s clock after a move by `mover`, who gains the increment if the move ends a
    /// turn that their clock ran for.
    pub fn press(&mut self, mover: Seat, next: Seat, now: Instant) {
        let was_running = self.is_running();
        self.stop(now);
        if was_running && mover != next {
            let left = &mut self.left[mover.index()];
            *left = (*left + self.control.increment).min(MOST_TIME);
        }
        self.running = Some((next, now));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_control_reads_back_what_it_displays() {
        for (text, shown) in [
            ("10:00+5", "600+5"),
            ("0.5", "0.5"),
            ("4+40ms", "4+0.04"),
            ("5:00+1:00", "300+60"),
            ("0.0006+0.0004", "0.001"),
        ] {
            let control = TimeControl::parse(text).unwrap();
            assert_eq!(control.to_string(), shown);
            assert_eq!(TimeControl::parse(shown), Some(control));
        }
        for text in ["", "0", "-1", "nan", "inf", "5+", "4+-1", "1e9", "40/60", "ten"] {
            assert_eq!(TimeControl::parse(text), None, "{text}");
        }
    }

    #[test]
    fn only_the_player_to_move_loses_time_and_gains_the_increment() {
        let start = Instant::now();
        let after = |seconds| start + Duration::from_secs(seconds);
        let mut clocks = Clocks::new(TimeControl::parse("60+2").unwrap());
        clocks.press(Seat::First, Seat::Second, after(100));
        clocks.press(Seat::Second, Seat::First, after(110));
        assert_eq!(clocks.left(after(115)).map(|left| left.as_secs()), [55, 52]);
        assert_eq!(clocks.fallen_flag(after(169)), None);
        assert_eq!(clocks.fallen_flag(after(170)), Some(Seat::First));
    }
}
