//! The engine of one of the page's tabs, wherever it runs: on the server, or in a worker. It reaches
//! no files, and takes uploads in their place.

mod outgoing;
mod transfers;

use crate::protocol::{self, Command, Engine};
use crate::session::{Problem, SyntaxError};
use outgoing::Relay;
pub use outgoing::{Outgoing, TabMessage};
use transfers::Transfers;

const MAX_HASH_MIB: usize = 128;

/// What one message asks for.
pub enum Task {
    Nothing,
    Command(Command),
    /// A line that says what they are, then a file's bytes.
    Upload(Vec<u8>),
    Refused(Problem),
}

impl Task {
    pub fn of_line(line: &str) -> Self {
        let line = line.trim_end_matches(['\r', '\n']);
        if line.contains(['\r', '\n']) {
            return Self::Refused(SyntaxError::SeveralLines.into());
        }
        match protocol::parse(line) {
            Ok(command) => command.map_or(Self::Nothing, Self::Command),
            Err(error) => Self::Refused(error),
        }
    }

    /// Whether it ends all thinking from the moment that it is queued.
    pub fn is_stop(&self) -> bool {
        matches!(self, Self::Command(Command::Stop))
    }
}

pub struct TabEngine {
    engine: Engine,
    transfers: Transfers,
}

impl TabEngine {
    pub fn new(mut engine: Engine, max_threads: usize) -> Self {
        engine.confine(MAX_HASH_MIB, max_threads);
        engine.keep_scores();
        Self { engine, transfers: Transfers::default() }
    }

    /// Gives `post` each reply, and then the closing one.
    pub fn run(&mut self, task: Task, post: &dyn Fn(Outgoing)) {
        let Self { engine, transfers } = self;
        let mut relay = Relay { post, locale: engine.locale() };
        let result = match task {
            Task::Nothing => Ok(()),
            Task::Command(command) => transfers.execute(&command, engine, &mut relay),
            Task::Upload(message) => transfers.receive(&message, engine, &mut relay),
            Task::Refused(error) => Err(error),
        };
        relay.close(&result);
    }
}
