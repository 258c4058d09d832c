//! The engine with its two streams, as a dialect works them.

use std::io::Read;

use super::error::ServeError;
use super::inbox::{Inbox, Watch};
use super::output::Output;
use crate::model::words;
use crate::protocol::{Engine, Line, Lines};
use crate::session::{Event, Problem, Sink};

/// Gives the line, if any, that an event becomes in a dialect.
type Translate<'a> = &'a mut dyn FnMut(Event) -> Option<String>;

pub struct Wire<'a> {
    pub engine: &'a mut Engine,
    pub inbox: Inbox,
    pub output: &'a Output,
}

impl<'a> Wire<'a> {
    pub fn new(
        engine: &'a mut Engine,
        name: &str,
        source: impl Read + Send + 'static,
        output: &'a Output,
    ) -> Self {
        let inbox = Inbox::new(name, Lines::new(source), engine.signals());
        Self { engine, inbox, output }
    }

    /// The next line with something on it; `None` when either stream has ended.
    pub fn next_line(&mut self) -> Result<Option<Line<'static>>, ServeError> {
        while !self.output.is_broken() {
            match self.inbox.next(self.output)? {
                Some(line) if line.text.as_deref().is_ok_and(words::is_blank) => {}
                line => return Ok(line.map(Line::into_owned)),
            }
        }
        Ok(None)
    }

    /// Has the engine think, under `watch`, and prints its events as they arise.
    pub fn think(
        &mut self,
        search: impl FnOnce(&mut Engine, &mut dyn Sink) -> Result<(), Problem>,
        watch: Watch,
        translate: Translate,
    ) -> Result<(), Problem> {
        let Self { engine, inbox, output } = self;
        search(engine, &mut Interpreter { inbox, output, watch: Some(watch), translate })
    }
}

struct Interpreter<'a> {
    inbox: &'a mut Inbox,
    output: &'a Output,
    watch: Option<Watch>,
    translate: Translate<'a>,
}

impl Sink for Interpreter<'_> {
    fn send(&mut self, event: Event) {
        if let Some(line) = (self.translate)(event) {
            self.output.say(&line);
        }
    }

    fn thinking(&mut self) {
        self.inbox.watch(self.watch.take().unwrap_or_default(), self.output);
    }
}
