//! Why the full-screen client could not start, or had to end.

use std::{fmt, io};

use crate::locale::{Locale, Phrases, Words};
use crate::session::Problem;

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    NoTerminal,
    NoPilot,
    Engine(#[from] Problem),
    Io(#[from] io::Error),
    /// With its cause.
    GameLost(String),
    Ended,
}

impl Words for PlayError {
    fn words(&self, locale: Locale) -> String {
        let words = Phrases(locale);
        match self {
            Self::NoTerminal => words.needs_terminal(),
            Self::NoPilot => words.auto_is_for_snake(),
            Self::Engine(problem) => words.of(problem),
            Self::Io(error) => words.terminal_failed(error),
            Self::GameLost(cause) => words.game_lost(cause),
            Self::Ended => words.ended_by_signal(),
        }
    }
}

impl fmt::Display for PlayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words(Locale::default()))
    }
}
