//! What `INFO` lines have said: the rule, the clock and the resources.

use std::time::Duration;

use super::display::Display;
use super::error::GomocupError;
use super::info_line::InfoLine;
use crate::games::gomoku::Rule;
use crate::protocol::SetOption;
use crate::search::{Limits, TimeLeft};
use crate::session::Go;

/// Kept back from a turn for the answer to reach the manager: a fixed part, and a share.
const OVERHEAD: Duration = Duration::from_millis(6);
const OVERHEAD_SHARE: u32 = 25;
/// Kept back from the match's time, for the many quick moves that a long game may still need.
const RESERVE: Duration = Duration::from_millis(100);
/// What the process may need beside the hash table, and each thread beside that.
const RESERVED_MIB: i128 = 16;
const THREAD_MIB: i128 = 2;
/// A table larger than a search can fill only costs time, in cache misses and fresh pages.
const QUICK_TURN: Duration = Duration::from_secs(2);
const QUICK_HASH_MIB: i128 = 32;
const SLOW_HASH_MIB: i128 = 256;

#[derive(Debug, Default)]
pub struct Info {
    /// Whether the manager is Yixin-Board.
    pub is_yixin: bool,
    pub shows_search: bool,
    /// Yixin-Board's `show_detail`: 1 for marks on the board, 2 for labels, 3 for both.
    detail: Option<i128>,
    rule: i128,
    turn: Option<Duration>,
    /// Zero is unlimited.
    whole_match: Option<Duration>,
    left: Option<Duration>,
    /// Whether `time_left` has come since the last move.
    is_left_told: bool,
    increment: Duration,
    memory_mib: Option<i128>,
    hash_mib: Option<i128>,
    threads: Option<i128>,
    limits: Limits,
    /// `INFO` has no reply, so a bad value waits for the next request for a move.
    complaint: Option<GomocupError>,
}

impl Info {
    pub fn note(&mut self, line: Result<Option<InfoLine>, GomocupError>) {
        match line {
            Ok(Some(line)) => self.apply(line),
            Err(complaint) if self.complaint.is_none() => self.complaint = Some(complaint),
            _ => {}
        }
    }

    fn apply(&mut self, line: InfoLine) {
        match line {
            InfoLine::Rule(number) => self.rule = number,
            InfoLine::TimeoutTurn(time) => self.turn = Some(time),
            InfoLine::TimeoutMatch(time) => {
                self.whole_match = Some(time);
                self.left = self.left.or(self.whole_match.filter(|time| !time.is_zero()));
            }
            InfoLine::TimeLeft(time) => {
                self.left = Some(time);
                self.is_left_told = true;
            }
            InfoLine::TimeIncrement(time) => self.increment = time,
            InfoLine::ShowDetail(detail) => {
                self.detail = detail;
                self.is_yixin = true;
            }
            InfoLine::MemoryMib(mib) => self.memory_mib = mib,
            InfoLine::HashMib(mib) => self.hash_mib = mib,
            InfoLine::Threads(threads) => self.threads = threads,
            InfoLine::MaxDepth(depth) => self.limits.depth = depth,
            InfoLine::MaxNodes(nodes) => self.limits.nodes = nodes,
            InfoLine::Level(level) => self.limits.level = level,
        }
    }

    pub fn take_complaint(&mut self) -> Result<(), GomocupError> {
        match self.complaint.take() {
            Some(complaint) => Err(complaint),
            None => Ok(()),
        }
    }

    /// Winds the clock up, unless the manager has just set it: Yixin-Board starts each move so.
    pub fn start_game(&mut self) {
        if !self.is_left_told {
            self.left = self.whole_match.filter(|time| !time.is_zero()).or(self.left);
        }
    }

    /// Runs the clock, for a manager that does not send `time_left`.
    pub fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time) + self.increment);
        self.is_left_told = false;
    }

    pub fn rule(&self) -> Result<Rule, GomocupError> {
        let rule = u8::try_from(self.rule).ok().and_then(Rule::from_gomocup);
        rule.ok_or(GomocupError::Rule(self.rule))
    }

    /// What to tell of a search of `lines` best moves.
    pub fn display(&self, lines: usize) -> Display {
        let detail = self.detail.unwrap_or(self.shows_search.into());
        Display {
            logs: self.shows_search || lines > 1,
            marks: matches!(detail, 1 | 3),
            labels: matches!(detail, 2 | 3),
            lines,
        }
    }

    /// The options for a search of `lines` best moves.
    pub fn engine_options(&self, lines: i128) -> [SetOption; 3] {
        let threads = self.threads.unwrap_or(1);
        let is_quick = self.turn.is_none_or(|turn| turn <= QUICK_TURN);
        let wanted = self.hash_mib.unwrap_or(if is_quick { QUICK_HASH_MIB } else { SLOW_HASH_MIB });
        let room =
            self.memory_mib.map_or(wanted, |most| most - RESERVED_MIB - THREAD_MIB * threads);
        let hash = wanted.min(room).max(1);
        // The engine judges the numbers.
        let count = |count: i128| usize::try_from(count.max(0)).unwrap_or(usize::MAX);
        [
            SetOption::Threads(count(threads)),
            SetOption::Hash(count(hash)),
            SetOption::MultiPv(count(lines)),
        ]
    }

    /// One of a turn's `parts` searches, and whether it is left to finish when input ends.
    pub fn go(&self, parts: u32) -> (Go, bool) {
        let turn = self.turn.map(|turn| turn.saturating_sub(OVERHEAD + turn / OVERHEAD_SHARE));
        let movetime = turn.map(|turn| turn / parts);
        let limits = Limits { movetime, is_for_play: true, ..self.limits };
        let clock =
            self.left.filter(|_| self.whole_match != Some(Duration::ZERO)).map(|left| TimeLeft {
                time: left.saturating_sub(RESERVE) / parts,
                increment: self.increment / parts,
                moves_to_go: None,
            });
        let is_bounded = !limits.is_open() || clock.is_none();
        (
            Go { limits, white: clock, black: clock, gui_bans: Some(Vec::new()), ..Go::default() },
            is_bounded,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(lines: &[&str]) -> Info {
        let mut info = Info::default();
        for line in lines {
            info.note(InfoLine::read(line));
        }
        info
    }

    #[test]
    fn the_table_fits_under_max_memory() {
        let info = told(&["timeout_turn 30000", "max_memory 83886080", "THREAD_NUM 2"]);
        assert_eq!(info.engine_options(1)[..2], [SetOption::Threads(2), SetOption::Hash(60)]);
    }

    #[test]
    fn an_unlimited_match_has_no_clock_and_an_overdrawn_one_no_time() {
        assert_eq!(told(&["timeout_match 0", "time_left 0"]).go(1).0.black, None);
        assert_eq!(
            told(&["timeout_match 9000", "time_left -4"]).go(1).0.black,
            Some(TimeLeft::default())
        );
    }

    #[test]
    fn the_time_left_holds_over_a_start_until_the_next_move() {
        let mut info = told(&["timeout_match 900000", "time_left 1100"]);
        let left_after_start = |info: &mut Info| {
            info.start_game();
            info.go(1).0.black.unwrap().time + RESERVE
        };
        assert_eq!(left_after_start(&mut info).as_millis(), 1_100);
        info.spend(Duration::from_millis(50));
        assert_eq!(left_after_start(&mut info).as_millis(), 900_000);
    }

    #[test]
    fn a_bad_value_is_reported_once() {
        let mut info = told(&["timeout_turn soon", "folder C:\\brains"]);
        assert!(info.take_complaint().unwrap_err().to_string().contains("timeout_turn \"soon\""));
        assert_eq!(info.take_complaint(), Ok(()));
    }
}
