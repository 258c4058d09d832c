//! What another thread can tell a running search.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};

/// Whether to wait for input, if none has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    No,
    Yes,
}

/// Reads input and raises what it calls for, where there is no other thread to do so.
struct Lookout(Box<dyn Fn(Wait) + Send + Sync>);

impl fmt::Debug for Lookout {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Lookout")
    }
}

#[derive(Debug, Default)]
struct State {
    /// `stop` commands that have arrived and not yet had their turn in the queue.
    stops: AtomicUsize,
    /// Whether a command, or the end of input, waits behind the one that is running.
    waiting: AtomicBool,
    /// Whether the running search lasts until something waits behind it.
    infinite: AtomicBool,
    pondering: AtomicBool,
    was_heeded: AtomicBool,
    lock: Mutex<()>,
    changed: Condvar,
    lookout: OnceLock<Lookout>,
}

/// A handle that every clone shares.
#[derive(Clone, Debug, Default)]
pub struct Signals(Arc<State>);

impl Signals {
    /// Has the thinking thread call `look` whenever it asks whether to stop. The first one stays.
    pub fn look_out_with(&self, look: impl Fn(Wait) + Send + Sync + 'static) {
        self.0.lookout.get_or_init(|| Lookout(Box::new(look)));
    }

    /// Ends all thinking until the matching [`Self::settle_stop`].
    pub fn raise_stop(&self) {
        self.0.stops.fetch_add(1, SeqCst);
        self.notify();
    }

    pub fn settle_stop(&self) {
        let _ = self.0.stops.fetch_update(SeqCst, SeqCst, |stops| stops.checked_sub(1));
    }

    pub fn set_waiting(&self, waiting: bool) {
        if self.0.waiting.swap(waiting, SeqCst) != waiting && waiting {
            self.notify();
        }
    }

    pub fn set_infinite(&self, infinite: bool) {
        self.0.infinite.store(infinite, SeqCst);
    }

    /// While pondering, the clock does not run.
    pub fn set_pondering(&self, pondering: bool) {
        self.0.pondering.store(pondering, SeqCst);
        self.notify();
    }

    pub fn is_pondering(&self) -> bool {
        self.0.pondering.load(SeqCst)
    }

    pub fn is_stopped(&self) -> bool {
        if let Some(Lookout(look)) = self.0.lookout.get() {
            look(Wait::No);
        }
        self.0.stops.load(SeqCst) > 0 || self.0.infinite.load(SeqCst) && self.0.waiting.load(SeqCst)
    }

    /// As [`Self::is_stopped`], for a search that gives up on it.
    pub fn heed_stop(&self) -> bool {
        let is_stopped = self.is_stopped();
        if is_stopped {
            self.0.was_heeded.store(true, SeqCst);
        }
        is_stopped
    }

    /// Whether a stop has cut a search short since this was last asked.
    pub fn take_heeded(&self) -> bool {
        self.0.was_heeded.swap(false, SeqCst)
    }

    /// Holds back the answer of an infinite or pondering search that ran out of things to find.
    pub fn wait_for_release(&self) {
        let is_held =
            || !self.is_stopped() && (self.0.infinite.load(SeqCst) || self.is_pondering());
        if let Some(Lookout(look)) = self.0.lookout.get() {
            while is_held() {
                look(Wait::Yes);
            }
        } else {
            let guard = self.0.lock.lock().unwrap_or_else(PoisonError::into_inner);
            drop(self.0.changed.wait_while(guard, |()| is_held()));
        }
    }

    fn notify(&self) {
        drop(self.0.lock.lock());
        self.0.changed.notify_all();
    }
}
