//! Fitting text to a terminal's columns.

use std::borrow::Cow;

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
    let fits = |letter: &char| {
        used += letter.width().unwrap_or(0);
        used <= columns
    };
    text.chars().take_while(fits).collect()
}

/// `text` with spaces after it, to fill `columns`.
pub fn pad(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(text.width()))
}

/// `text` in lines of `columns` at most.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(columns).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(Cow::into_owned).collect()
}

/// Lines of `columns` at most, filled with `items`, none of which is split.
pub fn fill(items: &[String], gap: &str, columns: usize) -> Vec<String> {
    let word = |item| {
        let mut word = textwrap::core::Word::from(item);
        word.whitespace = gap;
        word
    };
    let words: Vec<_> = items.iter().map(String::as_str).map(word).collect();
    let lines = textwrap::wrap_algorithms::wrap_first_fit(&words, &[columns as f64]);
    let join = |line: &[textwrap::core::Word]| {
        line.iter().map(|word| word.word).collect::<Vec<_>>().join(gap)
    };
    lines.into_iter().map(join).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_character_is_never_cut_in_half() {
        assert_eq!(cut("炮二平五", 5), "炮二");
    }

    #[test]
    fn an_item_with_a_space_stays_on_one_line() {
        let turns = ["1. h2e2 h9g7", "2. h0g2 i9h9", "3. i0h0"].map(String::from);
        assert_eq!(fill(&turns, "  ", 24), ["1. h2e2 h9g7", "2. h0g2 i9h9  3. i0h0"]);
    }
}
