//! What a session borrows from its engine for one command.

use super::event::Event;
use super::external::ExternalEngines;
use crate::library::Book;
use crate::model::Notation;
use crate::search::{Signals, TranspositionTable};

/// Where a command's events go, as they arise.
pub trait Sink {
    fn send(&mut self, event: Event);

    /// The engine is about to think: the time to show what it has said, and to listen for `stop`.
    fn thinking(&mut self) {}

    /// Long work that has no event to show for it yet has come this far. The total may grow.
    fn progress(&mut self, _done: usize, _total: usize) {}
}

impl<F: FnMut(Event)> Sink for F {
    fn send(&mut self, event: Event) {
        self(event);
    }
}

pub struct Context<'a> {
    pub notation: Notation,
    pub threads: usize,
    pub multipv: usize,
    pub book: Option<&'a Book>,
    /// Those that are to think in place of our own.
    pub external: Option<&'a ExternalEngines>,
    pub table: &'a mut TranspositionTable,
    pub signals: &'a Signals,
    pub sink: &'a mut dyn Sink,
}
