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

/// `text` with a capital, unless it starts with something like a move.
pub fn capital(text: &str) -> String {
    let mut text = text.to_owned();
    if !text.chars().nth(1).is_some_and(|second| second.is_ascii_digit()) {
        text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    }
    text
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

/// What a `record` line, which follows the opening of a record, has to tell.
pub fn record(reply: &Reply) -> String {
    let which = match number(reply, "games") {
        0 | 1 => "a game".to_owned(),
        games => format!("game {} of {games}", text(reply, "game")),
    };
    let mut sentence = format!("Opened {which}, with {}.", count(number(reply, "moves"), "move"));
    if let skipped @ [_, ..] = &list(reply, "skipped")[..] {
        sentence += &format!(" Left out: {}.", skipped.join(", "));
    }
    sentence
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
