//! Keyword arguments, which are the protocol's `key=value` words and are checked as those are.

use std::time::Duration;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyOverflowError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PyTuple};

use super::error::raise;
use crate::model::{ConfigText, MAX_TIME, NameKind, Pairs, SettingError, SettingValue};
use crate::records::NewGame;
use crate::search::Limits;

pub type Keywords<'a, 'py> = &'a Bound<'py, PyDict>;

/// A keyword that is `None` is left out.
pub fn pairs(keywords: Option<Keywords>) -> PyResult<Pairs> {
    let mut pairs = Vec::new();
    for (key, value) in keywords.into_iter().flatten() {
        let key: String = key.extract()?;
        if !value.is_none() {
            let text = text(&key, &value)?;
            pairs.push((key, text));
        }
    }
    Ok(pairs.into_iter().collect())
}

fn text(key: &str, value: &Bound<'_, PyAny>) -> PyResult<String> {
    if let Ok(switch) = value.cast::<PyBool>() {
        return Ok(SettingValue::Switch(switch.is_true()).to_string());
    }
    if value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>() {
        let parts: PyResult<Vec<String>> =
            value.try_iter()?.map(|part| part?.str()?.extract()).collect();
        return Ok(parts?.join(if key == "size" { "x" } else { "," }));
    }
    value.str()?.extract()
}

/// A whole number in a range. Unlike PyO3's own conversion, it names the argument and the range.
pub fn number(key: &'static str, value: &Bound<'_, PyAny>, min: u64, max: u64) -> PyResult<u64> {
    crate::model::read_number(key, &text(key, value)?, min..=max).map_err(raise)
}

/// The place of one of `count` games, by an index that may count from the end.
pub fn game_index(index: &Bound<'_, PyAny>, count: usize) -> PyResult<usize> {
    let count = count as isize;
    match index.extract::<isize>() {
        Ok(index) if (-count..count).contains(&index) => Ok(index.rem_euclid(count) as usize),
        Err(error) if !error.is_instance_of::<PyOverflowError>(index.py()) => Err(error),
        _ => Err(PyIndexError::new_err(format!("no game {index}: there are {count}"))),
    }
}

/// A game's config, from `pairs` that may also have the `others`. With no `seed` it has a random one.
pub fn config<C: ConfigText>(pairs: &Pairs, others: &[&'static str]) -> Result<C, SettingError> {
    let keys: Vec<_> = C::KEYS.iter().map(|setting| setting.key).chain(others.to_vec()).collect();
    pairs.check_keys(NameKind::Setting, &keys)?;
    let seed = pairs.number("seed", 0..=u64::MAX)?.unwrap_or_else(NewGame::random_seed);
    Ok(C::read(pairs, None)?.seeded(seed))
}

/// As `pairs` takes it.
pub fn value(py: Python<'_>, value: SettingValue) -> PyResult<Bound<'_, PyAny>> {
    match value {
        SettingValue::Number(number) => number.into_bound_py_any(py),
        SettingValue::Switch(is_on) => is_on.into_bound_py_any(py),
        SettingValue::Size(size) => (size.width, size.height).into_bound_py_any(py),
        SettingValue::Cell(cell) => (cell.row, cell.col).into_bound_py_any(py),
        other => other.to_string().into_bound_py_any(py),
    }
}

pub fn limits(keywords: Option<Keywords>) -> PyResult<Limits> {
    read_limits(&pairs(keywords)?).map_err(raise)
}

fn read_limits(pairs: &Pairs) -> Result<Limits, SettingError> {
    let keys = ["depth", "nodes", "movetime", "mate", "level", "time", "increment", "infinite"];
    pairs.check_keys(NameKind::Limit, &keys)?;
    let time = |key| {
        let milliseconds = pairs.number(key, 0..=MAX_TIME.as_millis() as u64)?;
        Ok::<_, SettingError>(milliseconds.map(Duration::from_millis))
    };
    let mut limits = Limits {
        depth: pairs.number("depth", 1..=Limits::MAX_DEPTH)?,
        nodes: pairs.number("nodes", 1..=u64::MAX >> 1)?,
        movetime: time("movetime")?,
        mate: pairs.number("mate", 1..=Limits::MAX_DEPTH / 2)?,
        level: pairs.number("level", 1..=Limits::TOP_LEVEL)?,
        ..Limits::default()
    };
    let increment = time("increment")?.unwrap_or_default();
    if let Some(left) = time("time")? {
        limits = limits.and(Limits::clock(left, increment));
    }
    if pairs.switch("infinite")? == Some(true) {
        limits = limits.and(Limits::infinite());
    }
    Ok(limits)
}
