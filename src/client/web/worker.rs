//! One engine on a thread of its own, and the queue of commands in front of it.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::mpsc::{self, Sender, UnboundedReceiver, UnboundedSender};

use crate::protocol::{Command, Engine};
use crate::search::Signals;
use crate::session::ExternalEngines;
use crate::tab::{Outgoing, TabEngine, Task};

const MAX_THREADS: usize = 4;
const MAX_QUEUED_BYTES: usize = 16 << 20;
/// What a command weighs in the queue beside its text, so that short ones are bounded too.
const COMMAND_BYTES: usize = 1 << 10;

#[derive(Debug, thiserror::Error)]
#[error("too many commands are waiting")]
pub struct Overflow;

struct Job {
    task: Task,
    bytes: usize,
    replies: Option<Sender<Outgoing>>,
}

/// The weight of the jobs that have not begun, which `go infinite` ends for.
#[derive(Clone)]
struct Backlog {
    bytes: Arc<Mutex<usize>>,
    signals: Signals,
}

impl Backlog {
    fn bytes(&self) -> MutexGuard<'_, usize> {
        self.bytes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(usize) -> usize) {
        let mut bytes = self.bytes();
        *bytes = change(*bytes);
        self.signals.set_waiting(*bytes > 0);
    }
}

/// Dropping it ends the thread, after the jobs already queued.
pub struct Worker {
    jobs: UnboundedSender<Job>,
    backlog: Backlog,
}

impl Worker {
    pub fn start(external: &ExternalEngines) -> io::Result<Self> {
        let engine = Engine::with_external(external);
        let backlog = Backlog { bytes: Arc::default(), signals: engine.signals().clone() };
        let engine = TabEngine::new(engine, MAX_THREADS);
        let (jobs, queue) = mpsc::unbounded_channel();
        let worker = Self { jobs, backlog: backlog.clone() };
        std::thread::Builder::new().spawn(move || work(engine, queue, &backlog))?;
        Ok(worker)
    }

    /// Queues a task that came in a message of `bytes`. The engine waits whenever `replies` is
    /// full, so a slow reader costs no memory.
    pub fn submit(
        &self,
        task: Task,
        bytes: usize,
        replies: Sender<Outgoing>,
    ) -> Result<(), Overflow> {
        let bytes = bytes + COMMAND_BYTES;
        if *self.backlog.bytes() + bytes > MAX_QUEUED_BYTES {
            return Err(Overflow);
        }
        self.push(Job { task, bytes, replies: Some(replies) });
        Ok(())
    }

    /// Ends all thinking asked for so far.
    pub fn stop(&self) {
        self.push(Job { task: Task::Command(Command::Stop), bytes: 0, replies: None });
    }

    pub fn is_alive(&self) -> bool {
        !self.jobs.is_closed()
    }

    pub async fn until_dead(&self) {
        self.jobs.closed().await;
    }

    fn push(&self, job: Job) {
        if job.task.is_stop() {
            self.backlog.signals.raise_stop();
        }
        self.backlog.change(|bytes| bytes + job.bytes);
        // A dead engine is reported by `until_dead`.
        let _ = self.jobs.send(job);
    }
}

fn work(mut engine: TabEngine, mut queue: UnboundedReceiver<Job>, backlog: &Backlog) {
    while let Some(Job { task, bytes, replies }) = queue.blocking_recv() {
        backlog.change(|waiting| waiting - bytes);
        engine.run(task, &|reply| {
            if let Some(replies) = &replies {
                // When the tab has gone, the command still runs to its end, unheard.
                let _ = replies.blocking_send(reply);
            }
        });
    }
}
