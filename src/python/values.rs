//! Plain values for Python: moves as strings, and the named tuples of `boardline/_values.py`.

use std::sync::OnceLock;

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString};

use crate::games::{gomoku, snake, xiangqi};
use crate::model::{Colour, GameKind, GameResult, Reason};

/// A move's string is made once, and then shared by every list that has it.
pub trait MoveText: Copy + ToString {
    /// Its place among `MAX_TEXTS`, which no other move of any game has. A rare move needs none.
    fn place(self) -> Option<usize>;

    #[inline]
    fn text(self, py: Python<'_>) -> Bound<'_, PyString> {
        // A `PyOnceLock` would release the GIL, while a game or a record is borrowed.
        static TEXTS: [OnceLock<Py<PyString>>; MAX_TEXTS] = [const { OnceLock::new() }; _];
        let new = || PyString::new(py, &self.to_string());
        match self.place() {
            Some(place) => TEXTS[place].get_or_init(|| new().unbind()).bind(py).clone(),
            None => new(),
        }
    }
}

const XIANGQI_TEXTS: usize = snake::Direction::ALL.len();
const GOMOKU_TEXTS: usize = XIANGQI_TEXTS + xiangqi::Square::COUNT.pow(2);
const MAX_TEXTS: usize = GOMOKU_TEXTS + gomoku::rules::point::LONGEST_SIDE.pow(2);

impl MoveText for snake::Direction {
    fn place(self) -> Option<usize> {
        Some(self as usize)
    }
}

impl MoveText for xiangqi::Move {
    fn place(self) -> Option<usize> {
        Some(XIANGQI_TEXTS + self.from().index() * xiangqi::Square::COUNT + self.to().index())
    }
}

impl MoveText for gomoku::Move {
    fn place(self) -> Option<usize> {
        let Self::Stone(point) = self else { return None };
        Some(GOMOKU_TEXTS + point.row() * gomoku::rules::point::LONGEST_SIDE + point.col())
    }
}

pub fn move_list<'py>(py: Python<'py>, moves: &[impl MoveText]) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, moves.iter().map(|mv| mv.text(py)))
}

/// The named tuple of the class with this name.
pub fn named<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    static VALUES: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let values =
        VALUES.get_or_try_init(py, || py.import("boardline._values").map(Bound::unbind))?;
    values.bind(py).call_method1(class, fields)
}

pub fn result(
    py: Python<'_>,
    kind: GameKind,
    result: GameResult,
    reason: Option<Reason>,
) -> PyResult<Bound<'_, PyAny>> {
    let winner = if let GameResult::Win(side) = result { kind.colour(side) } else { None };
    named(py, "Result", (result.name(kind), reason.map(Reason::name), winner.map(Colour::name)))
}
