//! `boardline.Node`: a place in a record's tree.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};

use super::error::refusal;
use super::game::Game;
use super::games::instance;
use super::record::Record;
use super::values::MoveText;
use crate::api::record::AnyRecord;
use crate::model::{ErrorCode, Mark, NodeId};

/// A position of a record, with the move that led to it.
#[pyclass(frozen, module = "boardline")]
pub struct Node {
    record: Py<Record>,
    id: NodeId,
    /// The record's count of them when this was made.
    deletions: u64,
}

/// Evaluates `$body` on the library's node, if it is still in its record.
macro_rules! with_node {
    ($self:ident, $py:ident, |$node:ident| $body:expr) => {{
        let owner = $self.record.bind($py);
        let id = $self.id_in(owner)?;
        each!(AnyRecord, owner.try_borrow()?.whole()?, record => {
            let $node = record.node(id);
            $body
        })
    }};
}

impl Node {
    pub fn new(record: PyRef<'_, Record>, id: NodeId) -> Self {
        Self { id, deletions: record.deletions, record: record.into() }
    }

    /// Its id, if it is a node of this record.
    pub fn id_in(&self, record: &Bound<'_, Record>) -> PyResult<NodeId> {
        if !record.is(&self.record) {
            return Err(refusal(ErrorCode::NoHistory, "the node is of another record"));
        }
        if record.try_borrow()?.freed.get(&self.id).is_some_and(|&when| when > self.deletions) {
            return Err(refusal(ErrorCode::NoHistory, "the node has been deleted"));
        }
        Ok(self.id)
    }

    fn others(&self, py: Python<'_>, ids: Vec<NodeId>) -> PyResult<Vec<Self>> {
        ids.into_iter().map(|id| Ok(Self::new(self.record.try_borrow(py)?, id))).collect()
    }
}

#[pymethods]
impl Node {
    /// None at the root.
    #[getter(r#move)]
    fn mv<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyString>>> {
        Ok(with_node!(self, py, |node| node.mv().map(|mv| mv.text(py))))
    }

    /// How many moves lead here.
    #[getter]
    fn ply(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(with_node!(self, py, |node| node.ply()))
    }

    /// Empty for none.
    #[getter]
    fn comment<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        Ok(with_node!(self, py, |node| PyString::new(py, node.comment())))
    }

    /// Someone's opinion of the move, such as "!?"; or None.
    #[getter]
    fn mark(&self, py: Python<'_>) -> PyResult<Option<&'static str>> {
        Ok(with_node!(self, py, |node| node.mark().map(Mark::symbol)))
    }

    /// The text on each labelled point of this position, by its (row, col).
    #[getter]
    fn labels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let labels = with_node!(self, py, |node| node.labels());
        labels.into_iter().map(|(cell, text)| ((cell.row, cell.col), text)).into_py_dict(py)
    }

    /// None at the root.
    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Self>> {
        let ids = with_node!(self, py, |node| node.parent().iter().map(|it| it.id()).collect());
        Ok(self.others(py, ids)?.pop())
    }

    /// The moves from here. The first goes on with this line, unless the game ended here.
    #[getter]
    fn children(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        self.others(py, with_node!(self, py, |node| node.children().map(|it| it.id()).collect()))
    }

    /// This node and all below it: a node, everything below that, then its next sibling.
    fn descendants(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        self.others(py, with_node!(self, py, |node| node.descendants().map(|it| it.id()).collect()))
    }

    /// The game as it stands here, which is played out from the start.
    fn game<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Game>> {
        instance(py, with_node!(self, py, |node| node.game().into()))
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> bool {
        let record = self.record.bind(py);
        self.id == other.id
            && record.is(&other.record)
            && self.id_in(record).is_ok() == other.id_in(record).is_ok()
    }

    fn __hash__(&self) -> u32 {
        self.id.number()
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        match (self.ply(py), self.mv(py)) {
            (Ok(ply), Ok(Some(mv))) => format!("<Node {ply}: {mv}>"),
            (Ok(_), _) => "<Node 0>".into(),
            (Err(_), _) => "<Node: deleted>".into(),
        }
    }
}
