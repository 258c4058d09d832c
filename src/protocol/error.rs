//! A failed command, as a program that embeds the engine sees it.

use std::fmt;

use crate::locale::{Locale, Words};
use crate::model::{ErrorCode, printable};
use crate::session::Problem;

/// Why a command failed. It displays as the message, on one line.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub struct Error {
    problem: Box<Problem>,
    locale: Locale,
}

impl Error {
    pub(crate) fn new(problem: Problem, locale: Locale) -> Self {
        Self { problem: problem.into(), locale }
    }

    #[cfg(feature = "python")]
    pub(crate) fn into_problem(self) -> Problem {
        *self.problem
    }

    /// The kind of failure.
    pub fn code(&self) -> ErrorCode {
        self.problem.code()
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Error")
            .field("code", &self.code())
            .field("message", &self.to_string())
            .finish()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.problem.words(self.locale)))
    }
}
