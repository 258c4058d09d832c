//! What an engine says of its search, in `info` or `MESSAGE` lines.
//!
//! Gomocup sets no form for these, so the words that well-known brains use are all read.

use std::time::Duration;

use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{digit0, one_of};
use nom::combinator::{opt, value};
use nom::number::complete::double;
use nom::{IResult, Parser};

use crate::model::token;

/// Beyond any threshold of adjudication.
const MATE: i32 = 1_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EngineInfo {
    /// For the engine itself.
    pub score: Option<i32>,
    nodes: Option<f64>,
    nodes_a_second: Option<f64>,
    millis: Option<f64>,
}

impl EngineInfo {
    /// Takes a line in. Later lines outrank earlier ones.
    pub fn note(&mut self, line: &str) {
        let words = line.split([' ', '\t', '=', '|', ':', ',']).filter(|word| !word.is_empty());
        let words: Vec<&str> = words.take_while(|word| !["pv", "string"].contains(word)).collect();
        let mut said = Self::default();
        for pair in words.windows(2) {
            let number = token::whole(amount, pair[1]);
            match pair[0].to_ascii_lowercase().as_str() {
                "multipv" if number != Some(1.0) => return,
                "score" | "cp" | "eval" | "ev" | "val" => {
                    said.score = number.map(|score| score as i32).or(token::whole(mate, pair[1]));
                }
                "mate" => said.score = number.map(|moves| if moves > 0.0 { MATE } else { -MATE }),
                "nodes" | "node" | "nd" => said.nodes = number,
                "nps" => said.nodes_a_second = number,
                "time" | "tm" => said.millis = number,
                _ => {}
            }
        }
        let score = said.score.or(self.score);
        if said.nodes.or(said.nodes_a_second).is_some() {
            *self = said;
        }
        self.score = score;
    }

    /// The nodes searched and the seconds that they took, for a move that came after `spent`.
    pub fn work(&self, spent: Duration) -> Option<(u64, f64)> {
        let rate = self.nodes_a_second.filter(|&rate| rate > 0.0);
        let nodes = self.nodes.or(rate.map(|rate| rate * spent.as_secs_f64()))?;
        let reported = self.millis.filter(|&millis| millis > 0.0).map(|millis| millis / 1000.0);
        let seconds = rate.map(|rate| nodes / rate).or(reported).unwrap_or(spent.as_secs_f64());
        if nodes > 0.0 && seconds.is_finite() { Some((nodes as u64, seconds)) } else { None }
    }
}

/// `54`, `54K` or `131ms`.
fn amount(input: &str) -> IResult<&str, f64> {
    let unit = |name, size| value(size, tag_no_case(name));
    let units = alt((unit("ms", 1.0), unit("s", 1e3), unit("k", 1e3), unit("m", 1e6)));
    (double, opt(units)).map(|(number, unit)| number * unit.unwrap_or(1.0)).parse(input)
}

/// `+M5` or `-M4`.
fn mate(input: &str) -> IResult<&str, i32> {
    (opt(one_of("+-")), one_of("mM"), digit0)
        .map(|(sign, ..)| if sign == Some('-') { -MATE } else { MATE })
        .parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(lines: &[&str]) -> (Option<i32>, Option<(u64, f64)>) {
        let mut info = EngineInfo::default();
        for line in lines {
            info.note(line);
        }
        (info.score, info.work(Duration::from_secs(2)))
    }

    #[test]
    fn uci_and_ucci_lines_are_read() {
        let uci = "info depth 6 multipv 1 score cp -25 nodes 500 nps 1000 time 499 pv h2e2";
        let ignored = ["info multipv 2 score cp -90 nodes 9", "info string score 7 nodes 7"];
        assert_eq!(after(&[uci, ignored[0], ignored[1]]), (Some(-25), Some((500, 0.5))));
        assert_eq!(after(&[uci, "info score mate -3"]).0, Some(-MATE));
        let ucci = ["info time 250 nodes 14669", "info depth 4 score 4 pv c3c4"];
        assert_eq!(after(&ucci), (Some(4), Some((14669, 0.25))));
    }

    #[test]
    fn brains_messages_are_read() {
        let piped = "MESSAGE Speed 416K | Depth 14-24 | Eval +M7 | Node 54K | Time 125ms";
        assert_eq!(after(&[piped]), (Some(MATE), Some((54_000, 0.125))));
        let keyed = ["MESSAGE depth=8 NPS=536k", "MESSAGE best: [8,7] val=-1031"];
        assert_eq!(after(&keyed), (Some(-1031), Some((1_072_000, 2.0))));
        assert_eq!(after(&["MESSAGE hello"]), (None, None));
    }
}
