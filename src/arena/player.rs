//! An engine over a whole match: started when it is needed, and again after a forfeit.

use super::games::MatchGame;
use crate::external::{Dialogue, Halt, Process, Spec, Supervision};

pub struct Player<'a, G: MatchGame> {
    pub spec: &'a Spec,
    supervision: &'a Supervision,
    running: Option<Box<dyn Dialogue<G>>>,
}

impl<'a, G: MatchGame> Player<'a, G> {
    pub fn new(spec: &'a Spec, supervision: &'a Supervision) -> Self {
        Self { spec, supervision, running: None }
    }

    /// The engine, started if it is not running.
    pub fn engine(&mut self) -> Result<&mut dyn Dialogue<G>, Halt> {
        let running = match self.running.take() {
            Some(running) => running,
            None => G::greet(Process::start(self.spec, self.supervision)?, self.spec)?,
        };
        Ok(self.running.insert(running).as_mut())
    }

    /// Ends the process at once: after a fault, nothing is known of its state.
    pub fn kill(&mut self) {
        self.running = None;
    }
}

impl<G: MatchGame> Drop for Player<'_, G> {
    fn drop(&mut self) {
        if let Some(running) = self.running.take() {
            running.quit();
        }
    }
}
