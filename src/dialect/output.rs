//! The one writer of standard output, which keeps lines whole and in order.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::error::ServeError;
use crate::search::Signals;

const BUFFER_BYTES: usize = 64 << 10;

#[derive(Default)]
struct Buffer {
    text: String,
    failure: Option<io::Error>,
}

#[derive(Default)]
struct Shared {
    buffer: Mutex<Buffer>,
    is_broken: AtomicBool,
    is_watched: AtomicBool,
    signals: Signals,
}

#[derive(Clone)]
pub struct Output(Arc<Shared>);

impl Output {
    pub fn new(signals: &Signals) -> Self {
        Self(Arc::new(Shared { signals: signals.clone(), ..Shared::default() }))
    }

    /// Adds the line that `write` appends.
    pub fn line_with(&self, write: impl FnOnce(&mut String)) {
        let mut buffer = self.buffer();
        write(&mut buffer.text);
        buffer.text.push('\n');
        if buffer.text.len() >= BUFFER_BYTES {
            self.drain(&mut buffer);
        }
    }

    /// Adds a line and sends it at once.
    pub fn say(&self, line: &str) {
        self.line_with(|text| text.push_str(line));
        self.flush();
    }

    pub fn flush(&self) {
        self.drain(&mut self.buffer());
    }

    /// Whether nothing more can be written. All thinking has then been stopped.
    pub fn is_broken(&self) -> bool {
        self.0.is_broken.load(SeqCst)
    }

    /// Sends what is left. A reader that went away is no error.
    pub fn finish(&self) -> Result<(), ServeError> {
        self.flush();
        match self.buffer().failure.take() {
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(ServeError::Write(error))
            }
            _ => Ok(()),
        }
    }

    /// From now on, notices a reader going away even while nothing is being written.
    pub fn watch_for_hangup(&self) {
        if !self.0.is_watched.swap(true, SeqCst) {
            let output = self.clone();
            let watch = move || {
                if has_hung_up() {
                    output.give_up();
                }
            };
            drop(std::thread::Builder::new().spawn(watch));
        }
    }

    fn buffer(&self) -> MutexGuard<'_, Buffer> {
        self.0.buffer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn drain(&self, buffer: &mut Buffer) {
        if !buffer.text.is_empty() && !self.is_broken() {
            let mut stdout = io::stdout().lock();
            if let Err(error) =
                stdout.write_all(buffer.text.as_bytes()).and_then(|()| stdout.flush())
            {
                buffer.failure = Some(error);
                self.give_up();
            }
        }
        buffer.text.clear();
    }

    fn give_up(&self) {
        self.0.is_broken.store(true, SeqCst);
        self.0.signals.raise_stop();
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
