//! `--log`: all that is said to and by the engines.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::files::{Appender, WriteError};
use crate::external::{Speaker, Stream, Transcript};
use crate::model::printable;

/// How much of the log an engine's standard error may fill: a fixed part, and more each second.
const STDERR_BYTES: u64 = 1 << 20;
const STDERR_BYTES_A_SECOND: u64 = 64 << 10;

pub struct Log {
    started: Instant,
    state: Mutex<State>,
}

struct State {
    /// After a failure, nothing more is written.
    file: Result<Appender, WriteError>,
    /// By engine, over all its processes.
    stderr: HashMap<String, Usage>,
    warnings: Vec<LogWarning>,
}

#[derive(Default)]
struct Usage {
    bytes: u64,
    has_overflowed: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum LogWarning {
    #[error("cannot write {0} ({1}): the match goes on without its log")]
    Failed(PathBuf, io::ErrorKind),
    #[error("{0} floods its standard error: the log leaves out some of it")]
    Flood(String),
}

impl Log {
    pub fn open(path: &Path) -> Result<Self, WriteError> {
        let file = Ok(Appender::open(path)?);
        let state = State { file, stderr: HashMap::new(), warnings: Vec::new() };
        Ok(Self { started: Instant::now(), state: Mutex::new(state) })
    }

    /// What has gone wrong since the last call.
    pub fn take_warnings(&self) -> Vec<LogWarning> {
        std::mem::take(&mut self.state().warnings)
    }

    /// Whether all was written.
    pub fn check(&self) -> Result<(), WriteError> {
        self.state().file.as_ref().map(drop).map_err(WriteError::clone)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Transcript for Log {
    fn write(&self, Speaker { engine, process_id }: &Speaker, stream: Stream, line: &str) {
        let time = self.started.elapsed();
        let sign = match stream {
            Stream::Stdin => '<',
            Stream::Stdout => '>',
            Stream::Stderr => '!',
        };
        let entry = format!("{:.3} {engine}[{process_id}] {sign} {line}", time.as_secs_f64());
        let mut state = self.state();
        let most = STDERR_BYTES + STDERR_BYTES_A_SECOND * time.as_secs();
        if stream != Stream::Stderr || state.admit_stderr(engine, entry.len() as u64, most) {
            state.append(&format!("{}\n", printable(entry.trim_end())));
        }
    }
}

impl State {
    fn append(&mut self, entry: &str) {
        if let Ok(file) = &mut self.file
            && let Err(error) = file.append(entry)
        {
            self.warnings.push(LogWarning::Failed(error.path.clone(), error.cause.kind()));
            self.file = Err(error);
        }
    }

    fn admit_stderr(&mut self, engine: &str, bytes: u64, most: u64) -> bool {
        let usage = self.stderr.entry(engine.into()).or_default();
        let fits = usage.bytes + bytes <= most;
        if fits {
            usage.bytes += bytes;
        } else if !usage.has_overflowed {
            usage.has_overflowed = true;
            self.warnings.push(LogWarning::Flood(engine.into()));
        }
        fits
    }
}
