//! A tool's standard output, and its failure.

use std::io::{self, ErrorKind, IsTerminal, Write};

use crate::library::Out;
use crate::locale::Phrases;
use crate::model::escaped;

/// Why a run failed, in the user's language.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ToolError(pub String);

/// Standard output, whose failure must not keep a file from being written.
pub struct Output {
    pub is_terminal: bool,
    /// Reports then go to standard error.
    has_records: bool,
    failure: Option<io::Error>,
}

impl Output {
    /// For a run whose records go to `out`.
    pub fn new(out: Option<Out>) -> Self {
        let is_terminal = io::stdout().is_terminal();
        Self { is_terminal, has_records: out == Some(Out::Stream), failure: None }
    }

    pub fn reports_to_terminal(&self) -> bool {
        if self.has_records { io::stderr().is_terminal() } else { self.is_terminal }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    pub fn report(&mut self, text: &str) {
        if self.has_records {
            let _ = io::stderr().write_all(text.as_bytes());
        } else {
            self.write(text);
        }
    }

    /// Prints text from the user's files, which must not steer a terminal.
    pub fn data(&mut self, text: &str) {
        if self.is_terminal {
            self.write(&text.split('\n').map(escaped).collect::<Vec<_>>().join("\n"));
        } else {
            self.write(text);
        }
    }

    fn write(&mut self, text: &str) {
        if self.failure.is_none() {
            let mut out = io::stdout().lock();
            self.failure = out.write_all(text.as_bytes()).and_then(|()| out.flush()).err();
        }
    }

    /// A reader that has left, as `head` does, has had all that it wanted.
    pub fn finish(self, words: Phrases) -> Result<(), ToolError> {
        match self.failure {
            Some(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(ToolError(words.output_failed(error)))
            }
            _ => Ok(()),
        }
    }
}

/// Writes a line to standard error.
pub fn complain(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
