//! What watches over the processes of engines.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

#[derive(Clone)]
pub struct Supervision {
    /// Once raised, it ends every wait for an engine.
    pub is_stopped: Arc<AtomicBool>,
    pub log: Option<Arc<dyn Transcript>>,
    /// How long to wait for an answer that no clock limits.
    pub timeout: Duration,
}

impl Supervision {
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }
}

/// Takes all that is said to and by the engines.
pub trait Transcript: Send + Sync {
    fn write(&self, speaker: &Speaker, stream: Stream, line: &str);
}

/// One process of an engine.
#[derive(Clone)]
pub struct Speaker {
    pub engine: String,
    pub process_id: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Stdin,
    Stdout,
    Stderr,
}
