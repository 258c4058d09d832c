//! The grammar of `INFO key value`.

use std::time::Duration;

use nom::Parser;
use nom::combinator::rest;

use super::error::GomocupError;
use crate::dialect::words::{keyword, word};
use crate::model::{MAX_TIME, Quoted, read_number, token};
use crate::search::Limits;

/// A limit is `None` where the line lifts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InfoLine {
    /// Gomocup's number, which is judged when a move is asked for.
    Rule(i128),
    TimeoutTurn(Duration),
    /// Zero is unlimited.
    TimeoutMatch(Duration),
    TimeLeft(Duration),
    TimeIncrement(Duration),
    ShowDetail(Option<i128>),
    MemoryMib(Option<i128>),
    HashMib(Option<i128>),
    Threads(Option<i128>),
    MaxDepth(Option<i32>),
    MaxNodes(Option<u64>),
    Level(Option<u8>),
}

impl InfoLine {
    pub fn read(text: &str) -> Result<Option<Self>, GomocupError> {
        let mut pair = (word.map(str::to_ascii_lowercase), rest.map(str::trim));
        let Ok((_, (key, text))) = pair.parse(text) else { return Ok(None) };
        let value = Value { key: &key, text };
        Ok(Some(match value.key {
            "rule" => Self::Rule(value.count()?),
            "timeout_turn" => Self::TimeoutTurn(millis(value.count()?)),
            "timeout_match" => Self::TimeoutMatch(millis(value.count()?)),
            "time_left" => Self::TimeLeft(millis(value.integer()?)),
            "time_increment" => Self::TimeIncrement(millis(value.count()?)),
            "show_detail" => Self::ShowDetail(value.integer().ok()),
            "max_memory" => Self::MemoryMib(limit(value.count()?).map(|bytes| bytes >> 20)),
            "hash_size" => Self::HashMib(limit(value.count()?).map(|kib| kib >> 10)),
            "thread_num" => Self::Threads(limit(value.count()?)),
            "max_depth" => {
                let depth = i32::try_from(value.integer()?).ok();
                Self::MaxDepth(depth.filter(|depth| (1..=Limits::MAX_DEPTH).contains(depth)))
            }
            "max_node" => Self::MaxNodes(limit(value.integer()?).map(|nodes| nodes as u64)),
            "level" => {
                let level = read_number("level", text, 1..=Limits::TOP_LEVEL)?;
                Self::Level(if level < Limits::TOP_LEVEL { Some(level) } else { None })
            }
            _ => return Ok(None),
        }))
    }
}

/// Whether the line is Piskvork's "move now".
pub fn is_move_now(line: &str) -> bool {
    let now = Ok(Some(InfoLine::TimeoutTurn(Duration::ZERO)));
    keyword("info")(line).is_ok_and(|(rest, _)| InfoLine::read(rest) == now)
}

struct Value<'a> {
    key: &'a str,
    text: &'a str,
}

impl Value<'_> {
    fn integer(&self) -> Result<i128, GomocupError> {
        token::whole(token::integer, self.text).ok_or_else(|| self.refusal("a whole number"))
    }

    fn count(&self) -> Result<i128, GomocupError> {
        match self.integer()? {
            ..0 => Err(self.refusal("a whole number from 0 up")),
            count => Ok(count),
        }
    }

    fn refusal(&self, expected: &'static str) -> GomocupError {
        GomocupError::Value { key: self.key.into(), found: Quoted::new(self.text), expected }
    }
}

fn millis(count: i128) -> Duration {
    Duration::from_millis(count.clamp(0, MAX_TIME.as_millis() as i128) as u64)
}

fn limit(count: i128) -> Option<i128> {
    if count > 0 { Some(count.min(i64::MAX.into())) } else { None }
}
