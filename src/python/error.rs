//! Refusals, as Python's exceptions and warnings.

use std::ffi::CString;
use std::fmt::Display;

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;

use crate::model::{ErrorCode, printable};
use crate::protocol;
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
        let error = protocol::Error::new(problem.into(), Default::default());
        Self { code: error.code(), message: error.to_string() }
    }
}

impl From<Refusal> for PyErr {
    fn from(Refusal { code, message }: Refusal) -> Self {
        Error::new_err((code.name(), message))
    }
}

impl From<protocol::Error> for PyErr {
    fn from(error: protocol::Error) -> Self {
        refusal(error.code(), &error)
    }
}

pub fn refusal(code: ErrorCode, message: impl Display) -> PyErr {
    Refusal { code, message: message.to_string() }.into()
}

pub fn raise(problem: impl Into<Problem>) -> PyErr {
    Refusal::of(problem).into()
}

pub fn warn(py: Python<'_>, message: impl Display) -> PyResult<()> {
    let message = CString::new(printable(&message.to_string()).as_bytes())?;
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 1)
}
