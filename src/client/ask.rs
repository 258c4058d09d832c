//! Putting questions to an engine.

use std::thread;

use crate::library::Tally;
use crate::model::GameKind;
use crate::protocol::{Command, Engine};
use crate::records::Tags;
use crate::records::{Format, NewGame};
use crate::session::{Event, Legal, Listed, MoveList, NotatedMove, Problem, SettingInfo, State};

/// A thread with as much stack for searching as a main thread has.
pub fn engine_thread() -> thread::Builder {
    thread::Builder::new().name("engine".into()).stack_size(8 << 20)
}

/// What each event that fits a pattern holds.
macro_rules! pick {
    ($events:expr, $pattern:pat => $value:expr) => {
        $events.into_iter().filter_map(|event| match event {
            $pattern => Some($value),
            _ => None,
        })
    };
}

pub trait Ask {
    /// Runs a command that takes no time to speak of.
    fn ask(&mut self, command: Command) -> Result<Vec<Event>, Problem>;

    fn game(&mut self) -> Result<NewGame, Problem> {
        answer(pick!(self.ask(Command::Settings(None))?, Event::Game(game) => game))
    }

    fn state(&mut self) -> Result<State, Problem> {
        answer(pick!(self.ask(Command::State)?, Event::State(state) => *state))
    }

    fn legal(&mut self) -> Result<Legal, Problem> {
        answer(pick!(self.ask(Command::Legal(None))?, Event::Legal(legal) => legal))
    }

    /// A tree of more than `max_nodes` moves is listed with its variations folded.
    fn move_list(&mut self, max_nodes: usize) -> Result<(MoveList, Vec<Listed>), Problem> {
        let mut events = self.ask(Command::MoveList(max_nodes))?.into_iter();
        let head = answer(pick!(&mut events, Event::MoveList(head) => *head))?;
        Ok((head, pick!(events, Event::Listed(listed) => *listed).collect()))
    }

    fn book(&mut self) -> Result<Vec<(NotatedMove, Tally)>, Problem> {
        Ok(pick!(self.ask(Command::Book(Box::default()))?, Event::Book(mv, tally) => (mv, tally))
            .collect())
    }

    fn fen(&mut self) -> Result<String, Problem> {
        answer(pick!(self.ask(Command::Fen)?, Event::Fen(fen) => fen))
    }

    fn export(&mut self, format: Format) -> Result<String, Problem> {
        answer(pick!(self.ask(Command::Export(format))?, Event::Export(text) => text))
    }

    fn tags(&mut self) -> Result<Tags, Problem> {
        let mut tags = Tags::default();
        for (name, value) in
            pick!(self.ask(Command::Tags)?, Event::Tag { name, value } => (name, value))
        {
            tags.add(&name, &value);
        }
        Ok(tags)
    }

    /// The settings that a game takes.
    fn settings(&mut self, game: GameKind) -> Vec<SettingInfo> {
        let events = self.ask(Command::Settings(Some(game))).unwrap_or_default();
        pick!(events, Event::Setting(setting) => setting).collect()
    }
}

/// The one answer to a question that only the lack of a game leaves unanswered.
fn answer<T>(mut answers: impl Iterator<Item = T>) -> Result<T, Problem> {
    answers.next().ok_or(Problem::NoGame)
}

impl Ask for Engine {
    fn ask(&mut self, command: Command) -> Result<Vec<Event>, Problem> {
        let mut events = Vec::new();
        self.execute(&command, &mut |event| events.push(event))?;
        Ok(events)
    }
}
