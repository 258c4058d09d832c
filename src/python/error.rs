//! Refusals, as Python's exceptions and warnings.

use std::ffi::CString;
use std::fmt::Display;

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use crate::locale::{Locale, Words, reason};
use crate::model::{ErrorCode, printable};
use crate::protocol;
use crate::records::EditError;
use crate::session::Problem;

pyo3::import_exception!(boardline, Error);

/// A `boardline.Error` that has yet to be raised.
pub struct Refusal {
    pub code: ErrorCode,
    pub message: String,
}

impl Refusal {
    #[cold]
    pub fn of(problem: impl Into<Problem>) -> Self {
        let (problem, locale) = (problem.into(), Locale::default());
        let message = match problem {
            // Their messages advise commands, and their reasons say all the rest.
            Problem::Edit(EditError::Over(..) | EditError::SideGiven(_)) => {
                reason(&problem, locale)
            }
            _ => in_keywords(&problem.words(locale)),
        };
        Self { code: problem.code(), message }
    }
}

/// A message on one line, with the switches that it advises as Python writes them.
fn in_keywords(message: &str) -> String {
    let mut message = printable(message).to_string();
    for switch in ["append", "replace", "salvage", "wrap"] {
        message = message.replace(&format!(" {switch}=on"), &format!(" {switch}=True"));
    }
    message
}

impl From<Refusal> for PyErr {
    fn from(Refusal { code, message }: Refusal) -> Self {
        Error::new_err((code.name(), message))
    }
}

impl From<protocol::Error> for PyErr {
    fn from(error: protocol::Error) -> Self {
        raise(error.into_problem())
    }
}

pub fn refusal(code: ErrorCode, message: impl Display) -> PyErr {
    Refusal { code, message: message.to_string() }.into()
}

pub fn raise(problem: impl Into<Problem>) -> PyErr {
    Refusal::of(problem).into()
}

pub fn warn(py: Python<'_>, message: impl Display) -> PyResult<()> {
    let message = CString::new(in_keywords(&message.to_string()))?;
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 1)
}
