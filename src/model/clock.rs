//! Time controls, and the two clocks of a game.

use std::fmt;
use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, u32 as number};
use nom::combinator::{opt, value};
use nom::number::complete::double;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};
use web_time::Instant;

use super::settings::{Expected, SettingError};
use super::side::{Seat, Side};
use super::token;
use super::tree::NodeId;

/// Some weeks, which keeps every sum of times far from overflow.
pub const MAX_TIME: Duration = Duration::from_millis(u32::MAX as u64);
/// More than a week, and still within the 32 bits of milliseconds that engines keep.
const MAX_SECONDS: f64 = 1e6;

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

    /// As `parse`, for a setting that may be `none`.
    pub fn read(key: &'static str, text: &str) -> Result<Option<Self>, SettingError> {
        match Self::parse(text) {
            None if !text.eq_ignore_ascii_case("none") => {
                Err(SettingError::value(key, text, Expected::TimeControl))
            }
            control => Ok(control),
        }
    }

    /// What is left after a move that took `spent`.
    pub fn after_move(self, spent: Duration) -> Self {
        Self { base: (self.base.saturating_sub(spent) + self.increment).min(MAX_TIME), ..self }
    }

    /// Reads `90`, `0.5s`, `500ms` or `1:30`, to the nearest millisecond.
    pub fn seconds(input: &str) -> IResult<&str, Duration> {
        let minutes = opt(terminated(number, char(':')));
        let unit = opt(alt((value(1e-3, tag("ms")), value(1.0, tag("s")))));
        (minutes, double, unit)
            .map_opt(|(minutes, count, unit): (_, f64, _)| {
                let seconds = f64::from(minutes.unwrap_or(0)) * 60.0 + count * unit.unwrap_or(1.0);
                let is_sound = count >= 0.0 && seconds <= MAX_SECONDS;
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

/// Both players' clocks, of which at most one runs. They time one line of a game's tree.
#[derive(Clone, Debug)]
pub struct Clocks {
    pub control: TimeControl,
    /// By seat; for the clock that runs, as it stood when it was started.
    left: [Duration; 2],
    running: Option<Running>,
    /// The last node of their line, and its ply.
    node: NodeId,
    ply: usize,
    /// By ply: the times with which each turn began, also those that were taken back.
    turns: Vec<[Duration; 2]>,
}

#[derive(Clone, Copy, Debug)]
struct Running {
    seat: Seat,
    side: Side,
    since: Instant,
}

impl Clocks {
    pub fn new(control: TimeControl) -> Self {
        let left = [control.base; 2];
        Self { control, left, running: None, node: NodeId::ROOT, ply: 0, turns: vec![left] }
    }

    pub fn node(&self) -> NodeId {
        self.node
    }

    /// Each player's time, by seat.
    pub fn left(&self, now: Instant) -> [Duration; 2] {
        let mut left = self.left;
        if let Some(Running { seat, since, .. }) = self.running {
            left[seat.index()] = left[seat.index()].saturating_sub(now - since);
        }
        left
    }

    /// The times with which the turn at this ply of their line began.
    pub fn at_ply(&self, ply: usize) -> [Duration; 2] {
        self.turns.get(ply).copied().unwrap_or(self.left)
    }

    /// The player whose clock runs, and the side that they have.
    pub fn running(&self) -> Option<(Seat, Side)> {
        self.running.map(|running| (running.seat, running.side))
    }

    /// The side whose running clock has reached zero.
    pub fn fallen_flag(&self, now: Instant) -> Option<Side> {
        let (seat, side) = self.running()?;
        self.left(now)[seat.index()].is_zero().then_some(side)
    }

    /// Sets both times. A clock that runs goes on from its new time.
    pub fn set(&mut self, left: [Duration; 2], now: Instant) {
        self.left = left;
        if let Some(running) = &mut self.running {
            running.since = now;
        }
    }

    /// Counts the present turn as begun with the times that were last set.
    pub fn begin_turn(&mut self) {
        self.turns.resize(self.ply + 1, self.left);
        self.turns[self.ply] = self.left;
    }

    pub fn stop(&mut self, now: Instant) {
        self.left = self.left(now);
        self.running = None;
    }

    pub fn start(&mut self, seat: Seat, side: Side, now: Instant) {
        self.stop(now);
        self.running = Some(Running { seat, side, since: now });
    }

    /// Gives the increment to a player who has just ended a turn, if their clock ran for it.
    pub fn add_increment(&mut self, seat: Seat, now: Instant) {
        if self.running.is_some() {
            self.stop(now);
            let left = &mut self.left[seat.index()];
            *left = (*left + self.control.increment).min(MAX_TIME);
        }
    }

    /// Stops them, and takes them on to a later node with the times that they have.
    pub fn carry_to(&mut self, node: NodeId, ply: usize, now: Instant) {
        self.stop(now);
        self.turns.truncate(self.ply + 1);
        self.turns.resize(ply + 1, self.left);
        (self.node, self.ply) = (node, ply);
    }

    /// Stops them at a node that they have been at, with the times that its turn began with.
    pub fn restore(&mut self, node: NodeId, ply: usize) {
        self.left = self.at_ply(ply);
        self.running = None;
        (self.node, self.ply) = (node, ply);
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
        clocks.add_increment(Seat::First, after(100));
        clocks.start(Seat::Second, Side::Second, after(100));
        clocks.add_increment(Seat::Second, after(110));
        clocks.start(Seat::First, Side::First, after(110));
        assert_eq!(clocks.left(after(115)).map(|left| left.as_secs()), [55, 52]);
        assert_eq!(clocks.fallen_flag(after(169)), None);
        assert_eq!(clocks.fallen_flag(after(170)), Some(Side::First));
    }
}
