//! An engine's process. Nothing that it does can block its caller, and it never outlives its handle.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::fault::{EngineError, Fault, Halt};
use super::spec::Spec;
use super::supervision::{Speaker, Stream, Supervision, Transcript};
#[cfg(unix)]
use super::watchdog::Watchdog;

/// How often a wait looks whether the match has been stopped.
const TICK: Duration = Duration::from_millis(25);
/// How long an engine has to exit when it is told to.
const EXIT_GRACE: Duration = Duration::from_millis(500);
const MAX_LINE_BYTES: u64 = 64 << 10;
const BACKLOG_LINES: usize = 256;
/// What an engine may write before it answers: a fixed part, and more for each second.
const FLOOD_BYTES: u64 = 4 << 20;
const FLOOD_BYTES_A_SECOND: u64 = 1 << 20;
/// For each further best line that is asked of it.
const FLOOD_BYTES_A_LINE: u64 = 256 << 10;
/// Short lines count as this long, since a line costs more to handle than its bytes do.
const MIN_LINE_BYTES: u64 = 64;

pub struct OutputLine {
    pub text: String,
    arrived: Instant,
}

/// A wait for one answer.
pub struct Wait {
    what: &'static str,
    /// What the engine may write at once, and what it has written.
    max_bytes: u64,
    bytes: u64,
    waited: Duration,
    polled: Instant,
}

impl Wait {
    /// For an answer that comes with reports on so many best lines.
    pub fn for_lines(what: &'static str, lines: usize) -> Self {
        let max_bytes = FLOOD_BYTES + FLOOD_BYTES_A_LINE * (lines as u64 - 1);
        Self { what, max_bytes, bytes: 0, waited: Duration::ZERO, polled: Instant::now() }
    }

    /// Time for which this process was suspended does not count, lest an engine seem hung.
    pub fn waited(&self) -> Duration {
        self.waited
    }
}

pub struct Process {
    child: Child,
    /// `None` once the engine's input has been closed.
    input: Option<Sender<String>>,
    output: Receiver<OutputLine>,
    /// When the last command was sent.
    asked: Instant,
    /// It disconnects once all of the engine's standard error is in the log.
    stderr_logged: Option<Receiver<()>>,
    speaker: Speaker,
    supervision: Supervision,
    /// `None` on a system with no shell, where an engine is left to see its input end.
    #[cfg(unix)]
    _watchdog: Option<Watchdog>,
}

impl Process {
    pub fn start(spec: &Spec, supervision: &Supervision) -> Result<Self, EngineError> {
        Self::spawn(spec, supervision).map_err(|cause| {
            let program = spec.program.clone();
            match spec.directory.clone() {
                Some(directory) => EngineError::StartIn { program, directory, cause },
                None => EngineError::Start(program, cause),
            }
        })
    }

    fn spawn(spec: &Spec, supervision: &Supervision) -> io::Result<Self> {
        let mut command = Command::new(&spec.program);
        command.args(&spec.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(if supervision.log.is_some() { Stdio::piped() } else { Stdio::null() });
        if let Some(directory) = &spec.directory {
            command.current_dir(directory);
        }
        isolate(&mut command);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (input, commands) = mpsc::channel::<String>();
        let (lines, output) = mpsc::sync_channel(BACKLOG_LINES);
        let mut process = Self {
            speaker: Speaker { engine: spec.name.clone(), process_id: child.id() },
            #[cfg(unix)]
            _watchdog: Watchdog::over(&child).ok(),
            child,
            input: Some(input),
            output,
            asked: Instant::now(),
            stderr_logged: None,
            supervision: supervision.clone(),
        };
        let (mut stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        thread::Builder::new()
            .spawn(move || commands.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            read_lines(stdout)
                .try_for_each(|text| lines.send(OutputLine { text, arrived: Instant::now() }))
        })?;
        if let Some((log, stderr)) = supervision.log.clone().zip(process.child.stderr.take()) {
            process.stderr_logged = Some(log_stderr(stderr, log, process.speaker.clone())?);
        }
        Ok(process)
    }

    /// Sends one or more lines. An engine that has died shows in the next wait.
    pub fn send(&mut self, lines: &str) {
        for line in lines.lines() {
            self.log(Stream::Stdin, line);
        }
        self.asked = Instant::now();
        if let Some(input) = &self.input {
            let _ = input.send(format!("{lines}\n"));
        }
    }

    /// Drops what the engine has said unasked, so that it is not taken for the next answer.
    pub fn skip_backlog(&mut self) {
        for line in self.output.try_iter().take(BACKLOG_LINES) {
            self.log(Stream::Stdout, &line.text);
        }
    }

    /// Hands each line to `read` until it gives an answer, and returns that with the time since
    /// the last command. `allowed` is the time on the clock, if there is one.
    pub fn wait_for<T>(
        &mut self,
        what: &'static str,
        allowed: Option<Duration>,
        mut read: impl FnMut(&str) -> Option<T>,
    ) -> Result<(T, Duration), Halt> {
        let mut wait = Wait::for_lines(what, 1);
        loop {
            let line = self.next_line(&mut wait)?;
            let spent = line.as_ref().map_or_else(Instant::now, |line| line.arrived) - self.asked;
            match allowed {
                Some(allowed) if spent > allowed => return Err(Fault::Time(allowed).into()),
                None if wait.waited > self.supervision.timeout => {
                    return Err(Fault::Hang(what, self.supervision.timeout).into());
                }
                _ => {}
            }
            if let Some(answer) = line.and_then(|line| read(line.text.trim())) {
                return Ok((answer, spent));
            }
        }
    }

    /// `None` if the engine writes nothing for a moment.
    pub fn next_line(&mut self, wait: &mut Wait) -> Result<Option<OutputLine>, Halt> {
        let line = self.poll()?;
        let now = Instant::now();
        wait.waited += (now - wait.polled).min(2 * TICK);
        wait.polled = now;
        let Some(line) = line else { return Ok(None) };
        let length = line.text.len() as u64;
        wait.bytes += length.max(MIN_LINE_BYTES);
        if length >= MAX_LINE_BYTES
            || wait.bytes > wait.max_bytes + FLOOD_BYTES_A_SECOND * wait.waited.as_secs()
        {
            return Err(Fault::Flood(wait.what).into());
        }
        self.log(Stream::Stdout, &line.text);
        Ok(Some(line))
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    fn poll(&mut self) -> Result<Option<OutputLine>, Halt> {
        let line = self.output.recv_timeout(TICK);
        if self.supervision.is_stopped() {
            return Err(Halt::Stopped);
        }
        match line {
            Ok(line) => Ok(Some(line)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(Fault::Crash(self.last_status()).into()),
        }
    }

    fn last_status(&mut self) -> String {
        // A process's pipes close a moment before its status can be read.
        thread::sleep(TICK);
        match self.child.try_wait() {
            Ok(Some(status)) => status.to_string(),
            _ => "its output closed".into(),
        }
    }

    /// Closes the engine's input, and gives it a moment to exit by itself.
    pub fn close(mut self) {
        self.input = None;
        let closed = Instant::now();
        while let Some(left) = EXIT_GRACE.checked_sub(closed.elapsed())
            && self.output.recv_timeout(left).is_ok()
        {}
    }

    fn log(&self, stream: Stream, line: &str) {
        if let Some(log) = &self.supervision.log {
            log.write(&self.speaker, stream, line);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The group holds what the engine has started, such as the program behind a script.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
        // An engine's last words often say why it crashed.
        if let Some(logged) = &self.stderr_logged {
            let _ = logged.recv_timeout(EXIT_GRACE);
        }
    }
}

/// Gives the engine its own process group, so that Ctrl-C does not look like its crash.
#[cfg_attr(not(any(unix, windows)), expect(unused_variables))]
fn isolate(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
}

/// Copies to the log on a thread of its own, at whose end the receiver disconnects.
fn log_stderr(
    stderr: ChildStderr,
    log: Arc<dyn Transcript>,
    speaker: Speaker,
) -> io::Result<Receiver<()>> {
    let (running, ended) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        for line in read_lines(stderr) {
            log.write(&speaker, Stream::Stderr, &line);
        }
        drop(running);
    })?;
    Ok(ended)
}

/// A line that is too long comes in pieces.
fn read_lines(source: impl Read) -> impl Iterator<Item = String> {
    let mut source = BufReader::new(source);
    std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        let length = source.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).ok()?;
        if length > 0 { Some(String::from_utf8_lossy(&bytes).into()) } else { None }
    })
}
