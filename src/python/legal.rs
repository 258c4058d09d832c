//! The legal moves as a Python list, which a playout asks for before every move.

use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList};

use super::values::{MoveText, move_list};
use crate::games::Encoded;

/// More than any game has.
const MAX_ACTIONS: usize = 4096;

/// How a list has its moves.
#[derive(Clone, Copy)]
pub enum Form {
    Actions,
    Texts,
}

/// Where a move only spends its own action, the lists are kept, and lose one item at each move.
/// Python copies a list several times as fast as its stable interface lets us fill one.
#[derive(Default)]
pub struct LegalLists([Option<Kept>; 2]);

struct Kept {
    /// Rising.
    actions: Vec<u16>,
    list: Py<PyList>,
}

impl LegalLists {
    /// A list for the caller to keep.
    #[inline]
    pub fn list<'py, G: Encoded<Move: MoveText>>(
        &mut self,
        py: Python<'py>,
        game: &G,
        form: Form,
    ) -> PyResult<Bound<'py, PyList>> {
        let kept = &mut self.0[form as usize];
        if let Some(Kept { actions, list }) = kept {
            return Ok(list.bind(py).get_slice(0, actions.len()));
        }
        if game.ruling().is_some() {
            return Ok(PyList::empty(py));
        }
        let is_kept = game.spends_actions();
        let mut actions = Vec::new();
        if is_kept || matches!(form, Form::Actions) {
            actions.reserve(256);
            game.visit_actions(|action| actions.push(action as u16));
        }
        let list = match form {
            Form::Actions => action_list(py, &actions)?,
            Form::Texts => move_list(py, &game.legal_moves())?,
        };
        if is_kept {
            *kept = Some(Kept { list: list.get_slice(0, actions.len()).unbind(), actions });
        }
        Ok(list)
    }

    /// Follows the game through the move that it has just played.
    #[inline]
    pub fn follow<G: Encoded>(&mut self, py: Python<'_>, game: &G, mv: G::Move) -> PyResult<()> {
        for kept in &mut self.0 {
            let Some(Kept { actions, list }) = kept else { continue };
            let action = game.encode(mv).filter(|_| game.judge().is_none());
            match action.and_then(|action| actions.binary_search(&(action as u16)).ok()) {
                Some(place) => {
                    actions.remove(place);
                    list.bind(py).del_slice(place, place + 1)?;
                }
                None => *kept = None,
            }
        }
        Ok(())
    }
}

/// Python itself shares only the numbers up to 256.
#[inline]
fn action_list<'py>(py: Python<'py>, actions: &[u16]) -> PyResult<Bound<'py, PyList>> {
    // A `PyOnceLock` would release the GIL, while the game is borrowed.
    static NUMBERS: OnceLock<Vec<Py<PyInt>>> = OnceLock::new();
    let all = || (0..MAX_ACTIONS).map(|number| PyInt::new(py, number).unbind()).collect();
    let numbers = NUMBERS.get_or_init(all);
    PyList::new(py, actions.iter().map(|&action| &numbers[usize::from(action)]))
}
