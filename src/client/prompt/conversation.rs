//! What a typed line does, and what is said of it.

use std::io;
use std::path::{Path, PathBuf};

use strum::IntoEnumIterator;

use super::key_watcher::KeyWatcher;
use super::narrator::Narrator;
use super::request::{self, Request};
use super::tutor::{Turn, Tutor};
use crate::client::ask::Ask;
use crate::client::autosave::{self, Autosave};
use crate::client::kept_games::KeptGame;
use crate::client::lesson::Lesson;
use crate::client::overview::Overview;
use crate::client::{players, usual};
use crate::locale::{Language, Phrases};
use crate::model::{GameKind, Notation};
use crate::protocol::{Checks, Command, Engine, SetOption};
use crate::records::ReadOptions;
use crate::session::{ClockAction, OptionName, with_session};

pub struct Conversation {
    pub engine: Engine,
    pub keys: KeyWatcher,
    autosave: Autosave,
    /// Whether the person has been told that moves in this finished game are a variation.
    knows_of_variation: bool,
    /// Whether the last line asked to leave, and was answered with what that would lose.
    is_asked_to_stay: bool,
    /// While there is one, the engine's game is a puzzle, of which `autosave` must not hear.
    lesson: Option<Lesson>,
    /// Whether the person has set the notation. Until then it follows the moves that they type.
    is_notation_chosen: bool,
}

impl Conversation {
    pub fn new(mut engine: Engine, keys: KeyWatcher, data_folder: Option<PathBuf>) -> Self {
        use_own_notation(&mut engine);
        Self {
            engine,
            keys,
            autosave: Autosave::new(data_folder),
            knows_of_variation: false,
            is_asked_to_stay: false,
            lesson: None,
            is_notation_chosen: false,
        }
    }

    /// The lines that answer it; `None` if the person leaves.
    pub fn hear(&mut self, line: &str) -> io::Result<Option<Vec<String>>> {
        if !self.is_notation_chosen
            && let Some(notation) = request::notation_of(line, &mut self.engine)
        {
            set_notation(&mut self.engine, notation);
        }
        let mut narrator = Narrator::new(&self.engine);
        let turn = match self.tutor(&mut narrator, |tutor| tutor.answer(line))? {
            Some(turn) => Ok(turn),
            None => request::read(line, &mut self.engine).map(Turn::Usual),
        };
        let was_asked_to_stay = std::mem::take(&mut self.is_asked_to_stay);
        match turn {
            Ok(Turn::Usual(Request::Run(commands))) if commands == [Command::Quit] => {
                let risk = self.autosave.cause_of_risk(self.words());
                let Some(cause) = risk.filter(|_| !was_asked_to_stay) else { return Ok(None) };
                self.is_asked_to_stay = true;
                narrator.alarm(&self.words().confirm_leaving(cause));
                return Ok(Some(narrator.take_lines()));
            }
            Ok(Turn::Usual(request)) => self.answer(request, &mut narrator)?,
            Ok(Turn::Done) => {}
            Ok(Turn::Finished) => self.return_to_game(&mut narrator),
            Err(problem) => narrator.refuse(&problem),
        }
        self.keep_game(&mut narrator);
        Ok(Some(narrator.take_lines()))
    }

    pub fn greet(&self) -> Vec<String> {
        let mut narrator = Narrator::new(&self.engine);
        narrator.greet();
        narrator.take_lines()
    }

    pub fn open(&mut self, record: PathBuf) -> io::Result<Vec<String>> {
        let mut narrator = Narrator::new(&self.engine);
        self.obey(&[Command::Load(record, Box::default())], &mut narrator)?;
        Ok(narrator.take_lines())
    }

    /// Keeps the game, and gives the last lines.
    pub fn end(&mut self) -> Vec<String> {
        let mut narrator = Narrator::new(&self.engine);
        self.end_lesson(&mut narrator);
        self.autosave.leave(&self.engine);
        if let Some(cause) = self.autosave.cause_of_risk(self.words()) {
            narrator.alarm(&self.words().game_lost(cause));
        }
        narrator.take_lines()
    }

    /// The game's name and `>`.
    pub fn label(&self) -> String {
        if let Some(lesson) = &self.lesson {
            return format!("{}> ", self.words().puzzle_label(lesson.number));
        }
        let game = self.engine.session();
        let name = game.map(|game| self.words().of(&game.kind()).to_lowercase());
        format!("{}> ", name.as_deref().unwrap_or("boardline"))
    }

    /// `None` if there is no lesson.
    fn tutor(
        &mut self,
        narrator: &mut Narrator,
        work: impl FnOnce(&mut Tutor) -> io::Result<Turn>,
    ) -> io::Result<Option<Turn>> {
        let Some(lesson) = &mut self.lesson else { return Ok(None) };
        let engine = &mut self.engine;
        work(&mut Tutor { lesson, engine, keys: &mut self.keys, narrator }).map(Some)
    }

    fn begin_lesson(
        &mut self,
        path: &Path,
        options: ReadOptions,
        narrator: &mut Narrator,
    ) -> io::Result<()> {
        self.end_lesson(narrator);
        self.autosave.leave(&self.engine);
        match Lesson::begin(path, options, &mut self.engine) {
            Ok(lesson) => self.lesson = Some(lesson),
            Err(problem) => narrator.refuse(&problem),
        }
        match self.tutor(narrator, |tutor| tutor.next_puzzle())? {
            Some(Turn::Finished) => {
                narrator.remark(&self.words().no_puzzles());
                self.end_lesson(narrator);
            }
            Some(_) => narrator.remark(&self.words().how_to_puzzle()),
            None => {}
        }
        Ok(())
    }

    fn end_lesson(&mut self, narrator: &mut Narrator) {
        if let Some(lesson) = self.lesson.take() {
            let tally = lesson.end(&mut self.engine);
            if let [over, advice @ ..] = &tally.summary(self.words())[..] {
                narrator.announce(&format!("\n{over}"));
                for sentence in advice {
                    narrator.remark(sentence);
                }
            }
        }
    }

    fn return_to_game(&mut self, narrator: &mut Narrator) {
        self.end_lesson(narrator);
        if self.engine.session().is_ok() {
            narrator.remark(&self.words().back_at_game());
        }
    }

    pub fn words(&self) -> Phrases {
        Phrases(self.engine.locale())
    }

    fn keep_game(&mut self, narrator: &mut Narrator) {
        if self.lesson.is_none() {
            self.autosave.keep(&self.engine);
        }
        if let Some(failure) = self.autosave.take_failure(self.words()) {
            narrator.alarm(&failure);
        }
    }

    fn answer(&mut self, request: Request, narrator: &mut Narrator) -> io::Result<()> {
        let words = self.words();
        match request {
            Request::Run(commands) => self.obey(&commands, narrator)?,
            Request::Help => narrator.tell(&words.short_help()),
            Request::Advice(text) => narrator.tell(&text),
            Request::Hint => {
                narrator.gives_hint = true;
                self.obey(&[usual::hint()], narrator)?;
            }
            Request::Puzzles(Some((path, options))) => {
                self.begin_lesson(&path, *options, narrator)?
            }
            Request::Puzzles(None) => narrator.remark(&words.puzzle_usage()),
            Request::Earlier => {
                let games = self.autosave.list();
                // The latest comes last, where the eye is.
                for (index, game) in games.iter().enumerate().rev() {
                    narrator.earlier_game(index + 1, Overview::of(game, words));
                }
                narrator.remark(&if games.is_empty() {
                    words.no_last_game()
                } else {
                    words.how_to_resume()
                });
            }
            Request::Resume(kind) => {
                let kinds = GameKind::iter().filter(|&any| kind.is_none_or(|kind| kind == any));
                match self.autosave.others(kinds).into_iter().next() {
                    Some(game) => self.resume(game, narrator),
                    None => narrator.remark(&match kind {
                        Some(kind) => words.no_last_game_of(words.of(&kind)),
                        None => words.no_last_game(),
                    }),
                }
            }
            Request::ResumeNumber(number) => match self.autosave.listed(number, &self.engine) {
                Some(game) => self.resume(game, narrator),
                None => narrator.remark(&words.no_such_earlier_game(number)),
            },
        }
        Ok(())
    }

    fn resume(&mut self, game: KeptGame, narrator: &mut Narrator) {
        let engine = &mut self.engine;
        let import = Command::Import(game.text.clone(), Box::default());
        match self.autosave.resume(game, engine) {
            Ok(events) => {
                for event in events {
                    narrator.hear(event);
                }
                self.knows_of_variation = false;
                start_persons_clock(engine);
                narrator.conclude(&import, engine);
            }
            Err(problem) => narrator.refuse(&problem),
        }
    }

    /// Runs commands. A collection's game that they load comes back as the person last left it.
    fn obey(&mut self, commands: &[Command], narrator: &mut Narrator) -> io::Result<()> {
        self.run_commands(commands, narrator)?;
        if let (Some(summary), Ok(game)) = (&narrator.opened, self.engine.session())
            && self.autosave.is_back_in_collection(summary)
            && let Some(kept) = self.autosave.unsaved_version(game.kind())
        {
            narrator.take_lines();
            self.resume(kept, narrator);
            narrator.remark(&self.words().unsaved_version());
        }
        Ok(())
    }

    /// Tells only of the last command, for which the others prepare.
    fn run_commands(&mut self, commands: &[Command], narrator: &mut Narrator) -> io::Result<()> {
        let engine = &mut self.engine;
        let Some((asked, preparations)) = commands.split_last() else { return Ok(()) };
        let command = asked.subject();
        let mut checks = Checks::of(asked, engine.locale());
        self.autosave.before(command, engine);
        let leaves_unfinished = autosave::replaces_game(command)
            && self.autosave.has_game()
            && engine.state().is_ok_and(|state| state.over.is_none() && state.ply > 0);
        narrator.draws_wide_boards = *command == Command::Board;
        let ply_before = ply(engine);
        if let Command::NewGame(game) = command
            && !self.is_notation_chosen
            && engine.session().is_ok_and(|any| any.kind() != game.kind())
        {
            use_own_notation(engine);
        }
        let mut result = preparations.iter().try_for_each(|command| engine.apply(command));
        if result.is_ok() {
            result = self.keys.run(engine, command, &mut checks, narrator)?;
        }
        // What the command did stays done, whatever `expect` makes of its replies.
        if result.is_ok() {
            self.autosave.after(command, engine);
            self.knows_of_variation &= !autosave::replaces_game(command);
            if plays_moves(command) && ply(engine) > ply_before {
                take_up_line(engine, &mut self.knows_of_variation, narrator);
            }
            if let Command::Set(option) = command {
                self.is_notation_chosen |= matches!(option, SetOption::Notation(_));
                follow_option(option.written().0, engine, narrator);
            }
            narrator.conclude(command, engine);
            if leaves_unfinished && !matches!(command, Command::Use(_)) {
                narrator.remark(&Phrases(engine.locale()).game_left());
            }
        }
        match checks.verdict(result) {
            Err(problem) => narrator.refuse(&problem),
            Ok(()) if matches!(asked, Command::Expect(_)) => {
                narrator.remark(&Phrases(engine.locale()).as_expected());
            }
            Ok(()) => {}
        }
        Ok(())
    }
}

fn set_notation(engine: &mut Engine, notation: Notation) {
    // The option takes any notation.
    let _ = engine.apply(&Command::Set(SetOption::Notation(notation)));
}

/// Sets the notation that goes with the language.
fn use_own_notation(engine: &mut Engine) {
    let is_chinese = engine.locale().language == Language::Chinese;
    set_notation(engine, if is_chinese { Notation::Chinese } else { Notation::Plain });
}

fn ply(engine: &Engine) -> Option<usize> {
    Some(with_session!(engine.session().ok()?, session => session.ply()))
}

fn plays_moves(command: &Command) -> bool {
    use Command as C;
    matches!(command, C::Move(_) | C::MoveUnanswered(_) | C::Bare(_) | C::Place(_) | C::Auto { .. })
}

/// Makes the line that is being played against the engine the game, unless that has ended.
fn take_up_line(engine: &mut Engine, knows_of_variation: &mut bool, narrator: &mut Narrator) {
    let words = Phrases(engine.locale());
    let Ok(any) = engine.session() else { return };
    let (end, has_ended, is_in_variation) = with_session!(any, session => {
        let record = session.record();
        let (cursor, end) = (record.cursor, record.end());
        (end, record.result().is_some(), cursor != end && !record.is_before_end(cursor))
    });
    // A game with a mode sees to this itself.
    let state = any.state();
    if state.engine.is_none() || state.mode.is_some() || state.node == end {
        return;
    }
    if !has_ended {
        if engine.apply(&Command::PlayOn).is_ok() {
            narrator.remark(&words.line_is_the_game());
        }
    } else if is_in_variation && !std::mem::replace(knows_of_variation, true) {
        narrator.remark(&words.moves_are_a_variation());
    }
}

/// The engine moves only when it is told to, so its own clock waits.
fn start_persons_clock(engine: &mut Engine) {
    let end = engine.session().map(|any| with_session!(any, session => session.record().end()));
    if let Ok(state) = engine.state()
        && state.ply > 0
        && end == Ok(state.node)
        && !players::is_engines_turn(&state)
    {
        // A game that has no clocks, or is over, refuses.
        let _ = engine.apply(&Command::Clocks(ClockAction::Start));
    }
}

fn follow_option(option: OptionName, engine: &mut Engine, narrator: &mut Narrator) {
    use OptionName as O;
    narrator.follow_options(engine);
    let changes_look = matches!(option, O::Style | O::Color | O::Flip | O::Notation | O::Numbers);
    if changes_look && engine.options().show {
        // With no game there is no board to draw.
        let _ = engine.execute(&Command::Board, &mut |event| narrator.hear(event));
    }
}

#[cfg(test)]
mod law;
