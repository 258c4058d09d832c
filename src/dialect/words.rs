//! The words of another protocol's line.

use crate::model::words::{self, Word};

/// In lower case; empty if there is none.
pub fn first_word(line: &str) -> Word {
    words::word(line).map(|(_, word)| word.to_ascii_lowercase()).unwrap_or_default()
}

pub fn split_words(line: &str) -> Vec<Word> {
    line.split(words::is_space).filter(|word| !word.is_empty()).map(Into::into).collect()
}
