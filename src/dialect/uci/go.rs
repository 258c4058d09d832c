//! The arguments of `go` in UCI and UCCI.
//!
//! A GUI waits for a move whatever it sent, so a value out of range is brought into range, and a
//! word that makes no sense is reported and passed over.

use std::time::Duration;

use nom::branch::alt;
use nom::combinator::{peek, verify};
use nom::multi::{fold_many0, many0};
use nom::sequence::preceded;
use nom::{IResult, Parser};
use strum::EnumString;

use super::flavour::Flavour;
use super::options::Options;
use super::position::UciMove;
use crate::dialect::words::{integer, keyword, named, word};
use crate::model::{MAX_TIME, Quoted};
use crate::search::{Limits, TimeLeft};
use crate::session::Go;

#[derive(Debug, Default)]
pub struct GoParams {
    pub ponder: bool,
    infinite: bool,
    numbers: Vec<(Key, i128)>,
    /// Empty for all.
    pub search_moves: Vec<UciMove>,
    /// The words that make no sense.
    pub strays: Vec<Quoted>,
}

/// The words that take a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(ascii_case_insensitive)]
enum Key {
    Depth,
    Nodes,
    MoveTime,
    Mate,
    Perft,
    WTime,
    BTime,
    WInc,
    BInc,
    MovesToGo,
    Time,
    Increment,
    /// The opponent's clock is read, and not used.
    #[strum(serialize = "opptime", serialize = "oppincrement", serialize = "oppmovestogo")]
    Opponent,
}

enum Param {
    Ponder,
    Infinite,
    Number(Key, i128),
    SearchMoves(Vec<UciMove>),
    Idle,
    Stray(Quoted),
}

fn param(input: &str) -> IResult<&str, Param> {
    let mv = verify(word, |word: &str| word.contains(|c: char| c.is_ascii_digit()));
    alt((
        keyword("ponder").map(|_| Param::Ponder),
        keyword("infinite").map(|_| Param::Infinite),
        (named, integer).map(|(key, number)| Param::Number(key, number)),
        preceded(keyword("searchmoves"), many0(mv.map(UciMove::read))).map(Param::SearchMoves),
        (keyword("depth"), peek(keyword("infinite"))).map(|_| Param::Idle),
        // An offer of a draw is declined by playing on.
        keyword("draw").map(|_| Param::Idle),
        word.map(|word| Param::Stray(Quoted::new(&word.to_ascii_lowercase()))),
    ))
    .parse(input)
}

impl GoParams {
    pub fn parse(input: &str) -> IResult<&str, Self> {
        fold_many0(param, Self::default, Self::with).parse(input)
    }

    fn with(mut self, param: Param) -> Self {
        match param {
            Param::Ponder => self.ponder = true,
            Param::Infinite => self.infinite = true,
            Param::Number(key, number) => self.numbers.push((key, number)),
            Param::SearchMoves(moves) => self.search_moves.extend(moves),
            Param::Idle => {}
            Param::Stray(word) => self.strays.push(word),
        }
        self
    }

    fn number(&self, key: Key) -> Option<i128> {
        Some(self.numbers.iter().rfind(|&&(given, _)| given == key)?.1)
    }

    fn within(&self, key: Key, min: i32, max: i32) -> Option<i32> {
        Some(self.number(key)?.clamp(min.into(), max.into()) as i32)
    }

    /// `unit` is in milliseconds.
    fn time(&self, key: Key, unit: i128) -> Option<Duration> {
        let millis = self.number(key)?.saturating_mul(unit).clamp(0, MAX_TIME.as_millis() as i128);
        Some(Duration::from_millis(millis as u64))
    }

    fn clock(&self, left: Key, increment: Key, unit: i128, options: &Options) -> Option<TimeLeft> {
        let moves_to_go = self.within(Key::MovesToGo, 0, i32::MAX).filter(|&moves| moves > 0);
        Some(TimeLeft {
            time: self.time(left, unit)?.saturating_sub(options.overhead),
            increment: self.time(increment, unit).unwrap_or_default(),
            moves_to_go: moves_to_go.map(|moves| moves as u32),
        })
    }

    pub fn perft(&self) -> Option<u32> {
        Some(self.within(Key::Perft, 0, Go::MAX_PERFT_DEPTH as i32)? as u32)
    }

    pub fn go(&self, flavour: Flavour, options: &Options) -> Go {
        let unit = if flavour == Flavour::Ucci && !options.use_millis { 1_000 } else { 1 };
        let own = self.clock(Key::Time, Key::Increment, unit, options);
        let movetime = self.time(Key::MoveTime, 1);
        Go {
            white: own.or(self.clock(Key::WTime, Key::WInc, 1, options)),
            black: own.or(self.clock(Key::BTime, Key::BInc, 1, options)),
            infinite: self.infinite,
            limits: Limits {
                depth: self.within(Key::Depth, 1, Limits::MAX_DEPTH),
                nodes: self.number(Key::Nodes).map(|nodes| nodes.clamp(1, i64::MAX.into()) as u64),
                movetime: movetime.map(|time| time - options.overhead.min(time / 4)),
                mate: self.within(Key::Mate, 1, Limits::MAX_DEPTH / 2),
                level: options.level.filter(|_| !self.infinite),
                ..Limits::default()
            },
            ..Go::default()
        }
    }

    /// Whether the search is left to finish when input ends.
    pub fn is_bounded(&self) -> bool {
        let has_any = |keys: &[Key]| self.numbers.iter().any(|(key, _)| keys.contains(key));
        let has_bound = has_any(&[Key::Depth, Key::Nodes, Key::MoveTime, Key::Mate]);
        let has_clock = has_any(&[Key::Time, Key::WTime, Key::BTime]);
        !self.ponder && !self.infinite && (has_bound || !has_clock)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(line: &str, flavour: Flavour, use_millis: bool) -> (Go, GoParams) {
        let options = Options { use_millis, overhead: Duration::ZERO, ..Options::default() };
        let (_, params) = GoParams::parse(line).unwrap();
        (params.go(flavour, &options), params)
    }

    #[test]
    fn ucci_times_are_seconds_until_usemillisec() {
        let line = "draw time 300 increment 2 opptime 1 oppincrement 2";
        let clock = |use_millis| read(line, Flavour::Ucci, use_millis).0.black.unwrap();
        assert_eq!(
            (clock(false).time.as_millis(), clock(false).increment.as_millis()),
            (300_000, 2_000)
        );
        assert_eq!(clock(true).time.as_millis(), 300);
    }

    #[test]
    fn wild_values_still_give_a_search() {
        let (go, params) = read("wtime -50 depth 999 movestogo 0 fast", Flavour::Uci, false);
        assert_eq!(go.white, Some(TimeLeft::default()));
        assert_eq!(go.limits.depth, Some(Limits::MAX_DEPTH));
        assert_eq!(params.strays.len(), 1);
    }

    #[test]
    fn only_clocks_pondering_and_infinite_stop_at_the_end_of_input() {
        let bounded = |line| read(line, Flavour::Ucci, false).1.is_bounded();
        assert!(
            ["depth 9", "movetime 50 depth 3", "nodes 1", "perft 2", ""].into_iter().all(bounded)
        );
        assert!(!["time 60", "ponder depth 3", "depth infinite"].into_iter().any(bounded));
    }
}
