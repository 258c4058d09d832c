//! The one writer of standard output, which keeps lines whole and in order.

use std::cell::RefCell;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};

use super::error::ServeError;
use super::mailbox::Mailbox;
use crate::search::Signals;

/// With the line that passes it, this fits an empty pipe of 64 KiB, so a write need not wait.
const BUFFER_BYTES: usize = 56 << 10;

/// Standard output, as any thread may write to it.
#[derive(Default)]
pub struct Stream {
    /// Takes the lines in its place.
    mailbox: Option<&'static dyn Mailbox>,
    failure: Mutex<Option<io::Error>>,
    is_broken: AtomicBool,
    is_watched: AtomicBool,
    signals: Signals,
}

impl Stream {
    /// Sends whole lines at once.
    pub fn send(&self, lines: &str) {
        if let Some(mailbox) = self.mailbox {
            return mailbox.send(lines);
        }
        let mut stdout = io::stdout().lock();
        if !self.is_broken.load(SeqCst)
            && let Err(error) = stdout.write_all(lines.as_bytes()).and_then(|()| stdout.flush())
        {
            *self.failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
            self.give_up();
        }
    }

    fn give_up(&self) {
        self.is_broken.store(true, SeqCst);
        self.signals.raise_stop();
    }
}

/// The replies of the thread that runs the commands. They wait here, behind no lock.
pub struct Output {
    pending: RefCell<String>,
    pub stream: Arc<Stream>,
}

impl Output {
    pub fn new(signals: &Signals) -> Self {
        let stream = Stream { signals: signals.clone(), ..Stream::default() };
        Self { pending: RefCell::default(), stream: stream.into() }
    }

    pub fn to_mailbox(mailbox: &'static dyn Mailbox) -> Self {
        let stream = Stream { mailbox: Some(mailbox), ..Stream::default() };
        Self { pending: RefCell::default(), stream: stream.into() }
    }

    /// Adds the line that `write` appends.
    #[inline]
    pub fn line_with(&self, write: impl FnOnce(&mut String)) {
        let mut pending = self.pending.borrow_mut();
        write(&mut pending);
        pending.push('\n');
        if pending.len() >= BUFFER_BYTES {
            drop(pending);
            self.flush();
        }
    }

    /// Adds a line and sends it at once.
    pub fn say(&self, line: &str) {
        self.line_with(|text| text.push_str(line));
        self.flush();
    }

    pub fn flush(&self) {
        let mut pending = self.pending.borrow_mut();
        if !pending.is_empty() {
            self.stream.send(&pending);
            pending.clear();
        }
    }

    /// Whether nothing more can be written. All thinking has then been stopped.
    pub fn is_broken(&self) -> bool {
        self.stream.is_broken.load(SeqCst)
    }

    /// Sends what is left. A reader that went away is no error.
    pub fn finish(&self) -> Result<(), ServeError> {
        self.flush();
        match self.stream.failure.lock().unwrap_or_else(PoisonError::into_inner).take() {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(ServeError::Write(error))
            }
            _ => Ok(()),
        }
    }

    /// From now on, notices a reader going away even while nothing is being written.
    pub fn watch_for_hangup(&self) {
        if !self.stream.is_watched.swap(true, SeqCst) {
            let stream = self.stream.clone();
            let watch = move || {
                if has_hung_up() {
                    stream.give_up();
                }
            };
            drop(std::thread::Builder::new().spawn(watch));
        }
    }
}

/// Blocks until standard output loses its reader; `false` if that cannot be known.
#[cfg(unix)]
fn has_hung_up() -> bool {
    use rustix::event::{PollFd, PollFlags, poll};

    let stdout = io::stdout();
    // Linux tells of a hang-up unasked, but macOS watches nothing under an empty mask.
    let mut watched = [PollFd::new(&stdout, PollFlags::HUP)];
    rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Elsewhere the next write finds out.
#[cfg(not(unix))]
fn has_hung_up() -> bool {
    false
}
