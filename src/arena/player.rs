//! An engine over a whole match: started when it is needed, and again after a forfeit.

use std::time::Duration;

use super::MatchError;
use super::ending::Halt;
use super::gomocup::Brain;
use super::limits::Clock;
use super::process::{Process, Supervision};
use super::referee::Referee;
use super::spec::{Protocol, Spec};
use super::thought::Thought;
use super::uci::XiangqiEngine;

/// A request for a move.
pub struct Turn<'a> {
    pub referee: &'a Referee,
    /// What is left on each side's clock.
    pub clocks: [Option<Clock>; 2],
    /// The time after which the move is too late.
    pub allowed: Option<Duration>,
}

pub struct Answer {
    /// As the referee reads it.
    pub mv: String,
    pub spent: Duration,
    pub thought: Thought,
}

/// One protocol's side of the talk with a running engine.
pub trait Dialogue {
    fn new_game(&mut self, referee: &Referee) -> Result<(), Halt>;

    fn think(&mut self, turn: &Turn) -> Result<Answer, Halt>;

    fn quit(self: Box<Self>);
}

pub struct Player<'a> {
    pub spec: &'a Spec,
    supervision: &'a Supervision,
    running: Option<Box<dyn Dialogue + 'a>>,
}

impl<'a> Player<'a> {
    pub fn new(spec: &'a Spec, supervision: &'a Supervision) -> Self {
        Self { spec, supervision, running: None }
    }

    /// The engine, started if it is not running.
    pub fn engine(&mut self) -> Result<&mut (dyn Dialogue + 'a), Halt> {
        let running = self.running.take().map_or_else(|| self.start(), Ok)?;
        Ok(self.running.insert(running).as_mut())
    }

    fn start(&self) -> Result<Box<dyn Dialogue + 'a>, Halt> {
        let process = Process::start(self.spec, self.supervision).map_err(|error| {
            let place = self.spec.directory.iter().map(|path| format!(" in {}", path.display()));
            MatchError::Start(self.spec.program.clone(), place.collect(), error)
        })?;
        Ok(match self.spec.protocol {
            Protocol::Uci | Protocol::Ucci => Box::new(XiangqiEngine::greet(process, self.spec)?),
            Protocol::Gomocup => Box::new(Brain::greet(process, self.spec)),
        })
    }

    /// Ends the process at once: after a fault, nothing is known of its state.
    pub fn kill(&mut self) {
        self.running = None;
    }
}

impl Drop for Player<'_> {
    fn drop(&mut self) {
        self.running.take().into_iter().for_each(Dialogue::quit);
    }
}
