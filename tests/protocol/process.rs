//! Ways to run the binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Output, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::Duration;

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub fn boardline(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardline"));
    command.args(arguments).env("BOARDLINE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Pipes `input` through the command, to its end.
pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Output {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // A strict run may leave before it has read everything.
    thread::spawn(move || stdin.write_all(&input));
    child.wait_with_output().unwrap()
}

pub fn lines(bytes: &[u8]) -> Vec<String> {
    str::from_utf8(bytes).unwrap().lines().map(str::to_owned).collect()
}

/// The output lines of a run that must end well.
pub fn pipe(input: impl AsRef<[u8]>) -> Vec<String> {
    let output = feed(&mut boardline(&[]), input);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    lines(&output.stdout)
}

/// Runs a script that checks itself with `expect`. No line of it may fail.
pub fn check(script: &str) {
    let output = feed(&mut boardline(&["--strict"]), script);
    assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
}

pub fn starting<'a>(lines: &'a [String], start: &str) -> Vec<&'a str> {
    lines.iter().map(String::as_str).filter(|line| line.starts_with(start)).collect()
}

/// A running engine, spoken to a line at a time.
pub struct Talk {
    child: Child,
    stdin: Option<ChildStdin>,
    heard: Receiver<String>,
}

impl Talk {
    pub fn start() -> Self {
        Self::with(&mut boardline(&[]))
    }

    pub fn with(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let (stdout, (sender, heard)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        thread::spawn(move || {
            stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { stdin: child.stdin.take(), child, heard }
    }

    #[cfg(unix)]
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn send(&mut self, lines: &str) {
        self.stdin.as_mut().unwrap().write_all(format!("{lines}\n").as_bytes()).unwrap();
    }

    pub fn line(&mut self) -> String {
        self.heard.recv_timeout(PATIENCE).expect("a line of output")
    }

    /// The lines up to and with the first that starts with `start`.
    pub fn until(&mut self, start: &str) -> Vec<String> {
        let mut lines = vec![self.line()];
        while !lines[lines.len() - 1].starts_with(start) {
            lines.push(self.line());
        }
        lines
    }

    pub fn ask(&mut self, lines: &str) -> String {
        self.send(lines);
        self.line()
    }

    /// Waits for the engine to leave by itself, and returns what it still said.
    pub fn wait(mut self) -> Vec<String> {
        let rest = std::iter::from_fn(|| match self.heard.recv_timeout(PATIENCE) {
            Err(std::sync::mpsc::RecvTimeoutError::Timeout) => panic!("the engine did not leave"),
            line => line.ok(),
        });
        let rest = rest.collect();
        assert!(self.child.wait().unwrap().success());
        rest
    }

    pub fn close(mut self) -> Vec<String> {
        self.stdin = None;
        self.wait()
    }
}

impl Drop for Talk {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
