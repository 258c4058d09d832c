//! Driving a Snake bot, or one of boardline's own pilots. Each game has a process of its own.

use std::time::Duration;

use crate::external::{Answer, EngineError, EngineInfo, Fault, Halt, Process, Protocol, Spec};
use crate::games::Snake;
use crate::games::snake::Direction;
use crate::locale::Locale;
use crate::model::{GameText, Quoted, TimeControl, printable, words};
use crate::protocol::Encoding;
use crate::session::{Event, Session};

/// A bot has no handshake, so its first answer may take this much longer than its limits allow.
const USUAL_STARTUP: Duration = Duration::from_secs(2);

pub struct SnakeBot<'a> {
    process: Process,
    spec: &'a Spec,
    has_answered: bool,
}

/// A request for a step.
pub struct SnakeTurn<'a> {
    pub session: &'a Session<Snake>,
    /// The step that led here.
    pub last: Option<Direction>,
    /// What is left on the clock.
    pub clock: Option<TimeControl>,
    /// The time after which the step is too late.
    pub allowed: Option<Duration>,
}

impl<'a> SnakeBot<'a> {
    pub fn greet(
        mut process: Process,
        spec: &'a Spec,
        session: &Session<Snake>,
    ) -> Result<Self, Halt> {
        let game = reply_line(&Event::Game(session.saved().settings()));
        let options = spec.options.iter();
        let options = options.map(|(name, value)| format!("set {name} {}", words::quote(value)));
        let further = options.chain(spec.init.iter().cloned());
        if spec.protocol == Protocol::Native {
            // The `game` line is the command that makes its game, but for the keyword.
            for command in [format!("new{game}")].into_iter().chain(further) {
                process.send(&command);
                if let (Err(line), _) = process.wait_for("ok", None, read_closing)? {
                    return Err(EngineError::Refusal(spec.name.clone(), line).into());
                }
            }
        } else {
            process.send(&game);
            for line in further {
                process.send(&line);
            }
        }
        Ok(Self { process, spec, has_answered: false })
    }

    pub fn think(&mut self, step: &SnakeTurn) -> Result<Answer<Option<Direction>>, Halt> {
        if self.spec.protocol == Protocol::Native {
            self.ask_pilot(step)
        } else {
            self.ask_bot(step)
        }
    }

    pub fn quit(self) {
        self.process.close();
    }

    fn ask_bot(&mut self, step: &SnakeTurn) -> Result<Answer<Option<Direction>>, Halt> {
        let startup = self.spec.startup.unwrap_or(USUAL_STARTUP);
        let grace = if self.has_answered { Duration::ZERO } else { startup };
        self.process.send(&reply_line(&Event::State(step.session.state().into())));
        let allowed = step.allowed.map(|allowed| allowed + grace);
        let (mv, spent) = self.process.wait_for("move", allowed, read_answer)?;
        self.has_answered = true;
        Ok(Answer { choice: mv?, spent: spent.saturating_sub(grace), info: EngineInfo::default() })
    }

    fn ask_pilot(&mut self, step: &SnakeTurn) -> Result<Answer<Option<Direction>>, Halt> {
        let clock = step.clock.into_iter().flat_map(|clock| {
            [("wtime", clock.base.as_millis()), ("winc", clock.increment.as_millis())]
        });
        let last = step.last.map(|last| format!("move {last}\n")).unwrap_or_default();
        self.process.send(&format!("{last}{}", self.spec.limits.go_line(clock)));
        let (mv, spent) = self.process.wait_for("bestmove", step.allowed, |line| {
            match line.strip_prefix("bestmove ") {
                Some(word) => Some(read_step(word)),
                None => read_closing(line)?.err().map(|line| Err(Fault::Refusal(line))),
            }
        })?;
        Ok(Answer { choice: mv?, spent, info: EngineInfo::default() })
    }
}

fn reply_line(event: &Event) -> String {
    let mut line = String::new();
    Encoding::Text.write_event(event, Locale::default(), &mut line);
    line
}

/// `ok`, or the line of an error.
fn read_closing(line: &str) -> Option<Result<(), String>> {
    match line.split_whitespace().next()? {
        "ok" => Some(Ok(())),
        "error" => Some(Err(printable(line).into())),
        _ => None,
    }
}

/// One step, alone or after `move` or `bestmove`; `None` for a line that is no answer.
fn read_answer(line: &str) -> Option<Result<Option<Direction>, Fault>> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [] | ["info", ..] => None,
        [first, ..] if first.starts_with('#') => None,
        [word] | ["move" | "bestmove", word] => Some(read_step(word)),
        _ => Some(Err(Fault::NoMove(Quoted::new(line)))),
    }
}

/// Reads the word for one step.
fn read_step(word: &str) -> Result<Option<Direction>, Fault> {
    let mut moves = Vec::new();
    Snake::parse_moves(&[word], &mut moves).map_err(Fault::illegal)?;
    let [mv] = moves.try_into().map_err(|_| Fault::NoMove(Quoted::new(word)))?;
    Ok(mv)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_one_step() {
        for line in ["u", "UP", "move u", "bestmove up"] {
            assert_eq!(read_answer(line), Some(Ok(Some(Direction::Up))), "{line}");
        }
        for line in ["", "info thinking", "# thinking"] {
            assert_eq!(read_answer(line), None, "{line}");
        }
        for line in ["uu", "u r", "north", "move"] {
            assert_eq!(read_answer(line).unwrap().unwrap_err().name(), "illegal-move", "{line}");
        }
    }
}
