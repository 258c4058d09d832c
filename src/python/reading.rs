//! `boardline.read`.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyList, PySlice};

use super::error::{raise, refusal, warn};
use super::file::File;
use super::interrupt;
use super::keywords::{self, Keywords};
use super::record::Record;
use crate::library::{FileError, Origin, read_file};
use crate::model::{ErrorCode, Pairs};
use crate::records::{Collection, ReadOptions};

/// More than this takes over a few milliseconds to read.
const MAX_BRIEF_BYTES: usize = 1 << 18;

/// The outer error is Ctrl-C, and the inner one the game's damage.
fn record(py: Python<'_>, file: &Arc<File>, index: usize) -> PyResult<PyResult<Record>> {
    // `list(records)` runs no Python, which would otherwise see to this.
    py.check_signals()?;
    let record = match file.skim(py, index)? {
        Some(skimmed) => Ok(Record::of_skimmed(skimmed)),
        None => file.read(py, index).map(Record::of),
    };
    Ok(record.map(|record| record.tied_to(file.origin(index))))
}

/// The games of a file, from its path or its bytes, in any format that `load` takes.
///
/// The keywords are those of `load`, such as `encoding`, `rule` and `salvage`. A damaged game
/// raises when it is reached; with `skip_damaged`, a loop warns of it and goes on.
#[pyfunction]
#[pyo3(signature = (source, /, *, skip_damaged = false, **options))]
pub fn read(
    source: &Bound<'_, PyAny>,
    skip_damaged: bool,
    options: Option<Keywords>,
) -> PyResult<Records> {
    let py = source.py();
    let pairs = keywords::pairs(options)?;
    if pairs.text("game").is_some() {
        let message = "read gives every game: take one by its index, from 0";
        return Err(refusal(ErrorCode::BadOption, message));
    }
    let may_skim = pairs.without("encoding").without("salvage") == Pairs::default();
    let options = ReadOptions::read(pairs).map_err(raise)?;
    let mut origin = None;
    let bytes = if source.is_instance_of::<PyBytes>() || source.is_instance_of::<PyByteArray>() {
        source.extract::<std::borrow::Cow<[u8]>>()?.into_owned()
    } else {
        let path: PathBuf = source.extract()?;
        let bytes = py.detach(|| read_file(&path)).map_err(raise)?;
        origin = py.detach(|| Origin::of_file(&path, &bytes, options.encoding));
        bytes
    };
    let (length, encoding) = (bytes.len(), options.encoding);
    let split = move || Collection::of_bytes(&bytes, encoding).map_err(FileError::from);
    let collection =
        if length > MAX_BRIEF_BYTES { interrupt::run_or_abandon(py, split)? } else { split() };
    let collection = collection.map_err(raise)?;
    let has_long_games = length > MAX_BRIEF_BYTES * collection.len();
    let file = File { collection, options, origin, has_long_games, may_skim };
    if file.collection.len() == 0 {
        // The reader says what is lacking.
        file.read(py, 0)?;
    }
    Ok(Records { file: file.into(), skips_damaged: skip_damaged })
}

/// The games of a file, as a sequence. Each is read when it is asked for.
#[pyclass(frozen, sequence, module = "boardline")]
pub struct Records {
    file: Arc<File>,
    skips_damaged: bool,
}

#[pymethods]
impl Records {
    fn __len__(&self) -> usize {
        self.file.collection.len()
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, count) = (index.py(), self.__len__() as isize);
        if let Ok(slice) = index.cast::<PySlice>() {
            let slice = slice.indices(count)?;
            let records = PyList::empty(py);
            for taken in 0..slice.slicelength as isize {
                records.append(record(
                    py,
                    &self.file,
                    (slice.start + taken * slice.step) as usize,
                )??)?;
            }
            return Ok(records.into_any());
        }
        let index = keywords::game_index(index, self.__len__())?;
        Ok(Bound::new(py, record(py, &self.file, index)??)?.into_any())
    }

    fn __iter__(&self) -> RecordIterator {
        RecordIterator {
            file: self.file.clone(),
            skips_damaged: self.skips_damaged,
            next: AtomicUsize::new(0),
        }
    }

    fn __repr__(&self) -> String {
        format!("<Records: {}>", self.__len__())
    }
}

/// Threads may share it: it is never borrowed for a change, as a read lets others run.
#[pyclass(frozen, module = "boardline")]
struct RecordIterator {
    file: Arc<File>,
    skips_damaged: bool,
    next: AtomicUsize,
}

#[pymethods]
impl RecordIterator {
    fn __iter__(slf: PyRef<'_, Self>) -> PyRef<'_, Self> {
        slf
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Record>> {
        loop {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            if index >= self.file.collection.len() {
                return Ok(None);
            }
            match record(py, &self.file, index)? {
                Err(damage) if self.skips_damaged => warn(py, damage.value(py))?,
                record => return record.map(Some),
            }
        }
    }
}
