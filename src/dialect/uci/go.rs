//! The arguments of `go` in UCI and UCCI.
//!
//! A GUI waits for a move whatever it sent, so a value out of range is brought into range, and a
//! word that makes no sense is reported and passed over.

use std::time::Duration;

use super::error::UciError;
use super::flavour::Flavour;
use super::options::Options;
use crate::games::AnyMove;
use crate::model::words::Word;
use crate::model::{MOST_TIME, Quoted, token};
use crate::search::{Limits, TimeLeft};
use crate::session::Go;

#[derive(Debug, Default)]
pub struct GoParams {
    go: Go,
    pub ponder: bool,
    pub perft: Option<u32>,
    /// `searchmoves`; empty for all.
    pub only: Vec<Word>,
}

/// The words that take a number. The opponent's clock is read, and not used.
const NUMBERED: &[&str] = &[
    "depth",
    "nodes",
    "movetime",
    "mate",
    "perft",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "time",
    "increment",
    "opptime",
    "oppincrement",
    "oppmovestogo",
];

impl GoParams {
    pub fn read(words: &[Word], flavour: Flavour, options: &Options) -> (Self, Vec<UciError>) {
        let mut params = Self::default();
        let mut numbers = Vec::new();
        let mut complaints = Vec::new();
        let mut words = words.iter().map(|word| word.to_ascii_lowercase()).peekable();
        while let Some(word) = words.next() {
            let number = words.peek().and_then(|next| token::whole(token::integer, next));
            match (word.as_str(), number) {
                ("ponder", _) => params.ponder = true,
                ("infinite", _) => params.go.infinite = true,
                // An offer of a draw is declined by playing on.
                ("draw", _) => {}
                ("depth", None) if words.peek().is_some_and(|next| next == "infinite") => {}
                ("searchmoves", _) => {
                    let is_move = |word: &Word| word.contains(|c: char| c.is_ascii_digit());
                    params.only.extend(std::iter::from_fn(|| words.next_if(is_move)));
                }
                (name, Some(number)) if NUMBERED.contains(&name) => {
                    numbers.push((word, number));
                    words.next();
                }
                _ => complaints.push(UciError::Limit(Quoted::new(&word))),
            }
        }
        params.apply(&numbers, flavour, options);
        (params, complaints)
    }

    fn apply(&mut self, numbers: &[(Word, i128)], flavour: Flavour, options: &Options) {
        let number =
            |key: &str| numbers.iter().rfind(|(name, _)| name == key).map(|&(_, number)| number);
        let within =
            |key, least: i32, most: i32| Some(number(key)?.clamp(least.into(), most.into()) as i32);
        let time = |key, unit: i128| {
            let millis = number(key)?.saturating_mul(unit).clamp(0, MOST_TIME.as_millis() as i128);
            Some(Duration::from_millis(millis as u64))
        };
        let moves_to_go =
            within("movestogo", 0, i32::MAX).map(|moves| moves as u32).filter(|&moves| moves > 0);
        let clock = |left, increment, unit| {
            let increment = time(increment, unit).unwrap_or_default();
            Some(TimeLeft {
                time: time(left, unit)?.saturating_sub(options.overhead),
                increment,
                moves_to_go,
            })
        };
        let in_seconds = flavour == Flavour::Ucci && !options.use_millis;
        let own = clock("time", "increment", if in_seconds { 1_000 } else { 1 });
        self.go.white = own.or_else(|| clock("wtime", "winc", 1));
        self.go.black = own.or_else(|| clock("btime", "binc", 1));
        self.go.limits = Limits {
            depth: within("depth", 1, Limits::MAX_DEPTH),
            nodes: number("nodes").map(|nodes| nodes.clamp(1, i64::MAX.into()) as u64),
            movetime: time("movetime", 1).map(|time| time - options.overhead.min(time / 4)),
            mate: within("mate", 1, Limits::MAX_DEPTH / 2),
            level: options.level.filter(|_| !self.go.infinite),
            ..Limits::default()
        };
        self.perft = within("perft", 0, Go::MOST_PERFT_DEPTH as i32).map(|depth| depth as u32);
    }

    /// Whether the search is left to finish when input ends.
    pub fn is_bounded(&self) -> bool {
        let Go { limits, white, black, infinite, .. } = &self.go;
        let has_bound = Limits { level: None, ..*limits } != Limits::default();
        !self.ponder && !infinite && (has_bound || white.or(*black).is_none())
    }

    pub fn into_go(self, bans: Vec<AnyMove>) -> Box<Go> {
        Box::new(Go { gui_bans: Some(bans), ..self.go })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialect::words::split_words;

    fn read(line: &str, flavour: Flavour, use_millis: bool) -> (GoParams, Vec<UciError>) {
        let options = Options { use_millis, overhead: Duration::ZERO, ..Options::default() };
        GoParams::read(&split_words(line), flavour, &options)
    }

    #[test]
    fn ucci_times_are_seconds_until_usemillisec() {
        let line = "draw time 300 increment 2 opptime 1 oppincrement 2";
        let clock = |use_millis| read(line, Flavour::Ucci, use_millis).0.go.black.unwrap();
        assert_eq!(
            (clock(false).time.as_millis(), clock(false).increment.as_millis()),
            (300_000, 2_000)
        );
        assert_eq!(clock(true).time.as_millis(), 300);
    }

    #[test]
    fn wild_values_still_give_a_search() {
        let (params, complaints) =
            read("wtime -50 depth 999 movestogo 0 fast", Flavour::Uci, false);
        assert_eq!(params.go.white, Some(TimeLeft::default()));
        assert_eq!(params.go.limits.depth, Some(Limits::MAX_DEPTH));
        assert_eq!(complaints.len(), 1);
    }

    #[test]
    fn only_clocks_pondering_and_infinite_stop_at_the_end_of_input() {
        let bounded = |line| read(line, Flavour::Ucci, false).0.is_bounded();
        assert!(
            ["depth 9", "movetime 50 depth 3", "nodes 1", "perft 2", ""].into_iter().all(bounded)
        );
        assert!(!["time 60", "ponder depth 3", "depth infinite"].into_iter().any(bounded));
    }
}
