//! An engine whose searches run on a thread of their own.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::client::ask::engine_thread;
use crate::client::spelling;
use crate::games::{AnyMove, View};
use crate::model::Notation;
use crate::model::words::{self, Word};
use crate::protocol::{Command, Engine, SetOption, Stopper};
use crate::session::{Event, MoveList, Moves, Problem, Sink, with_session};

enum Answer {
    Event(Event),
    /// In percent.
    Progress(usize),
    Closed(Result<(), Problem>),
}

struct Outbox(Sender<Answer>);

impl Sink for Outbox {
    fn send(&mut self, event: Event) {
        let _ = self.0.send(Answer::Event(event));
    }

    fn progress(&mut self, done: usize, total: usize) {
        let _ = self.0.send(Answer::Progress(100 * done / total.max(1)));
    }
}

/// The worker ends only with the link, or by a panic, which ends the program.
pub struct EngineLink {
    engine: Arc<Mutex<Engine>>,
    searches: Sender<Command>,
    answers: Receiver<Answer>,
    stopper: Stopper,
    is_thinking: bool,
    percent_done: usize,
}

fn lock(engine: &Mutex<Engine>) -> MutexGuard<'_, Engine> {
    engine.lock().unwrap_or_else(PoisonError::into_inner)
}

impl EngineLink {
    pub fn new(engine: Engine) -> io::Result<Self> {
        let stopper = engine.stopper();
        let engine = Arc::new(Mutex::new(engine));
        let (searches, inbox) = mpsc::channel();
        let (outbox, answers) = mpsc::channel();
        let shared = Arc::clone(&engine);
        engine_thread().spawn(move || {
            let mut outbox = Outbox(outbox);
            for command in inbox {
                let result = lock(&shared).execute(&command, &mut outbox);
                let _ = outbox.0.send(Answer::Closed(result));
            }
        })?;
        Ok(Self { engine, searches, answers, stopper, is_thinking: false, percent_done: 0 })
    }

    /// The engine, for work that takes no time to speak of. A search is ended, and its answer lost.
    pub fn engine(&mut self) -> MutexGuard<'_, Engine> {
        if std::mem::take(&mut self.is_thinking) {
            self.stopper.stop();
            self.answers.iter().find(|answer| matches!(answer, Answer::Closed(_)));
            let _ = lock(&self.engine).apply(&Command::Stop);
        }
        lock(&self.engine)
    }

    /// Starts a search, whose events [`Self::news`] gives.
    pub fn think(&mut self, command: Command) {
        drop(self.engine());
        let _ = self.searches.send(command);
        self.is_thinking = true;
        self.percent_done = 0;
    }

    /// Makes these moves its game, from the start that another engine's `head` tells of.
    pub fn take_line(
        &mut self,
        head: &MoveList,
        moves: Vec<AnyMove>,
        notation: Notation,
    ) -> Result<(), Problem> {
        let fen = if head.is_set_up { Some(head.fen.clone()) } else { None };
        let mut engine = self.engine();
        engine.apply(&Command::Set(SetOption::Notation(notation)))?;
        engine.apply(&Command::Position { fen, moves: Moves::default() })?;
        if !moves.is_empty() {
            engine.apply(&Command::Variation(Moves::Known(moves)))?;
        }
        Ok(())
    }

    /// The move that a person has typed. A point alone is whatever an opening rule wants there.
    pub fn read_move(&mut self, typed: &str, view: &View) -> Result<AnyMove, Problem> {
        let text = words::narrow(typed);
        // Only between a row and a column does a space mean something.
        let is_numbered = matches!(view, View::Gomoku(_)) && text.starts_with(char::is_numeric);
        let word = if is_numbered { Word::new(&text) } else { text.split_whitespace().collect() };
        let moves = spelling::decision(typed, view).unwrap_or(Moves::Words(vec![word]));
        with_session!(self.engine().session()?, session => session.read_move(&moves))
    }

    pub fn is_thinking(&self) -> bool {
        self.is_thinking
    }

    /// How far work that tells of its progress has come.
    pub fn percent_done(&self) -> usize {
        self.percent_done
    }

    /// The search's events since the last call, without waiting.
    pub fn news(&mut self) -> Result<Vec<Event>, Problem> {
        let mut events = Vec::new();
        for answer in self.answers.try_iter() {
            match answer {
                Answer::Event(event) => events.push(event),
                Answer::Progress(percent) => self.percent_done = percent,
                Answer::Closed(result) => {
                    self.is_thinking = false;
                    result?;
                }
            }
        }
        Ok(events)
    }
}

impl Drop for EngineLink {
    fn drop(&mut self) {
        self.stopper.stop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::ask::Ask;
    use crate::model::GameKind;
    use crate::records::NewGame;
    use crate::session::{Go, Perft};

    #[test]
    fn a_command_ends_a_search_and_later_searches_still_run() {
        let mut link = EngineLink::new(Engine::new()).unwrap();
        link.engine().ask(Command::NewGame(NewGame::usual(GameKind::Gomoku).into())).unwrap();
        link.think(Command::Go(Go { infinite: true, ..Go::default() }.into()));
        assert_eq!(link.engine().ask(Command::IsReady), Ok(vec![Event::Ready]));
        let events = link.engine().ask(Command::Perft { depth: 2, divide: false }).unwrap();
        assert!(matches!(events[..], [Event::Perft(Perft { nodes: 65_280, .. })]));
    }
}
