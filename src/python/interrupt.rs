//! Long work, during which other threads run and Ctrl-C is heard.
//!
//! Python handles signals only on its main thread, so the caller waits there and the work has a
//! thread of its own. No pool is kept, as a forked process would have none of its threads.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::search::STACK_BYTES;

/// How long a signal may go unseen.
const POLL: Duration = Duration::from_millis(20);

/// So many messages are heard in one hold of the GIL, which a busy thread keeps for 5 ms each time.
const MAX_RUN: usize = 1024;

/// Runs `work`. After Ctrl-C it calls `stop`, waits for the work to end, and raises.
pub fn run<T: Send>(
    py: Python<'_>,
    stop: impl FnOnce(),
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    run_reporting(py, stop, |_: &Sender<()>| work(), Ok)
}

/// As `run`, and `hear` gets on the caller's thread what the work sends. Its error is a stop too.
pub fn run_reporting<T: Send, M: Send>(
    py: Python<'_>,
    stop: impl FnOnce(),
    work: impl FnOnce(&Sender<M>) -> T + Send,
    hear: impl FnMut(M) -> PyResult<()>,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        let worker = builder().spawn_scoped(scope, move || work(&sender))?;
        let listened = listen(py, receiver, hear);
        if listened.is_err() {
            stop();
        }
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic));
        listened.map(|()| result)
    })
}

/// Runs work that cannot be stopped. After Ctrl-C it is left to end, so it must change nothing.
pub fn run_or_abandon<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel::<()>();
    let worker = builder().spawn(move || {
        let _until_done = sender;
        work()
    })?;
    listen(py, receiver, Ok)?;
    Ok(py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic)))
}

fn builder() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

/// Until the sender is dropped.
fn listen<M: Send>(
    py: Python<'_>,
    mut receiver: Receiver<M>,
    mut hear: impl FnMut(M) -> PyResult<()>,
) -> PyResult<()> {
    loop {
        let waiting = &mut receiver;
        match py.detach(move || waiting.recv_timeout(POLL)) {
            Ok(message) => {
                hear(message)?;
                for message in receiver.try_iter().take(MAX_RUN) {
                    hear(message)?;
                }
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        py.check_signals()?;
    }
}

/// Takes what serves one call at a time. To wait would be a deadlock, if a callback asks.
pub fn claim<'a, T>(name: &str, shared: &'a Mutex<T>) -> PyResult<MutexGuard<'a, T>> {
    match shared.try_lock() {
        Ok(guard) => Ok(guard),
        Err(TryLockError::Poisoned(poisoned)) => Ok(poisoned.into_inner()),
        Err(TryLockError::WouldBlock) => {
            Err(PyRuntimeError::new_err(format!("the {name} is busy: give each thread its own")))
        }
    }
}
