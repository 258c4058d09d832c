//! Reading replies and putting them into words, for the prompt and the full-screen client.

use unicode_width::UnicodeWidthChar;

use crate::engine::Engine;
use crate::game::{Outcome, Value};
use crate::protocol::Reply;

pub fn wants_colour() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|flag| flag.is_empty())
}

/// A thread with as much stack for searching as a main thread has.
pub fn engine_thread() -> std::thread::Builder {
    std::thread::Builder::new().name("engine".into()).stack_size(8 << 20)
}

/// The first reply to `line`, if it succeeds.
pub fn ask(engine: &mut Engine, line: &str) -> Option<Reply> {
    engine.run(line).ok()?.into_iter().next()
}

/// The value under `key`; empty if there is none.
pub fn text(reply: &Reply, key: &str) -> String {
    reply.get(key).unwrap_or_default()
}

/// The number under `key`; 0 if there is none.
pub fn number(reply: &Reply, key: &str) -> u64 {
    reply.get(key).and_then(|text| text.parse().ok()).unwrap_or(0)
}

/// The items of the list under `key`.
pub fn list(reply: &Reply, key: &str) -> Vec<String> {
    match reply.facts.get(key) {
        Some(Value::List(items)) => items.iter().map(Value::to_string).collect(),
        _ => Vec::new(),
    }
}

/// The moves of a `legal` or `history` line, in the chosen notation.
pub fn written_moves(reply: &Reply) -> Vec<String> {
    list(reply, if reply.facts.get("text").is_some() { "text" } else { "moves" })
}

/// The `key=value` words of a `game` line.
pub fn settings(game: &Reply) -> Vec<String> {
    game.to_string().split(' ').skip(2).map(String::from).collect()
}

pub fn capital(word: &str) -> String {
    let mut word = word.to_owned();
    word.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    word
}

/// `1 step`, `12,345 steps`.
pub fn count(amount: u64, noun: &str) -> String {
    let digits = amount.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{} {noun}{}", groups.join(","), if amount == 1 { "" } else { "s" })
}

/// The start of `text` that fits in `columns`.
pub fn cut(text: &str, columns: usize) -> String {
    let mut used = 0;
    let fits = |letter: &char| {
        used += letter.width().unwrap_or(0);
        used <= columns
    };
    text.chars().take_while(fits).collect()
}

/// A `result` line's sentence.
pub fn result(reply: &Reply) -> String {
    Outcome::sentence_of(&text(reply, "outcome"), &text(reply, "reason"))
}

/// An `info` line's score: `+0.31`, `wins in 3` or `loses in 2`.
pub fn score(info: &Reply) -> String {
    match info.facts.get("score") {
        Some(Value::Measure("mate", moves @ 1..)) => format!("wins in {moves}"),
        Some(Value::Measure("mate", moves)) => format!("loses in {}", moves.unsigned_abs()),
        Some(&Value::Measure(_, hundredths)) => format!("{:+.2}", f64::from(hundredths) / 100.0),
        _ => String::new(),
    }
}

/// What a reply to `load` or `save`, other than `game` and `result`, has to tell.
pub fn record_note(reply: &Reply) -> Option<String> {
    match reply.keyword() {
        "warning" => Some(format!("{}.", capital(&text(reply, "message")))),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_grouped_and_agree_with_their_noun() {
        assert_eq!(count(1, "step"), "1 step");
        assert_eq!(count(0, "step"), "0 steps");
        assert_eq!(count(1_234_567, "node"), "1,234,567 nodes");
    }

    #[test]
    fn a_wide_character_is_never_cut_in_half() {
        assert_eq!(cut("炮二平五", 5), "炮二");
    }
}
