//! A file whose games are read as they are asked for, and only as far as they are.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::error::{Refusal, refusal};
use crate::api::record::AnyRecord;
use crate::games::{Xiangqi, xiangqi};
use crate::library::Origin;
use crate::model::{Game, GameResult, Reason};
use crate::records::{Collection, ReadOptions, TERMINATION};

pub struct File {
    pub collection: Collection,
    pub options: ReadOptions,
    /// That of the whole file; `None` for bytes.
    pub origin: Option<Origin>,
    /// Whether a game takes long enough to read that other threads should run meanwhile.
    pub has_long_games: bool,
    /// Whether the options leave each game's rules as they are written.
    pub may_skim: bool,
}

/// A plain game's tags and moves, which are all that most readers want. They are checked, and
/// take a fraction of the time of the whole record.
pub struct Skimmed {
    file: Arc<File>,
    index: usize,
    start: Xiangqi,
    pub tags: Py<PyDict>,
    pub moves: Vec<xiangqi::Move>,
    result: Option<GameResult>,
}

impl File {
    pub fn read(&self, py: Python<'_>, index: usize) -> PyResult<AnyRecord> {
        if self.has_long_games {
            return py.detach(|| self.read_at_once(index));
        }
        self.read_at_once(index)
    }

    pub fn origin(&self, index: usize) -> Option<Origin> {
        self.origin.as_ref()?.of_game(&self.collection, index)
    }

    fn read_at_once(&self, index: usize) -> PyResult<AnyRecord> {
        let record = self.collection.read(index, &self.options).map(AnyRecord::of);
        record.map_err(|error| {
            let Refusal { code, message } = Refusal::of(error);
            match self.collection.len() {
                ..=1 => refusal(code, message),
                _ => refusal(code, format!("game {}: {message}", index + 1)),
            }
        })
    }

    /// `None` for a game that has to be read whole.
    pub fn skim(self: &Arc<Self>, py: Python<'_>, index: usize) -> PyResult<Option<Skimmed>> {
        let gist = if self.may_skim { self.collection.skim(index) } else { None };
        // That tag may give an ending, which only the whole record has.
        let Some(gist) = gist.filter(|gist| gist.tag(TERMINATION).is_none()) else {
            return Ok(None);
        };
        Ok(Some(Skimmed {
            file: self.clone(),
            index,
            tags: tag_dictionary(py, gist.tags.iter().copied())?.unbind(),
            start: gist.start.into_owned(),
            moves: gist.main_line,
            result: gist.result,
        }))
    }
}

impl Skimmed {
    /// It keeps the GIL, since its record is borrowed meanwhile.
    pub fn read_whole(&self) -> PyResult<AnyRecord> {
        self.file.read_at_once(self.index)
    }

    /// With its reason, if the board shows one.
    pub fn result(&self) -> Option<(GameResult, Option<Reason>)> {
        let result = self.result?;
        let mut game = self.start.clone();
        for &mv in &self.moves {
            game.play(mv);
        }
        Some((result, game.judge().filter(|it| it.result == result).map(|it| it.reason)))
    }
}

/// Of two tags with one name, it has the first.
pub fn tag_dictionary<'a, 'py>(
    py: Python<'py>,
    tags: impl Iterator<Item = (&'a str, &'a str)>,
) -> PyResult<Bound<'py, PyDict>> {
    let dictionary = PyDict::new(py);
    for (name, value) in tags {
        let name = tag_name(py, name);
        if !dictionary.contains(&name)? {
            dictionary.set_item(name, value)?;
        }
    }
    Ok(dictionary)
}

/// The usual names are shared, which saves a collection both time and memory.
fn tag_name<'py>(py: Python<'py>, name: &str) -> Bound<'py, PyString> {
    macro_rules! shared {
        ($($usual:literal)*) => {
            match name {
                $($usual => pyo3::intern!(py, $usual).clone(),)*
                _ => PyString::new(py, name),
            }
        };
    }
    shared!("Event" "Site" "Date" "Round" "Red" "Black" "White" "Result" "ECCO" "RedTeam" "BlackTeam")
}
