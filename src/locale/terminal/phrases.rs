//! The catalogue that the terminal's clients read from.

use crate::locale::words::{Locale, Words};
use crate::model::printable;

/// Each method is one phrase, in this locale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Phrases(pub Locale);

impl Phrases {
    /// A value in words, on one line.
    pub fn of(self, value: &impl Words) -> String {
        printable(&value.words(self.0)).into_owned()
    }
}

/// Declares phrases that only fill in their arguments, each as a method of [`Phrases`].
macro_rules! phrases {
    ($($name:ident($($argument:ident),*) $english:literal $chinese:literal;)+) => {
        impl $crate::locale::terminal::phrases::Phrases {$(
            pub fn $name(self $(, $argument: impl std::fmt::Display)*) -> String {
                $crate::locale::words::say!(self.0, $english, $chinese)
            }
        )+}
    };
}
pub(super) use phrases;
