//! `boardline.Record`. Its native save is also the pickle of a record and of a game, since every
//! later release opens that.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList};

use super::any_game::AnyGame;
use super::error::{raise, warn};
use super::file::{Skimmed, tag_dictionary};
use super::game::{Game, look};
use super::games::instance;
use super::keywords::{self, Keywords};
use super::node::Node;
use super::values::{self, move_list, named};
use crate::api;
use crate::api::record::{self, AnyRecord};
use crate::library::{Archive, FileError, Origin, SaveOptions};
use crate::locale::Language;
use crate::model::{
    Cell, Colour, DisplayOptions, GameKind, GameResult, NodeId, Reason, Side, read_choice,
    read_name,
};
use crate::records::{self, Format, SavedGame};

thread_local! {
    /// It remembers its backups, so that one serves a whole loop of saves into a collection.
    static ARCHIVE: RefCell<Archive> = RefCell::default();
}

/// A game's start, its tags and its tree of moves. `Record(game)` has a game's moves so far.
///
/// As in the protocol, edits are made at a cursor, and one that raises has changed nothing.
#[pyclass(module = "boardline")]
#[derive(Default)]
pub struct Record {
    /// It stands for the record until that is edited.
    skimmed: Option<Box<Skimmed>>,
    /// Empty only while there is `skimmed`. An edit copies it if a `snapshot` is in use.
    record: OnceLock<Arc<AnyRecord>>,
    /// Locked for the whole of a save, which changes it.
    origin: Arc<Mutex<Option<Origin>>>,
    /// How many times `delete` has been called.
    pub deletions: u64,
    /// The value of `deletions` just after each id was last freed. A later node may have that id.
    pub freed: HashMap<NodeId, u64>,
}

impl Record {
    pub fn of(record: AnyRecord) -> Self {
        Self { record: Arc::new(record).into(), ..Self::default() }
    }

    pub fn of_skimmed(skimmed: Skimmed) -> Self {
        Self { skimmed: Some(skimmed.into()), ..Self::default() }
    }

    pub fn tied_to(self, origin: Option<Origin>) -> Self {
        *self.origin.lock().unwrap_or_else(PoisonError::into_inner) = origin;
        self
    }

    pub fn whole(&self) -> PyResult<&AnyRecord> {
        Ok(&**self.shared()?)
    }

    fn shared(&self) -> PyResult<&Arc<AnyRecord>> {
        if let Some(record) = self.record.get() {
            return Ok(record);
        }
        let record = self.skimmed.as_ref().expect("a record is whole or skimmed").read_whole()?;
        Ok(self.record.get_or_init(|| Arc::new(record)))
    }

    /// The record as it now is, for work that releases the GIL or calls Python. Another thread may
    /// then run, and could make no edit if the object were still borrowed.
    fn snapshot(slf: &Bound<'_, Self>) -> PyResult<Arc<AnyRecord>> {
        slf.try_borrow()?.shared().cloned()
    }

    fn edit(&mut self) -> PyResult<&mut AnyRecord> {
        self.whole()?;
        self.skimmed = None;
        Ok(Arc::make_mut(self.record.get_mut().expect("it has just been read")))
    }

    fn ending(&self) -> PyResult<Option<(GameResult, Option<Reason>)>> {
        if let Some(skimmed) = &self.skimmed {
            return Ok(skimmed.result());
        }
        let Some(result) = self.whole()?.result() else { return Ok(None) };
        let outcome = each!(AnyRecord, self.whole()?, record => record.outcome());
        let reason = outcome.filter(|outcome| outcome.result == result).map(|it| it.reason);
        Ok(Some((result, reason)))
    }

    fn kind(&self) -> GameKind {
        let Some(record) = self.record.get() else { return GameKind::Xiangqi };
        match **record {
            AnyRecord::Snake(_) => GameKind::Snake,
            AnyRecord::Gomoku(_) => GameKind::Gomoku,
            AnyRecord::Xiangqi(_) => GameKind::Xiangqi,
        }
    }

    fn bytes(slf: &Bound<'_, Self>, format: Format) -> PyResult<Vec<u8>> {
        let (py, record) = (slf.py(), Self::snapshot(slf)?);
        let written = py.detach(|| records::written(saved(&record), format));
        let (bytes, warnings) = written.map_err(raise)?;
        for warning in warnings {
            warn(py, warning)?;
        }
        Ok(bytes)
    }
}

fn in_english(format: Format) -> Format {
    format.in_edition(Language::English.edition(DisplayOptions::default()))
}

fn saved(record: &AnyRecord) -> SavedGame<'_> {
    each!(AnyRecord, record, record => record.saved())
}

#[pymethods]
impl Record {
    #[new]
    fn new(game: &Game) -> Self {
        Self::of(game.game.record())
    }

    /// "snake", "gomoku" or "xiangqi".
    #[getter]
    fn name(&self) -> &'static str {
        self.kind().name()
    }

    /// A copy of the tags, in their order. Of two with one name, it has the first.
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        match &self.skimmed {
            Some(skimmed) => skimmed.tags.bind(py).copy(),
            None => tag_dictionary(py, each!(AnyRecord, self.whole()?, it => it.own_tags()).iter()),
        }
    }

    /// The main line.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        if let Some(skimmed) = &self.skimmed {
            return move_list(py, &skimmed.moves);
        }
        each!(AnyRecord, self.whole()?, record => {
            let mut moves = Vec::with_capacity(record.cursor().ply());
            moves.extend(record.moves());
            move_list(py, &moves)
        })
    }

    /// How the main line ends; None for a game that goes on. A bare `Result` tag has no reason.
    #[getter]
    fn result<'py>(slf: &Bound<'py, Self>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let kind = slf.try_borrow()?.kind();
        let Some((result, reason)) = slf.try_borrow()?.ending()? else { return Ok(None) };
        values::result(slf.py(), kind, result, reason).map(Some)
    }

    /// How it was read; None if it was not.
    #[getter]
    fn source<'py>(slf: &Bound<'py, Self>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (py, record) = (slf.py(), Self::snapshot(slf)?);
        let Some(source) = record.source() else { return Ok(None) };
        let fields = (
            source.format,
            source.encoding,
            source.is_encoding_guessed,
            source.is_rule_guessed,
            &source.skipped,
            &source.warnings,
        );
        named(py, "Source", fields).map(Some)
    }

    /// The start.
    #[getter]
    fn root(slf: PyRef<'_, Self>) -> Node {
        Node::new(slf, NodeId::ROOT)
    }

    /// The main line's last node. If that has the result, its children are analysis.
    #[getter]
    fn end(slf: PyRef<'_, Self>) -> PyResult<Node> {
        let id = each!(AnyRecord, slf.whole()?, record => record.end().id());
        Ok(Node::new(slf, id))
    }

    /// Where edits are made.
    #[getter]
    fn cursor(slf: PyRef<'_, Self>) -> PyResult<Node> {
        let id = each!(AnyRecord, slf.whole()?, record => record.cursor().id());
        Ok(Node::new(slf, id))
    }

    /// A copy of the game as it stands at the cursor.
    fn game<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Game>> {
        instance(py, each!(AnyRecord, self.whole()?, record => record.game().clone().into()))
    }

    /// Moves the cursor to a node of this record.
    #[pyo3(signature = (node, /))]
    fn go_to(slf: &Bound<'_, Self>, node: &Node) -> PyResult<()> {
        let id = node.id_in(slf)?;
        Ok(each!(AnyRecord, slf.try_borrow_mut()?.edit()?, record => record.go_to(id))?)
    }

    /// Moves the cursor on by a move, and returns its node. A new move is added after any that are
    /// there, so it is a variation unless the line had yet to end.
    #[pyo3(signature = (text, /))]
    fn play(slf: &Bound<'_, Self>, text: &str) -> PyResult<Node> {
        let id = each!(AnyRecord, slf.try_borrow_mut()?.edit()?, record => {
            record.play(api::resolve_recorded_text(record.game(), text)?)?
        });
        Ok(Node::new(slf.try_borrow()?, id))
    }

    /// Makes the line through the cursor the main line.
    fn promote(&mut self) -> PyResult<()> {
        each!(AnyRecord, self.edit()?, record => record.promote());
        Ok(())
    }

    /// Removes the cursor's move and all that follows it. The cursor goes back a move.
    fn delete(&mut self) -> PyResult<()> {
        let ids = each!(AnyRecord, self.edit()?, record => {
            let ids: Vec<_> = record.cursor().descendants().map(|node| node.id()).collect();
            record.delete()?;
            ids
        });
        self.deletions += 1;
        self.freed.extend(ids.into_iter().map(|id| (id, self.deletions)));
        Ok(())
    }

    /// Sets the comment at the cursor. An empty one clears it.
    #[pyo3(signature = (text, /))]
    fn set_comment(&mut self, text: &str) -> PyResult<()> {
        each!(AnyRecord, self.edit()?, record => record.set_comment(text));
        Ok(())
    }

    /// Marks the cursor's move with "!", "?", "!!", "??", "!?" or "?!". None clears the mark.
    #[pyo3(signature = (mark, /))]
    fn set_mark(&mut self, mark: Option<&str>) -> PyResult<()> {
        let mark = mark.map(|text| read_name("mark", text)).transpose().map_err(raise)?;
        Ok(each!(AnyRecord, self.edit()?, record => record.set_mark(mark))?)
    }

    /// Puts one line of text on a (row, col) of the cursor's position. An empty one clears it.
    fn set_label(
        slf: &Bound<'_, Self>,
        cell: (Bound<'_, PyAny>, Bound<'_, PyAny>),
        text: &str,
    ) -> PyResult<()> {
        let row = keywords::number("row", &cell.0, 0, u16::MAX.into())? as u16;
        let col = keywords::number("col", &cell.1, 0, u16::MAX.into())? as u16;
        let cell = Cell { row, col };
        Ok(each!(AnyRecord, slf.try_borrow_mut()?.edit()?, record => record.set_label(cell, text))?)
    }

    /// Sets a tag. An empty value clears it.
    fn set_tag(&mut self, name: &str, value: &str) -> PyResult<()> {
        Ok(each!(AnyRecord, self.edit()?, record => record.set_tag(name, value))?)
    }

    /// Ends the game by the resignation of a colour: by default the one whose player moves next.
    #[pyo3(signature = (colour = None))]
    fn resign(&mut self, colour: Option<&str>) -> PyResult<()> {
        use crate::model::Game as _;
        let kind = self.kind();
        let name = |side| Some((kind.colour(side).map(Colour::name)?, side));
        let colours: Vec<_> = Side::BOTH.into_iter().filter_map(name).collect();
        let side = colour.filter(|_| kind.has_two_sides());
        let side = side.map(|it| read_choice("colour", it, &colours)).transpose().map_err(raise)?;
        each!(AnyRecord, self.edit()?, record => {
            let game = record.game();
            Ok(record.resign(side.unwrap_or(game.side(game.to_act())))?)
        })
    }

    /// Ends the game in an agreed draw.
    fn agree_draw(&mut self) -> PyResult<()> {
        Ok(each!(AnyRecord, self.edit()?, record => record.agree_draw())?)
    }

    /// The record as the bytes of a file, in a format such as "pgn". It warns of what that leaves out.
    #[pyo3(signature = (format = "native"))]
    fn write(slf: &Bound<'_, Self>, format: &str) -> PyResult<Vec<u8>> {
        Self::bytes(slf, in_english(Format::named(format).map_err(raise)?))
    }

    /// Writes a file as the protocol's `save` does: in the format of its extension, with a backup
    /// of what would be lost. In a collection that it was read from or saved to, it replaces only
    /// itself; any other collection needs `append` or `replace`.
    #[pyo3(signature = (path, *, format = None, append = false, replace = false))]
    fn save(
        slf: &Bound<'_, Self>,
        path: PathBuf,
        format: Option<&str>,
        append: bool,
        replace: bool,
    ) -> PyResult<()> {
        let named = format.map(Format::named).transpose().map_err(raise)?;
        let written = named.map_or_else(|| Format::of_file(&path), Ok).map_err(raise)?;
        let format = if written.is_page() { Some(written) } else { named }.map(in_english);
        let options = SaveOptions { format, append, replace };
        let (py, record) = (slf.py(), Self::snapshot(slf)?);
        let origin = slf.try_borrow()?.origin.clone();
        let save = || {
            let mut origin = origin.lock().unwrap_or_else(PoisonError::into_inner);
            let (done, title) = ARCHIVE.with_borrow_mut(|archive| {
                archive.save(saved(&record), &path, options, origin.as_ref())
            })?;
            // Otherwise the game stays tied to the file that it came from.
            if written.is_copy_of_game() {
                *origin = done.origin;
            }
            Ok::<_, FileError>((done.warnings, title))
        };
        let (warnings, title) = py.detach(save).map_err(raise)?;
        if let Some(title) = title {
            // The snapshot would make the edit copy the record.
            drop(record);
            slf.try_borrow_mut()?.set_tag("Title", &title)?;
        }
        for warning in warnings {
            warn(py, warning)?;
        }
        Ok(())
    }

    /// A diagram of the position at the cursor, with a caption. It takes what `Game.svg` takes.
    #[pyo3(signature = (**options))]
    fn svg(slf: &Bound<'_, Self>, options: Option<Keywords>) -> PyResult<String> {
        let bytes = Self::bytes(slf, Format::Svg(Some(look(options)?)))?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    fn _repr_svg_(slf: &Bound<'_, Self>) -> PyResult<String> {
        Self::svg(slf, None)
    }

    fn __copy__(&self) -> PyResult<Self> {
        let origin = self.origin.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Ok(Self::of(self.whole()?.clone()).tied_to(origin))
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.__copy__()
    }

    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<Reduced<'py>> {
        let record = Self::snapshot(slf)?;
        reduce(slf.py(), "unpickle_record", &record)
    }

    fn __repr__(&self) -> PyResult<String> {
        let plies = each!(AnyRecord, self.whole()?, record => record.end().ply());
        Ok(format!("<Record: {}, {plies} moves>", self.name()))
    }
}

/// A function of this module, and its argument.
pub type Reduced<'py> = (Bound<'py, PyAny>, (Bound<'py, PyBytes>,));

pub fn reduce<'py>(py: Python<'py>, function: &str, record: &AnyRecord) -> PyResult<Reduced<'py>> {
    let save = PyBytes::new(py, &record.write(record::Format::Native)?.bytes);
    Ok((py.import("boardline._native")?.getattr(function)?, (save,)))
}

fn of_save(save: &[u8]) -> PyResult<AnyRecord> {
    Ok(record::read(save).next().expect("a file gives a game or an error")?)
}

#[pyfunction]
pub fn unpickle_record(save: &[u8]) -> PyResult<Record> {
    of_save(save).map(Record::of)
}

#[pyfunction]
pub fn unpickle_game<'py>(py: Python<'py>, save: &[u8]) -> PyResult<Bound<'py, Game>> {
    instance(py, each!(AnyRecord, of_save(save)?, record => AnyGame::from(record.game().clone())))
}
