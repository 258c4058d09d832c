//! Fitting text to a terminal's columns.

use std::borrow::Cow;

use textwrap::core::Word;
use textwrap::{Options, WordSeparator, WordSplitter};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// `text` with a capital, unless it starts with something like a move.
pub fn capital(text: &str) -> String {
    let mut text = text.to_owned();
    let is_move = text.chars().nth(1).is_some_and(|second| second.is_ascii_digit());
    if !is_move && let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// The start of `text` that fits in `columns`.
pub fn cut(text: &str, columns: usize) -> String {
    let mut used = 0;
    for (at, letter) in text.char_indices() {
        used += letter.width().unwrap_or(0);
        if used > columns {
            return text[..at].into();
        }
    }
    text.into()
}

/// The end of `text` that fits in `columns`.
pub fn tail(text: &str, columns: usize) -> String {
    cut(&text.chars().rev().collect::<String>(), columns).chars().rev().collect()
}

/// `text` in `columns`, with the place where it first differs from its `neighbour` in sight.
pub fn abridge(text: &str, neighbour: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.into();
    }
    let shared = text.chars().zip(neighbour.chars()).take_while(|(own, other)| own == other);
    let (shared, rest) = text.split_at(shared.map(|(own, _)| own.len_utf8()).sum());
    let third = columns / 3;
    if rest.is_empty() || shared.width() <= 2 * third {
        return cut(text, columns.saturating_sub(1)) + "…";
    }
    let start = cut(shared, third) + "…";
    let room = columns.saturating_sub(start.width());
    let lead_in = tail(shared, room.saturating_sub(rest.width()).max(room / 3));
    start + &cut(&(lead_in + rest), room)
}

/// `text` with spaces after it, to fill `columns`.
pub fn pad(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(text.width()))
}

/// `text` with spaces before it, to fill `columns`.
pub fn pad_left(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(text.width())) + text
}

/// `text` in lines of `columns` at most.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options = Options::new(columns)
        .word_separator(WordSeparator::Custom(words))
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(Cow::into_owned).collect()
}

/// A line may break after spaces, and between Chinese characters unless punctuation follows.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let mut words = Vec::new();
    let mut start = 0;
    for (before, (at, after)) in line.chars().zip(line.char_indices().skip(1)) {
        let may_break = match before {
            ' ' => after != ' ',
            _ => before.width() == Some(2) && after.width() == Some(2) && after.is_alphabetic(),
        };
        if may_break {
            words.push(Word::from(&line[start..at]));
            start = at;
        }
    }
    if !line.is_empty() {
        words.push(Word::from(&line[start..]));
    }
    Box::new(words.into_iter())
}

/// How many of `items` go on each line of `columns` at most, if none is split.
pub fn counts_a_line(items: &[String], gap: &str, columns: usize) -> Vec<usize> {
    let mut words = Vec::new();
    for item in items {
        let mut word = Word::from(item.as_str());
        word.whitespace = gap;
        words.push(word);
    }
    let lines = textwrap::wrap_algorithms::wrap_first_fit(&words, &[columns as f64]);
    lines.iter().map(|line| line.len()).collect()
}

/// Lines of `columns` at most, filled with `items`, none of which is split.
pub fn fill(items: &[String], gap: &str, columns: usize) -> Vec<String> {
    let mut rest = items;
    let mut lines = Vec::new();
    for count in counts_a_line(items, gap, columns) {
        lines.push(rest[..count].join(gap));
        rest = &rest[count..];
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_character_is_never_cut_in_half() {
        assert_eq!(cut("炮二平五", 5), "炮二");
    }

    #[test]
    fn an_abridged_text_keeps_what_tells_it_from_its_neighbour() {
        for lead in 0..40 {
            let [own, other] = ["甲", "乙"].map(|it| "全".repeat(lead) + it + &"x".repeat(30));
            let abridged = abridge(&own, &other, 20);
            assert!(abridged.contains('甲') && abridged.width() <= 20, "{abridged}");
        }
    }

    #[test]
    fn chinese_wraps_between_characters_but_not_before_punctuation() {
        assert_eq!(wrap("按 g 复盘，再看看。", 9), ["按 g 复", "盘，再看", "看。"]);
    }

    #[test]
    fn an_item_with_a_space_stays_on_one_line() {
        let turns = ["1. h2e2 h9g7", "2. h0g2 i9h9", "3. i0h0"].map(String::from);
        assert_eq!(fill(&turns, "  ", 24), ["1. h2e2 h9g7", "2. h0g2 i9h9  3. i0h0"]);
    }
}
