//! The queue of commands behind a search.
//!
//! The engine's thread reads its own input, so a plain command costs no hand-off. While it
//! thinks, it lends the input to a lookout thread, which queues what comes and acts on `stop`.
//! With a mailbox there is only one thread, and the search itself looks out.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::error::ServeError;
use super::mailbox::Mailbox;
use super::output::Output;
use crate::model::words;
use crate::protocol::{Line, Lines};
use crate::search::{Signals, Wait};

/// The lookout reads no further than this; the rest of a script waits in its pipe.
const MAX_QUEUED_BYTES: usize = 4 << 20;

/// Deals with a line in mid-search, and says whether it did.
pub type Interjection = Box<dyn FnMut(&str) -> bool + Send>;

/// What to look out for during one spell of thinking.
#[derive(Default)]
pub struct Watch {
    /// Whether the end of input stops it.
    pub stops_at_end: bool,
    /// Is offered each line that has no other before it.
    pub interjection: Option<Interjection>,
}

struct Queued {
    /// `None` is the end of input.
    line: io::Result<Option<Line<'static>>>,
    /// Whether it holds a stop raised, to be settled in its turn.
    stops: bool,
}

impl Queued {
    fn text(&self) -> Option<&str> {
        self.line.as_ref().ok()?.as_ref()?.text.as_deref().ok()
    }

    fn is_end(&self) -> bool {
        !matches!(self.line, Ok(Some(_)))
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.text().map_or(0, str::len)
    }
}

#[derive(Default)]
struct State {
    /// The input, when neither thread holds it.
    lines: Option<Lines>,
    queue: VecDeque<Queued>,
    queued_bytes: usize,
    watch: Option<Watch>,
    is_stop: Option<fn(&str) -> bool>,
    /// Whether a stop is raised because input ended during this watch.
    stopped_by_end: bool,
    is_closed: bool,
    signals: Signals,
}

impl State {
    fn has_ended(&self) -> bool {
        self.queue.back().is_some_and(Queued::is_end)
    }

    fn push(&mut self, line: io::Result<Option<Line<'static>>>) {
        let mut queued = Queued { line, stops: false };
        if queued.text().is_some_and(words::is_blank) {
            return;
        }
        queued.stops = queued.text().zip(self.is_stop).is_some_and(|(text, is_stop)| is_stop(text));
        if queued.stops {
            self.signals.raise_stop();
        }
        self.queued_bytes += queued.bytes();
        self.queue.push_back(queued);
        self.attend();
    }

    fn pop(&mut self) -> Option<Queued> {
        let queued = self.queue.pop_front()?;
        self.queued_bytes -= queued.bytes();
        if queued.stops {
            self.signals.settle_stop();
        }
        Some(queued)
    }

    /// Tells the search what is in the queue.
    fn attend(&mut self) {
        while let Some(Watch { interjection: Some(interject), .. }) = &mut self.watch
            && self.queue.front().and_then(Queued::text).is_some_and(interject)
        {
            self.pop();
        }
        let Some(watch) = &self.watch else { return };
        if watch.stops_at_end && self.has_ended() && !self.stopped_by_end {
            self.stopped_by_end = true;
            self.signals.raise_stop();
        }
        self.signals.set_waiting(!self.queue.is_empty());
    }
}

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

impl Shared {
    fn new(signals: &Signals) -> Arc<Self> {
        let state = Mutex::new(State { signals: signals.clone(), ..State::default() });
        Arc::new(Self { state, changed: Condvar::new() })
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn lock_when(&self, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let waited = self.changed.wait_while(self.lock(), |state| !is_ready(state));
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    fn look_out(&self) {
        loop {
            let mut state = self.lock_when(|state| {
                let has_room = state.queued_bytes < MAX_QUEUED_BYTES && !state.has_ended();
                state.is_closed || state.watch.is_some() && has_room
            });
            let Some(mut lines) = state.lines.take().filter(|_| !state.is_closed) else { return };
            drop(state);
            let line = lines.next(|| true).map(|line| line.map(Line::into_owned));
            let mut state = self.lock();
            state.lines = Some(lines);
            state.push(line);
            self.changed.notify_all();
        }
    }

    fn look_in(&self, mailbox: &dyn Mailbox, wait: Wait) {
        if wait == Wait::Yes {
            let line = mailbox.receive();
            self.lock().push(Ok(Some(line)));
        }
        while let Some(line) = mailbox.poll() {
            self.lock().push(Ok(Some(line)));
        }
    }
}

pub struct Inbox {
    name: String,
    /// The input, while this thread holds it.
    lines: Option<Lines>,
    mailbox: Option<&'static dyn Mailbox>,
    shared: Arc<Shared>,
    has_lookout: bool,
    is_watching: bool,
}

impl Inbox {
    pub fn new(name: &str, lines: Lines, signals: &Signals) -> Self {
        Self {
            name: name.to_owned(),
            lines: Some(lines),
            mailbox: None,
            shared: Shared::new(signals),
            has_lookout: false,
            is_watching: false,
        }
    }

    pub fn of_mailbox(mailbox: &'static dyn Mailbox, signals: &Signals) -> Self {
        let shared = Shared::new(signals);
        let lookout = shared.clone();
        signals.look_out_with(move |wait| lookout.look_in(mailbox, wait));
        Self {
            name: String::new(),
            lines: None,
            mailbox: Some(mailbox),
            shared,
            has_lookout: true,
            is_watching: false,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Names the lines that end all thinking asked for before them.
    pub fn stop_on(&mut self, is_stop: fn(&str) -> bool) {
        self.shared.lock().is_stop = Some(is_stop);
    }

    /// Whether the line that stops the thinking is one for which `is_it` holds.
    pub fn is_stopped_by(&self, is_it: impl Fn(&str) -> bool) -> bool {
        let state = self.shared.lock();
        state.queue.iter().find(|queued| queued.stops).and_then(Queued::text).is_some_and(is_it)
    }

    /// Flushes `output`, and looks out for input until the next line is asked for.
    pub fn watch(&mut self, watch: Watch, output: &Output) {
        output.flush();
        if std::mem::replace(&mut self.is_watching, true) {
            return;
        }
        let mut state = self.shared.lock();
        state.lines = self.lines.take().or(state.lines.take());
        state.watch = Some(watch);
        state.attend();
        drop(state);
        self.shared.changed.notify_all();
        if !self.has_lookout {
            let shared = self.shared.clone();
            self.has_lookout = std::thread::Builder::new().spawn(move || shared.look_out()).is_ok();
            output.watch_for_hangup();
        }
    }

    /// The next line, or `None` at the end of input. Flushes `output` before it waits.
    pub fn next(&mut self, output: &Output) -> Result<Option<Line<'_>>, ServeError> {
        let queued = if self.lines.is_none() { self.take_back(output) } else { None };
        let line = match (queued, &mut self.lines) {
            (Some(queued), _) => queued.line,
            (None, Some(lines)) => lines.next(|| {
                output.flush();
                !output.is_broken()
            }),
            (None, None) => Ok(None),
        };
        line.map_err(|error| ServeError::Read { source_name: self.name.clone(), error })
    }

    /// Ends the watch, and gets the next queued line or else the input itself.
    fn take_back(&mut self, output: &Output) -> Option<Queued> {
        self.is_watching = false;
        let mut state = self.shared.lock();
        state.watch = None;
        state.signals.set_waiting(false);
        if std::mem::take(&mut state.stopped_by_end) {
            state.signals.settle_stop();
        }
        if state.queue.is_empty() && state.lines.is_none() {
            drop(state);
            output.flush();
            if let Some(mailbox) = self.mailbox {
                return Some(Queued { line: Ok(Some(mailbox.receive())), stops: false });
            }
            state = self.shared.lock_when(|state| state.lines.is_some() || output.is_broken());
        }
        let queued = state.pop();
        if queued.is_none() {
            self.lines = state.lines.take();
        }
        queued
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        self.shared.lock().is_closed = true;
        self.shared.changed.notify_all();
    }
}
