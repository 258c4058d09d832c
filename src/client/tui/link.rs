//! The engine on a worker thread.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};

use crate::client::ask::{Ask, engine_thread};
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

type Job = Box<dyn FnOnce(&mut Engine, &mut Outbox) + Send>;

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
    jobs: Sender<Job>,
    answers: Receiver<Answer>,
    stopper: Stopper,
    is_thinking: bool,
    percent_done: usize,
}

impl EngineLink {
    pub fn new(mut engine: Engine) -> io::Result<Self> {
        let stopper = engine.stopper();
        let (jobs, inbox) = mpsc::channel::<Job>();
        let (outbox, answers) = mpsc::channel();
        engine_thread().spawn(move || {
            let mut outbox = Outbox(outbox);
            for job in inbox {
                job(&mut engine, &mut outbox);
            }
        })?;
        Ok(Self { jobs, answers, stopper, is_thinking: false, percent_done: 0 })
    }

    /// Starts a search, whose events [`Self::news`] gives.
    pub fn think(&mut self, command: Command) {
        self.send(command);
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
        self.ask(Command::Set(SetOption::Notation(notation)))?;
        self.ask(Command::Position { fen, moves: Moves::default() })?;
        if !moves.is_empty() {
            self.ask(Command::Variation(Moves::Known(moves)))?;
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
        self.with_engine(move |engine| with_session!(engine.session()?, it => it.read_move(&moves)))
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

    /// Ends a search, if one is running, and drops its answer.
    pub fn abandon(&mut self) {
        if std::mem::take(&mut self.is_thinking) {
            self.stopper.stop();
            let _ = self.wait();
            let _ = self.ask(Command::Stop);
        }
    }

    fn send(&mut self, command: Command) {
        self.abandon();
        let _ = self.jobs.send(Box::new(move |engine, outbox| {
            let result = engine.execute(&command, outbox);
            let _ = outbox.0.send(Answer::Closed(result));
        }));
    }

    /// The events of the command that is running, once it has ended.
    fn wait(&self) -> Result<Vec<Event>, Problem> {
        let mut events = Vec::new();
        for answer in &self.answers {
            match answer {
                Answer::Event(event) => events.push(event),
                Answer::Progress(_) => {}
                Answer::Closed(result) => return result.map(|()| events),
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

impl Ask for EngineLink {
    /// A search is abandoned first.
    fn ask(&mut self, command: Command) -> Result<Vec<Event>, Problem> {
        self.send(command);
        self.wait()
    }

    fn with_engine<T: Send + 'static>(
        &mut self,
        job: impl FnOnce(&mut Engine) -> T + Send + 'static,
    ) -> T {
        self.abandon();
        let (sender, answer) = mpsc::channel();
        let _ = self.jobs.send(Box::new(move |engine, _| drop(sender.send(job(engine)))));
        answer.recv().expect("the worker lives as long as its link")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::GameKind;
    use crate::records::NewGame;
    use crate::session::{Go, Perft};

    #[test]
    fn a_command_ends_a_search_and_later_searches_still_run() {
        let mut link = EngineLink::new(Engine::new()).unwrap();
        link.ask(Command::NewGame(NewGame::usual(GameKind::Gomoku).into())).unwrap();
        link.think(Command::Go(Go { infinite: true, ..Go::default() }.into()));
        assert_eq!(link.ask(Command::IsReady), Ok(vec![Event::Ready]));
        let events = link.ask(Command::Perft { depth: 2, divide: false }).unwrap();
        assert!(matches!(events[..], [Event::Perft(Perft { nodes: 65_280, .. })]));
    }
}
