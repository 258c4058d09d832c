//! What watches over all the engines of a match.

use std::fs::File;
use std::io::{self, Write};
use std::process::Stdio;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// What the processes of a match share.
pub struct Supervision {
    /// Raised by Ctrl-C, by a test's verdict and by an error.
    is_stopped: Arc<AtomicBool>,
    log: Option<File>,
    started: Instant,
    /// How long to wait for an answer that no clock limits.
    pub timeout: Duration,
}

impl Supervision {
    /// From now on, the signals that would end this process stop the match instead.
    pub fn begin(log: Option<File>, timeout: Duration) -> io::Result<Self> {
        let is_stopped = Arc::new(AtomicBool::new(false));
        let catch = |signal| signal_hook::flag::register(signal, Arc::clone(&is_stopped));
        catch(signal_hook::consts::SIGINT)?;
        catch(signal_hook::consts::SIGTERM)?;
        #[cfg(unix)]
        {
            use std::io::IsTerminal;
            // Under `nohup`, which leaves no stream on the terminal, a hang-up must stay ignored.
            if io::stdin().is_terminal() || io::stderr().is_terminal() {
                catch(signal_hook::consts::SIGHUP)?;
            }
        }
        Ok(Self { is_stopped, log, started: Instant::now(), timeout })
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    /// Where an engine's standard error goes.
    pub fn errors(&self) -> io::Result<Stdio> {
        let log = self.log.as_ref().map(File::try_clone).transpose()?;
        Ok(log.map_or_else(Stdio::null, Stdio::from))
    }

    /// Logs a line that was said to an engine, or by it.
    pub fn log(&self, label: &str, direction: char, line: &str) {
        if let Some(mut log) = self.log.as_ref() {
            let time = self.started.elapsed().as_secs_f64();
            let entry = format!("{time:.3} {label} {direction} {}\n", line.trim_end());
            // A log is an aid, and not worth a match.
            let _ = log.write_all(entry.as_bytes());
        }
    }
}
