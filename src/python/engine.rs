//! `boardline.Engine`: the protocol, in this process.

use std::sync::mpsc::Sender;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyList;

use super::error::refusal;
use super::interrupt::{self, claim};
use crate::model::ErrorCode;
use crate::protocol::{self, Command, Reply};
use crate::search::Signals;

/// A longer line may be a long list of moves.
const MAX_BRIEF_BYTES: usize = 4096;

/// One engine, with its options and its games. It takes the commands of protocol.md.
#[pyclass(frozen, module = "boardline")]
pub struct Engine {
    engine: Mutex<protocol::Engine>,
    /// The engine's signals, while it runs a command that has not been stopped.
    running: Mutex<Option<Signals>>,
}

/// Whether a command is sure to end at once, and so needs no thread.
fn is_brief(engine: &protocol::Engine, command: &Command) -> bool {
    use Command as C;
    let is_unanswered = || !engine.session().is_ok_and(|any| any.settings().opponent.is_some());
    match command {
        C::Hello | C::IsReady | C::Use(_) | C::Settings(_) | C::Tags | C::Tag { .. } => true,
        C::Legal(_) | C::Board | C::State | C::History | C::Fen | C::Undo(_) | C::Redo(_) => true,
        C::Goto(_) | C::Position { .. } | C::Comment(_) | C::Mark(_) | C::Try(_) => true,
        C::Eval | C::Promote | C::Delete | C::Resign(_) | C::Clocks(_) => true,
        C::Move(_) | C::Bare(_) | C::Place(_) => is_unanswered(),
        C::NewGame(settings) => settings.opponent.is_none(),
        _ => false,
    }
}

/// A reply is defined by its JSON, so Python's own reader makes the dictionary.
fn dictionary<'py>(py: Python<'py>, reply: &Reply) -> PyResult<Bound<'py, PyAny>> {
    static SCAN: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let scan = SCAN.get_or_try_init(py, || {
        let decoder = py.import("json")?.call_method0("JSONDecoder")?;
        decoder.getattr("raw_decode").map(Bound::unbind)
    })?;
    scan.bind(py).call1((reply.to_json(),))?.get_item(0)
}

impl Engine {
    fn running(&self) -> std::sync::MutexGuard<'_, Option<Signals>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new() -> Self {
        Self { engine: Mutex::default(), running: Mutex::default() }
    }

    /// Runs one line and returns its replies, as `--json` has them, without the closing one.
    /// `report` is called with each as it arises, such as a search's `info`.
    #[pyo3(signature = (line, /, *, report = None))]
    fn run<'py>(
        &self,
        py: Python<'py>,
        line: &str,
        report: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let line = line.trim_end_matches(['\r', '\n']);
        if line.contains(['\r', '\n']) {
            let message = "a command is one line: use json.dumps for a text of several";
            return Err(refusal(ErrorCode::Syntax, message));
        }
        let engine = &mut *claim("engine", &self.engine)?;
        let locale = engine.locale();
        // Here the protocol's own advice is the right one.
        let failed = |problem| {
            let error = protocol::Error::new(problem, locale);
            refusal(error.code(), error)
        };
        let replies = PyList::empty(py);
        let Some(command) = protocol::parse(line).map_err(failed)? else { return Ok(replies) };
        let hear = |event| {
            let reply = dictionary(py, &Reply::new(event, locale))?;
            if let Some(report) = report {
                report.call1((&reply,))?;
            }
            replies.append(reply)
        };
        let result = if line.len() <= MAX_BRIEF_BYTES && is_brief(engine, &command) {
            let mut events = Vec::new();
            let result = engine.execute(&command, &mut |event| events.push(event));
            events.into_iter().try_for_each(hear)?;
            result
        } else {
            let signals = engine.signals().clone();
            *self.running() = Some(signals.clone());
            let execute =
                |sender: &Sender<_>| engine.execute(&command, &mut |event| _ = sender.send(event));
            let result = interrupt::run_reporting(py, || _ = self.stop(), execute, hear);
            if self.running().take().is_none() {
                signals.settle_stop();
            }
            result?
        };
        result.map_err(failed)?;
        Ok(replies)
    }

    /// Ends the running command as the protocol's `stop` does, and says whether there was one to
    /// end. It is for another thread, or for a `report`.
    fn stop(&self) -> bool {
        let mut running = self.running();
        running.take().inspect(Signals::raise_stop).is_some()
    }
}
