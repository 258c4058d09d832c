//! The engine on a worker thread, reached by protocol lines.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};

use crate::client::prompt::phrases;
use crate::engine::{Engine, Stopper};
use crate::game::{Error, ErrorCode};
use crate::protocol::Reply;

enum Answer {
    Line(Reply),
    Closed(Result<(), Error>),
}

pub struct Link {
    lines: Sender<String>,
    answers: Receiver<Answer>,
    stopper: Stopper,
    is_thinking: bool,
}

fn gone() -> Error {
    Error::new(ErrorCode::Io, "the engine has ended")
}

impl Link {
    pub fn new() -> io::Result<Self> {
        let mut engine = Engine::new();
        engine.keep_scores();
        let stopper = engine.stopper();
        let (lines, inbox) = mpsc::channel::<String>();
        let (outbox, answers) = mpsc::channel();
        phrases::engine_thread().spawn(move || {
            for line in inbox {
                let result = engine.run_with(&line, |reply| drop(outbox.send(Answer::Line(reply))));
                let _ = outbox.send(Answer::Closed(result));
            }
        })?;
        Ok(Self { lines, answers, stopper, is_thinking: false })
    }

    /// Runs a command that takes no time to speak of. A search is abandoned first.
    pub fn run(&mut self, line: &str) -> Result<Vec<Reply>, Error> {
        self.send(line)?;
        self.replies()
    }

    /// Runs a command that has one reply.
    pub fn ask(&mut self, line: &str) -> Result<Reply, Error> {
        self.run(line)?.into_iter().next().ok_or_else(gone)
    }

    /// Starts a search, whose replies [`Self::news`] gives.
    pub fn think(&mut self, line: &str) -> Result<(), Error> {
        self.send(line)?;
        self.is_thinking = true;
        Ok(())
    }

    pub fn is_thinking(&self) -> bool {
        self.is_thinking
    }

    /// The search's replies since the last call, without waiting.
    pub fn news(&mut self) -> Result<Vec<Reply>, Error> {
        let mut replies = Vec::new();
        for answer in self.answers.try_iter() {
            match answer {
                Answer::Line(reply) => replies.push(reply),
                Answer::Closed(result) => {
                    self.is_thinking = false;
                    result?;
                }
            }
        }
        Ok(replies)
    }

    /// Ends a search, if one is running, and drops its answer.
    pub fn abandon(&mut self) {
        if std::mem::take(&mut self.is_thinking) {
            self.stopper.stop();
            let _ = self.replies();
            let _ = self.run("stop");
        }
    }

    fn send(&mut self, line: &str) -> Result<(), Error> {
        self.abandon();
        self.lines.send(line.to_owned()).map_err(|_| gone())
    }

    fn replies(&self) -> Result<Vec<Reply>, Error> {
        let mut replies = Vec::new();
        loop {
            match self.answers.recv().map_err(|_| gone())? {
                Answer::Line(reply) => replies.push(reply),
                Answer::Closed(result) => return result.map(|()| replies),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_ends_a_search_and_later_searches_still_run() {
        let mut link = Link::new().unwrap();
        link.run("newgame gomoku").unwrap();
        link.think("go infinite").unwrap();
        assert_eq!(link.ask("isready").unwrap().keyword(), "readyok");
        assert_eq!(link.ask("perft 2").unwrap().get("nodes").unwrap(), "65280");
    }
}
