//! The prompt during a lesson: a typed move is a guess, and nothing shows the answer unasked.

use std::io;

use super::key_watcher::KeyWatcher;
use super::narrator::Narrator;
use super::request::{self, Request};
use crate::client::ask::Ask;
use crate::client::lesson::{self, Hint, Lesson, Step};
use crate::locale::{LessonWord, Phrases};
use crate::model::printable;
use crate::protocol::{Checks, Command, Engine, SetOption};
use crate::session::{Moves, NotatedMove, Solved, Warning};

/// What a line leaves for the prompt to do.
pub enum Turn {
    Done,
    /// The lesson is at its end.
    Finished,
    /// It is run as at any other time.
    Usual(Request),
}

pub struct Tutor<'a> {
    pub lesson: &'a mut Lesson,
    pub engine: &'a mut Engine,
    pub keys: &'a mut KeyWatcher,
    pub narrator: &'a mut Narrator,
}

impl Tutor<'_> {
    pub fn answer(&mut self, line: &str) -> io::Result<Turn> {
        match LessonWord::named(line) {
            Some(LessonWord::Answer) => return self.give_up(),
            Some(LessonWord::Skip) => {
                self.lesson.skip();
                return self.next_puzzle();
            }
            Some(LessonWord::Done) => return Ok(Turn::Finished),
            None => {}
        }
        match request::read(line, self.engine) {
            Ok(Request::Hint) => self.hint()?,
            Ok(Request::Help) => self.narrator.tell(&self.words().lesson_help()),
            Ok(request @ Request::Puzzles(..)) => return Ok(Turn::Usual(request)),
            Ok(Request::Run(commands)) => match &commands[..] {
                [Command::Bare(moves)] if !self.engine.reads(moves) => {
                    return Ok(Turn::Usual(Request::Run(commands)));
                }
                [Command::Move(moves) | Command::Bare(moves) | Command::Guess(moves)] => {
                    return self.guess(&Command::Guess(moves.clone()));
                }
                [Command::Place(point)] => {
                    return self.guess(&Command::Guess(Moves::Words(vec![point.clone()])));
                }
                others if others.iter().all(keeps_the_secret) => {
                    return Ok(Turn::Usual(Request::Run(commands)));
                }
                _ => self.narrator.remark(&self.words().not_in_lesson()),
            },
            Ok(_) => self.narrator.remark(&self.words().not_in_lesson()),
            Err(problem) => self.narrator.refuse(&problem),
        }
        Ok(Turn::Done)
    }

    /// Sets the next record that can be a puzzle.
    pub fn next_puzzle(&mut self) -> io::Result<Turn> {
        let words = self.words();
        while let Some((place, opened)) = self.lesson.open_next(self.engine) {
            let source = words.game_of_file(printable(&place.file.to_string_lossy()), place.game);
            self.narrator.tell("");
            self.narrator.announce(&words.puzzle_heading(self.lesson.number, self.lesson.count));
            self.narrator.remark(&source);
            match opened {
                Ok(warnings) => {
                    for warning in warnings {
                        self.narrator.hear(Warning::Record(warning).into());
                    }
                    self.set_task()?;
                    return Ok(Turn::Done);
                }
                Err(problem) => {
                    let cause = words.trouble(&problem);
                    self.narrator.announce(&words.puzzle_passed_over(self.lesson.number, cause));
                }
            }
        }
        Ok(Turn::Finished)
    }

    fn set_task(&mut self) -> io::Result<()> {
        let heading = lesson::heading(&self.engine.tags().unwrap_or_default());
        if !heading.is_empty() {
            self.narrator.remark(&heading);
        }
        if self.engine.options().show {
            self.run(&Command::Board)?;
        }
        let moves = self.reveal()?.and_then(|answer| answer.moves);
        if let Ok(state) = self.engine.state()
            && let Some(colour) = state.actor
        {
            self.narrator.announce(&self.words().puzzle_task(colour, moves));
        }
        Ok(())
    }

    fn guess(&mut self, guess: &Command) -> io::Result<Turn> {
        let words = self.words();
        self.run(guess)?;
        let Some(guessed) = self.narrator.guessed.take() else { return Ok(Turn::Done) };
        match self.lesson.note(&guessed, self.engine) {
            Ok(Step::GoesOn) => {}
            Ok(Step::BackToRecord([back, guess])) => {
                self.narrator.take_lines();
                self.narrator.announce(&words.good_but_not_recorded(words.both_ways(&guessed.mv)));
                if self.engine.apply(&back).is_ok() {
                    return self.guess(&guess);
                }
            }
            Ok(Step::Solved | Step::Lost) => return self.conclude(&[]),
            Err(problem) => self.narrator.refuse(&problem),
        }
        Ok(Turn::Done)
    }

    fn hint(&mut self) -> io::Result<()> {
        let answer = self.reveal()?.and_then(|answer| answer.line.into_iter().next());
        let (Some(answer), Ok(state)) = (answer, self.engine.state()) else { return Ok(()) };
        let words = self.words();
        self.narrator.announce(&match self.lesson.hint(answer, &state.view, words) {
            Hint::Part(sentence) => sentence,
            Hint::Move(mv) => words.hint(words.both_ways(&mv)),
        });
        Ok(())
    }

    fn give_up(&mut self) -> io::Result<Turn> {
        let Some(answer) = self.reveal()? else { return Ok(Turn::Done) };
        self.narrator.tell_line(self.words().answer_heading(), &answer.line);
        self.lesson.give_up();
        self.conclude(&answer.line)
    }

    fn conclude(&mut self, answer: &[NotatedMove]) -> io::Result<Turn> {
        for comment in lesson::comments(self.engine, answer, self.words()) {
            for line in comment.lines() {
                self.narrator.remark(&printable(line));
            }
        }
        self.narrator.tell(&self.lesson.tally.line(self.words()));
        self.next_puzzle()
    }

    /// `None` if it was stopped.
    fn reveal(&mut self) -> io::Result<Option<Solved>> {
        self.run(&Command::Reveal)?;
        Ok(self.narrator.solved.take())
    }

    fn run(&mut self, command: &Command) -> io::Result<()> {
        let mut checks = Checks::of(command, self.engine.locale());
        match self.keys.run(self.engine, command, &mut checks, self.narrator)? {
            Ok(()) => self.narrator.tell_result(),
            Err(problem) => self.narrator.refuse(&problem),
        }
        Ok(())
    }

    fn words(&self) -> Phrases {
        Phrases(self.engine.locale())
    }
}

/// Whether a command neither changes the puzzle nor shows what follows its position.
fn keeps_the_secret(command: &Command) -> bool {
    use Command as C;
    match command {
        // These belong to a game, and would go with the puzzle.
        C::Set(
            SetOption::Opponent(_)
            | SetOption::Level(_)
            | SetOption::Pilot(_)
            | SetOption::Observe(_),
        ) => false,
        C::Set(_) => true,
        C::Board | C::Fen | C::Legal(_) | C::History | C::Help(_) | C::Stop | C::Quit => true,
        _ => false,
    }
}
