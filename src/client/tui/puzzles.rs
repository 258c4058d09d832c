//! A lesson on the full screen. It has an engine of its own, so the game behind it is not touched.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ratatui::crossterm::event::{KeyCode, MouseEvent};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::board::{self, Hand, Marks, points};
use super::canvas::{ALARM, BOLD, CHEER, Canvas, FAINT, PLAIN};
use super::link::EngineLink;
use super::scene::{self, Pane, Room, SceneContext};
use crate::client::ask::Ask;
use crate::client::lesson::{self, Hint, Lesson, Step};
use crate::client::text;
use crate::games::{AnyMove, View};
use crate::locale::{KeyList, Locale, Phrases};
use crate::model::{GameKind, printable};
use crate::protocol::{Command, Engine, SetOption};
use crate::records::ReadOptions;
use crate::session::{
    Event, GuessVerdict, Guessed, Moves, NotatedMove, Problem, Solved, State, Target, with_session,
};

/// What the engine is thinking about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    /// How long the win is.
    Goal,
    Guess,
    Hint,
    Answer,
}

pub struct Puzzles {
    link: EngineLink,
    /// It works on the engine's thread.
    lesson: Arc<Mutex<Lesson>>,
    puzzle: Puzzle,
    task: Task,
    /// What has come of the task so far.
    events: Vec<Event>,
}

/// The one on the board.
struct Puzzle {
    heading: String,
    goal: String,
    state: State,
    legal: Vec<AnyMove>,
    history: Vec<NotatedMove>,
    hand: Hand,
    hint: Option<AnyMove>,
    /// What was last said to the pupil.
    verdict: Vec<(String, Style)>,
    /// Once it is over: the line to step through, and the record's comments.
    ending: Option<(Vec<AnyMove>, Vec<String>)>,
}

fn lock(lesson: &Mutex<Lesson>) -> MutexGuard<'_, Lesson> {
    lesson.lock().unwrap_or_else(PoisonError::into_inner)
}

fn in_lesson<T: Send + 'static>(
    link: &mut EngineLink,
    lesson: &Arc<Mutex<Lesson>>,
    job: impl FnOnce(&mut Lesson, &mut Engine) -> T + Send + 'static,
) -> T {
    let lesson = Arc::clone(lesson);
    link.with_engine(move |engine| job(&mut lock(&lesson), engine))
}

fn written(lead: String, line: &[NotatedMove], words: Phrases) -> String {
    let moves: Vec<String> = line.iter().map(|mv| words.listed(mv)).collect();
    format!("{lead} {}", moves.join(" "))
}

impl Puzzle {
    /// The next record that can be a puzzle. The person is told of those that cannot.
    fn next(
        link: &mut EngineLink,
        lesson: &Arc<Mutex<Lesson>>,
        context: &mut SceneContext,
    ) -> Result<Option<Self>, Problem> {
        let words = context.words;
        loop {
            match in_lesson(link, lesson, Lesson::open_next) {
                None => return Ok(None),
                Some((_, Ok(_))) => break,
                Some((_, Err(problem))) => {
                    let number = lock(lesson).number;
                    context.warn(words.puzzle_passed_over(number, words.trouble(&problem)));
                }
            }
        }
        let state = link.state()?;
        let notation = context.appearance.notation(state.view.kind());
        link.ask(Command::Set(SetOption::Notation(notation)))?;
        let mut puzzle = Self {
            heading: lesson::heading(&link.tags()?),
            goal: words.to_move(state.view.kind(), state.view.turn()),
            legal: Vec::new(),
            history: Vec::new(),
            hand: Hand::new(&state.view),
            hint: None,
            verdict: Vec::new(),
            ending: None,
            state,
        };
        puzzle.read(link)?;
        link.think(Command::Reveal);
        Ok(Some(puzzle))
    }

    fn read(&mut self, link: &mut EngineLink) -> Result<(), Problem> {
        (self.state, self.legal, self.history) = link.with_engine(|engine| {
            let notation = engine.locale().notation;
            let any = engine.session()?;
            Ok::<_, Problem>(
                with_session!(any, it => (it.state(), it.moves_to_try(), it.history(notation))),
            )
        })?;
        self.hint = None;
        self.hand.held = None;
        self.hand.go_home(&self.state.view, self.state.view.turn());
        Ok(())
    }
}

impl Puzzles {
    /// `None` if there is no puzzle there.
    pub fn open(
        path: &Path,
        options: ReadOptions,
        context: &mut SceneContext,
    ) -> Result<Option<Self>, Problem> {
        let Some(mut link) = context.second_engine() else { return Ok(None) };
        let path = path.to_owned();
        let lesson = link.with_engine(move |engine| Lesson::begin(&path, options, engine))?;
        let lesson = Arc::new(Mutex::new(lesson));
        let Some(puzzle) = Puzzle::next(&mut link, &lesson, context)? else { return Ok(None) };
        Ok(Some(Self { link, lesson, puzzle, task: Task::Goal, events: Vec::new() }))
    }

    pub fn view(&self) -> &View {
        &self.puzzle.state.view
    }

    pub fn is_thinking(&self) -> bool {
        self.link.is_thinking()
    }

    /// What has become of the puzzles, and which are worth another try.
    pub fn summary(&self, words: Phrases) -> String {
        let tally = &lock(&self.lesson).tally;
        let over = words.lesson_over(tally.line(words));
        match &tally.unsure()[..] {
            [] => over,
            unsure => format!("{over} {}", words.puzzles_to_repeat(unsure)),
        }
    }

    fn think(&mut self, task: Task, command: Command) {
        self.task = task;
        self.events.clear();
        self.link.think(command);
    }

    /// A guess that is being judged may have been played already, and must be heard out.
    fn takes_guess(&self) -> bool {
        self.puzzle.ending.is_none() && !(self.task == Task::Guess && self.is_thinking())
    }

    fn guess(&mut self, mv: Option<AnyMove>) {
        if let Some(mv) = mv {
            self.puzzle.verdict.clear();
            self.think(Task::Guess, Command::Guess(Moves::Known(vec![mv])));
        }
    }

    fn act(&mut self, context: &mut SceneContext) {
        let Puzzle { hand, state, legal, .. } = &mut self.puzzle;
        let mv = hand.act(&state.view, legal, context);
        self.guess(mv);
    }

    pub fn play_typed(&mut self, typed: &str) -> Result<(), Problem> {
        if self.takes_guess() {
            let mv = self.link.read_move(typed, &self.puzzle.state.view)?;
            self.guess(Some(mv));
        }
        Ok(())
    }

    pub fn point(&mut self, mouse: MouseEvent, context: &mut SceneContext) {
        if self.takes_guess() && self.puzzle.hand.point(mouse, &self.puzzle.legal) {
            context.notice = None;
            self.act(context);
        }
    }

    /// Says whether the lesson goes on.
    pub fn press(&mut self, key: KeyCode, context: &mut SceneContext) -> Result<bool, Problem> {
        use KeyCode::{Char, Enter, Esc, Left, Right};
        let is_over = self.puzzle.ending.is_some();
        match key {
            Esc if self.puzzle.hand.held.is_some() => self.puzzle.hand.held = None,
            Esc => return Ok(false),
            Char('n') => return self.go_on(context),
            Enter if is_over => return self.go_on(context),
            Char('f') => context.appearance.is_flipped = !context.appearance.is_flipped,
            Left | Right if is_over => self.step(key == Right)?,
            _ if !self.takes_guess() => {}
            Char(' ') | Enter => self.act(context),
            Char('h') => self.think(Task::Hint, Command::Reveal),
            Char('k') => self.think(Task::Answer, Command::Reveal),
            Char(digit @ '0'..='9') => self.guess(Hand::decide(digit, self.view(), context)),
            _ => {
                let is_flipped = context.appearance.is_flipped;
                self.puzzle.hand.steer(key, &self.puzzle.state.view, is_flipped);
            }
        }
        Ok(true)
    }

    fn go_on(&mut self, context: &mut SceneContext) -> Result<bool, Problem> {
        if self.puzzle.ending.is_none() {
            lock(&self.lesson).skip();
        }
        let Some(puzzle) = Puzzle::next(&mut self.link, &self.lesson, context)? else {
            return Ok(false);
        };
        self.puzzle = puzzle;
        self.task = Task::Goal;
        self.events.clear();
        Ok(true)
    }

    fn step(&mut self, is_forward: bool) -> Result<(), Problem> {
        let Some((line, _)) = &self.puzzle.ending else { return Ok(()) };
        let ply = self.puzzle.state.ply;
        self.link.ask(match line.get(ply) {
            Some(&mv) if is_forward => Command::Try(Moves::Known(vec![mv])),
            _ if !is_forward && ply > 0 => Command::Goto(Target::Back(1)),
            _ => return Ok(()),
        })?;
        self.puzzle.read(&mut self.link)
    }

    pub fn tick(&mut self, words: Phrases) -> Result<(), Problem> {
        self.events.extend(self.link.news()?);
        if self.is_thinking() {
            return Ok(());
        }
        for event in std::mem::take(&mut self.events) {
            match event {
                Event::Guessed(guessed) => self.hear_verdict(*guessed, words)?,
                Event::Solved(answer) => self.hear_answer(&answer, words),
                _ => {}
            }
        }
        Ok(())
    }

    fn hear_verdict(&mut self, guessed: Guessed, words: Phrases) -> Result<(), Problem> {
        let noted = guessed.clone();
        let step =
            in_lesson(&mut self.link, &self.lesson, move |it, engine| it.note(&noted, engine))?;
        let is_wrong = guessed.verdict == GuessVerdict::Wrong;
        if let Step::BackToRecord([back, guess]) = step {
            self.puzzle
                .verdict
                .push((words.good_but_not_recorded(words.listed(&guessed.mv)), PLAIN));
            self.link.ask(back)?;
            self.think(Task::Guess, guess);
            return Ok(());
        }
        let verdict = &mut self.puzzle.verdict;
        verdict.push((words.guess_verdict(&guessed), if is_wrong { ALARM } else { CHEER }));
        if let Some(line) = guessed.refutation.filter(|line| !line.is_empty()) {
            verdict.push((written(words.refutation_heading(), &line, words), PLAIN));
        }
        self.puzzle.read(&mut self.link)?;
        if matches!(step, Step::Solved | Step::Lost) {
            self.conclude(&[], words);
        }
        Ok(())
    }

    fn hear_answer(&mut self, answer: &Solved, words: Phrases) {
        let puzzle = &mut self.puzzle;
        match (self.task, answer.line.first(), puzzle.state.actor) {
            (Task::Goal, _, Some(colour)) => puzzle.goal = words.puzzle_task(colour, answer.moves),
            (Task::Hint, Some(first), _) => {
                let hint = match lock(&self.lesson).hint(first.clone(), &puzzle.state.view) {
                    Hint::Piece(piece) => words.hint_of_piece(piece),
                    Hint::Row { row, height } => words.hint_of_row(height - row),
                    Hint::Move(mv) => {
                        puzzle.hint = Some(mv.mv);
                        words.hint(words.listed(&mv))
                    }
                };
                puzzle.verdict = vec![(hint, BOLD)];
            }
            (Task::Answer, first, _) => {
                puzzle.verdict = vec![(written(words.answer_heading(), &answer.line, words), BOLD)];
                puzzle.hint = first.map(|first| first.mv);
                lock(&self.lesson).give_up();
                self.conclude(&answer.line, words);
            }
            _ => {}
        }
    }

    fn conclude(&mut self, rest: &[NotatedMove], words: Phrases) {
        let line = self.puzzle.history.iter().chain(rest).map(|step| step.mv).collect();
        self.puzzle.hand.held = None;
        let comments = self.link.with_engine(move |engine| {
            let notation = engine.locale().notation;
            lesson::comments(engine, Phrases(Locale { notation, ..words.0 }))
        });
        self.puzzle.ending = Some((line, comments));
    }

    fn paragraphs(&self, words: Phrases) -> Vec<(String, Style)> {
        let Puzzle { heading, goal, history, verdict, ending, .. } = &self.puzzle;
        let gap = (String::new(), PLAIN);
        let mut paragraphs = vec![(goal.clone(), BOLD), (heading.clone(), FAINT), gap.clone()];
        if !history.is_empty() {
            paragraphs
                .push((written(words.list_heading(words.moves_heading()), history, words), PLAIN));
        }
        paragraphs.extend(verdict.iter().cloned());
        if let Some((_, comments)) = ending {
            paragraphs.push(gap);
            let lines = comments.iter().flat_map(|comment| comment.lines());
            paragraphs.extend(lines.map(|line| (printable(line).into(), PLAIN)));
        }
        paragraphs
    }
}

impl Pane for Puzzles {
    fn title(&self, words: Phrases) -> (GameKind, Vec<String>) {
        let lesson = lock(&self.lesson);
        (self.view().kind(), vec![words.puzzle_heading(lesson.number, lesson.count)])
    }

    fn is_of_file(&self) -> bool {
        false
    }

    fn board_size(&self, room: Size) -> Size {
        scene::best_fit(board::sizes(self.view()), room)
    }

    fn room(&self) -> Room {
        Room::Ample
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, panel: Rect, context: &SceneContext) {
        let words = canvas.words;
        let Puzzle { state, legal, history, hand, hint, ending, .. } = &self.puzzle;
        let moves: Vec<AnyMove> = history.iter().map(|step| step.mv).collect();
        let marks = Marks {
            cursor: if ending.is_some() { None } else { Some(hand.cursor) },
            hint: hint.map(points::of).unwrap_or_default(),
            played: points::landings(&moves),
            winners: state.over.as_ref().map(|over| over.line.clone()).unwrap_or_default(),
            ..hand.marks(legal)
        };
        self.puzzle.hand.lattice =
            board::draw(canvas, area, &state.view, &marks, context.appearance);

        let tally = text::wrap(&lock(&self.lesson).tally.line(words), panel.width.into());
        let tally_top = panel.bottom() - tally.len() as u16;
        for (line, y) in tally.iter().zip(tally_top..) {
            canvas.put(panel.x, y, line, FAINT);
        }
        let mut rows = panel.y..tally_top - 1;
        for (paragraph, style) in self.paragraphs(words) {
            for (line, y) in text::wrap(&paragraph, panel.width.into()).iter().zip(&mut rows) {
                canvas.put(panel.x, y, line, style);
            }
        }
    }

    fn status(&self, context: &SceneContext) -> (String, Style) {
        let words = context.words;
        match self.view() {
            _ if self.is_thinking() && self.task != Task::Goal => (words.engine_thinking(), PLAIN),
            _ if self.puzzle.ending.is_some() => (words.how_to_go_on(), FAINT),
            _ if self.puzzle.hand.held.is_some() => (words.how_to_put_down(), FAINT),
            View::Xiangqi(_) => (words.how_to_pick_up(), FAINT),
            _ => (words.how_to_place(), FAINT),
        }
    }

    fn keys(&self) -> Vec<KeyList> {
        vec![KeyList::PuzzleRow]
    }
}
