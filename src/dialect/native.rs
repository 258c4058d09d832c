//! The native protocol: each command's replies, then its closing line.

use super::error::ServeError;
use super::inbox::{Inbox, Watch};
use super::output::Output;
use super::wire::Wire;
use super::words::first_word;
use crate::locale::Locale;
use crate::protocol::{self, Command, Encoding, Error, Line};
use crate::session::{CommandName, Event, Problem, Sink};

#[derive(Clone, Copy, Debug, Default)]
pub struct OutputMode {
    pub encoding: Encoding,
    /// Whether the first error ends the run.
    pub strict: bool,
}

/// What is to happen after one source of commands.
#[derive(Debug)]
pub enum Next {
    GoOn,
    Leave,
    /// This line asks for another protocol.
    Switch(Line<'static>),
}

struct Printer<'a> {
    inbox: &'a mut Inbox,
    output: &'a Output,
    encoding: Encoding,
    locale: Locale,
}

impl Sink for Printer<'_> {
    fn send(&mut self, event: Event) {
        self.output.line_with(|text| self.encoding.write_event(&event, self.locale, text));
        if event.is_progress() {
            self.output.flush();
        }
    }

    fn thinking(&mut self) {
        self.inbox.watch(Watch::default(), self.output);
    }
}

fn read(line: Line<'_>) -> (u64, Result<Option<Command>, Problem>) {
    let command = line.text.map_err(Problem::from).and_then(|text| match line.file {
        Some(bytes) => {
            let settings = text.strip_prefix(CommandName::Import.name()).unwrap_or(&text);
            protocol::parse_upload(settings, bytes.into()).map(Some)
        }
        None => protocol::parse(&text),
    });
    (line.number, command)
}

fn is_stop(line: &str) -> bool {
    // The first word rules out nearly every line of a long script without parsing it twice.
    (!line.is_ascii() || first_word(line) == "stop")
        && protocol::parse(line) == Ok(Some(Command::Stop))
}

/// Runs `first`, if a line was read ahead, and then the rest of the input. Until a game begins,
/// it gives way to a line that `switches`.
pub fn speak(
    wire: &mut Wire,
    mode: OutputMode,
    mut first: Option<Line>,
    switches: fn(&str) -> bool,
) -> Result<Next, ServeError> {
    let Wire { engine, inbox, output } = wire;
    inbox.stop_on(is_stop);
    let mut has_game = false;
    while !output.is_broken() {
        has_game = has_game || engine.has_game();
        let next = if first.is_some() { first.take() } else { inbox.next(output)? };
        let Some(next) = next else { return Ok(Next::GoOn) };
        if !has_game && next.text.as_deref().is_ok_and(switches) {
            return Ok(Next::Switch(next.into_owned()));
        }
        let (line, command) = read(next);
        let locale = engine.locale();
        let mut printer = Printer { inbox, output, encoding: mode.encoding, locale };
        let result = match &command {
            Ok(None) => continue,
            // The inbox has done all that there is to do.
            Ok(Some(Command::Stop)) => Ok(()),
            Ok(Some(command)) => engine.execute(command, &mut printer),
            Err(error) => Err(error.clone()),
        };
        output.line_with(|text| mode.encoding.write_closing(&result, locale, text));
        match result {
            Err(problem) if mode.strict => {
                let error = Error::new(problem, locale);
                return Err(ServeError::Strict { source_name: inbox.name().into(), line, error });
            }
            _ if matches!(command, Ok(Some(Command::Quit))) => break,
            _ => {}
        }
    }
    Ok(Next::Leave)
}
