//! An engine's process. Nothing that it does can block the match, and it never outlives its handle.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::ending::{Fault, Halt};
use super::spec::Spec;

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

/// What the processes of a match share.
pub struct Supervision {
    /// Raised by Ctrl-C, by a test's verdict and by an error.
    is_stopped: Arc<AtomicBool>,
    log: Option<File>,
    started: Instant,
    /// How long to wait for an answer that no clock limits.
    timeout: Duration,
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
}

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
    pub fn start(spec: &Spec, supervision: &'a Supervision) -> io::Result<Self> {
        let errors = supervision.log.as_ref().map(File::try_clone).transpose()?;
        let mut command = Command::new(&spec.program);
        command.args(&spec.arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(errors.map_or_else(Stdio::null, Stdio::from));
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
        let (mut bytes, mut waited, mut polled) = (0, Duration::ZERO, Instant::now());
        loop {
            let line = self.poll()?;
            let now = Instant::now();
            // Time for which the whole match was suspended does not make an engine hung.
            waited += (now - std::mem::replace(&mut polled, now)).min(2 * TICK);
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
        if let Some(mut log) = self.supervision.log.as_ref() {
            let time = self.supervision.started.elapsed().as_secs_f64();
            let entry = format!("{time:.3} {} {direction} {}\n", self.label, line.trim_end());
            // A log is an aid, and not worth a match.
            let _ = log.write_all(entry.as_bytes());
        }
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
    let (mut output, mut bytes) = (BufReader::new(output), Vec::new());
    while matches!(output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes), Ok(1..)) {
        let line = Line { text: String::from_utf8_lossy(&bytes).into(), arrived: Instant::now() };
        if lines.send(line).is_err() {
            break;
        }
        bytes.clear();
    }
}
