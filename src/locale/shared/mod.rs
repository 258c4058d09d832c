//! The catalogue that every client reads from.

pub mod names;
pub mod sentences;

use crate::locale::words::{Locale, Words};
use crate::model::printable;

/// A key of the page's, its English and its Chinese.
pub type Entry = (&'static str, &'static str, &'static str);

/// Each method is one phrase, in this locale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Phrases(pub Locale);

impl Phrases {
    /// A value in words, on one line.
    pub fn of(self, value: &impl Words) -> String {
        printable(&value.words(self.0)).into_owned()
    }
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// Declares phrases that only fill in their arguments, each as a method of [`Phrases`].
macro_rules! phrases {
    ($($name:ident($($argument:ident),*) $english:literal $chinese:literal;)+) => {
        impl $crate::locale::shared::Phrases {$(
            pub fn $name(self $(, $argument: impl std::fmt::Display)*) -> String {
                $crate::locale::words::say!(self.0, $english, $chinese)
            }
        )+}
    };
}
pub(super) use phrases;
