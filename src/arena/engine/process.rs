//! An engine's process. Nothing that it does can block the match, and it never outlives its handle.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::fault::{EngineError, Fault, Halt};
use super::spec::Spec;
use super::supervision::Supervision;

/// How often a wait looks whether the match has been stopped.
const TICK: Duration = Duration::from_millis(25);
/// How long an engine has to exit when it is told to.
const EXIT_GRACE: Duration = Duration::from_millis(500);
const LONGEST_LINE: u64 = 64 << 10;
const BACKLOG_LINES: usize = 256;
/// What an engine may write before it answers: a fixed part, and more for each second.
const FLOOD_BYTES: u64 = 4 << 20;
const FLOOD_BYTES_A_SECOND: u64 = 1 << 20;
/// Short lines count as this long, since a line costs more to handle than its bytes do.
const LEAST_LINE_BYTES: u64 = 64;

struct Line {
    text: String,
    arrived: Instant,
}

pub struct Process<'a> {
    child: Child,
    input: Sender<String>,
    output: Receiver<Line>,
    /// When the last command was sent.
    asked: Instant,
    label: String,
    supervision: &'a Supervision,
}

impl<'a> Process<'a> {
    pub fn start(spec: &Spec, supervision: &'a Supervision) -> Result<Self, EngineError> {
        Self::spawn(spec, supervision).map_err(|cause| {
            let program = spec.program.clone();
            match spec.directory.clone() {
                Some(directory) => EngineError::StartIn { program, directory, cause },
                None => EngineError::Start(program, cause),
            }
        })
    }

    fn spawn(spec: &Spec, supervision: &'a Supervision) -> io::Result<Self> {
        let mut command = Command::new(&spec.program);
        command.args(&spec.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(supervision.errors()?);
        if let Some(directory) = &spec.directory {
            command.current_dir(directory);
        }
        isolate(&mut command);
        let mut child = command.spawn()?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (input, commands) = mpsc::channel::<String>();
        let (lines, output) = mpsc::sync_channel(BACKLOG_LINES);
        let label = format!("{}[{}]", spec.name, child.id());
        let process = Self { child, input, output, asked: Instant::now(), label, supervision };
        let (mut stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        thread::Builder::new()
            .spawn(move || commands.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
        thread::Builder::new().spawn(move || forward_lines(stdout, &lines))?;
        Ok(process)
    }

    /// Sends one or more lines. An engine that has died shows in the next wait.
    pub fn send(&mut self, lines: &str) {
        lines.lines().for_each(|line| self.log('<', line));
        self.asked = Instant::now();
        let _ = self.input.send(format!("{lines}\n"));
    }

    /// Drops what the engine has said unasked, so that it is not taken for the next answer.
    pub fn skip_backlog(&mut self) {
        self.output.try_iter().take(BACKLOG_LINES).for_each(|line| self.log('>', &line.text));
    }

    /// Hands each line to `read` until it gives an answer, and returns that with the time since
    /// the last command. `allowed` is the time on the clock, if there is one.
    pub fn wait_for<T>(
        &mut self,
        what: &'static str,
        allowed: Option<Duration>,
        mut read: impl FnMut(&str) -> Option<T>,
    ) -> Result<(T, Duration), Halt> {
        let mut bytes = 0;
        let mut waited = Duration::ZERO;
        let mut polled = Instant::now();
        loop {
            let line = self.poll()?;
            let now = Instant::now();
            // Time for which the whole match was suspended does not make an engine hung.
            waited += (now - polled).min(2 * TICK);
            polled = now;
            let spent = line.as_ref().map_or(now, |line| line.arrived) - self.asked;
            match allowed {
                Some(allowed) if spent > allowed => return Err(Fault::Time(allowed).into()),
                None if waited > self.supervision.timeout => {
                    return Err(Fault::Hang(what, self.supervision.timeout).into());
                }
                _ => {}
            }
            let Some(Line { text, .. }) = line else { continue };
            let length = text.len() as u64;
            bytes += length.max(LEAST_LINE_BYTES);
            if length >= LONGEST_LINE
                || bytes > FLOOD_BYTES + FLOOD_BYTES_A_SECOND * waited.as_secs()
            {
                return Err(Fault::Flood(what).into());
            }
            self.log('>', &text);
            if let Some(answer) = read(text.trim()) {
                return Ok((answer, spent));
            }
        }
    }

    fn poll(&mut self) -> Result<Option<Line>, Halt> {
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

    /// Sends the engine's last command, and gives it a moment to exit by itself.
    pub fn close(mut self, farewell: &str) {
        self.send(farewell);
        while let Some(left) = EXIT_GRACE.checked_sub(self.asked.elapsed())
            && self.output.recv_timeout(left).is_ok()
        {}
    }

    fn log(&self, direction: char, line: &str) {
        self.supervision.log(&self.label, direction, line);
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        // The group holds what the engine has started, such as the program behind a script.
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Gives the engine its own process group, so that Ctrl-C does not look like its crash.
fn isolate(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
}

fn forward_lines(output: impl Read, lines: &SyncSender<Line>) {
    let mut output = BufReader::new(output);
    let mut bytes = Vec::new();
    while matches!(output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes), Ok(1..)) {
        let line = Line { text: String::from_utf8_lossy(&bytes).into(), arrived: Instant::now() };
        if lines.send(line).is_err() {
            break;
        }
        bytes.clear();
    }
}
