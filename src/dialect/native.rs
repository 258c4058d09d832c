//! The native protocol: each command's replies, then its closing line.

use super::inbox::{Inbox, Watch};
use super::{Output, ServeError, Wire, first_word};
use crate::engine::Sink;
use crate::game::Error;
use crate::protocol::{self, Command, Line, Reply};

#[derive(Clone, Copy, Debug, Default)]
pub struct Manner {
    pub json: bool,
    /// Whether the first error ends the run.
    pub strict: bool,
}

/// What is to happen after one source of commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    GoOn,
    Leave,
}

struct Printer<'a> {
    inbox: &'a mut Inbox,
    output: &'a Output,
    json: bool,
}

impl Sink for Printer<'_> {
    fn reply(&mut self, reply: Reply) {
        self.output.line_with(|text| match self.json {
            true => text.push_str(&reply.to_json()),
            false => reply.write_text(text),
        });
        if matches!(reply.keyword(), "info" | "divide") {
            self.output.flush();
        }
    }

    fn thinking(&mut self) {
        self.inbox.watch(Watch::default(), self.output);
    }
}

fn read(line: Line<'_>) -> (u64, Result<Option<Command>, Error>) {
    (line.number, line.text.and_then(|text| protocol::parse(&text)))
}

fn is_stop(line: &str) -> bool {
    // The first word rules out nearly every line of a long script without parsing it twice.
    (!line.is_ascii() || first_word(line) == "stop")
        && protocol::parse(line) == Ok(Some(Command::Stop))
}

/// Runs `first`, if a line was read ahead, and then the rest of the input.
pub fn speak(wire: &mut Wire, manner: Manner, mut first: Option<Line>) -> Result<Next, ServeError> {
    let Wire { engine, inbox, output } = wire;
    inbox.stop_on(is_stop);
    while !output.is_broken() {
        let (line, command) = match first.take() {
            Some(line) => read(line),
            None => match inbox.next(output)? {
                Some(line) => read(line),
                None => return Ok(Next::GoOn),
            },
        };
        let mut printer = Printer { inbox, output, json: manner.json };
        let result = match &command {
            Ok(None) => continue,
            // The inbox has done all that there is to do.
            Ok(Some(Command::Stop)) => Ok(()),
            Ok(Some(command)) => engine.execute(command, &mut printer),
            Err(error) => Err(error.clone()),
        };
        printer.reply(Reply::closing(&result));
        match result {
            Err(error) if manner.strict => {
                return Err(ServeError::Strict { source_name: inbox.name().into(), line, error });
            }
            _ if matches!(command, Ok(Some(Command::Quit))) => break,
            _ => {}
        }
    }
    Ok(Next::Leave)
}
