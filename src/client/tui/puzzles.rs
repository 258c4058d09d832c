//! A lesson on the full screen. The game behind it waits, and the autosave must not hear of it.

use std::path::Path;

use ratatui::crossterm::event::{KeyCode, MouseEvent};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::board::{self, Hand};
use super::canvas::{ALARM, BOLD, CHEER, Canvas, FAINT, PLAIN};
use super::scene::{self, Pane, Room, SceneContext};
use crate::client::ask::Ask;
use crate::client::lesson::{self, Hint, Lesson, Step};
use crate::client::text;
use crate::games::{AnyMove, View};
use crate::locale::{KeyList, Phrases};
use crate::model::{GameKind, printable};
use crate::protocol::{Command, Engine};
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
    lesson: Lesson,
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
    /// What was last said to the pupil.
    verdict: Vec<(String, Style)>,
    /// Once it is over: the line to step through, and the record's comments.
    ending: Option<(Vec<AnyMove>, Vec<String>)>,
}

fn written(lead: String, line: &[NotatedMove], words: Phrases) -> String {
    let moves: Vec<String> = line.iter().map(|mv| words.listed(mv)).collect();
    format!("{lead} {}", moves.join(" "))
}

impl Puzzle {
    /// The next record that can be a puzzle. The person is told of those that cannot.
    fn next(lesson: &mut Lesson, context: &mut SceneContext) -> Result<Option<Self>, Problem> {
        let words = context.words;
        loop {
            let opened = lesson.open_next(&mut context.link.engine());
            match opened {
                None => return Ok(None),
                Some((_, Ok(_))) => break,
                Some((_, Err(problem))) => {
                    context.warn(words.puzzle_passed_over(lesson.number, words.trouble(&problem)));
                }
            }
        }
        let state = context.link.engine().state()?;
        context.apply_appearance(state.view.kind())?;
        let mut puzzle = Self {
            heading: lesson::heading(&context.link.engine().tags()?),
            goal: words.to_move(state.view.kind(), state.view.turn()),
            legal: Vec::new(),
            history: Vec::new(),
            hand: Hand::new(&state.view),
            verdict: Vec::new(),
            ending: None,
            state,
        };
        puzzle.read(&context.link.engine())?;
        context.link.think(Command::Reveal);
        Ok(Some(puzzle))
    }

    fn read(&mut self, engine: &Engine) -> Result<(), Problem> {
        with_session!(engine.session()?, session => {
            self.state = session.state();
            self.legal = session.moves_to_try();
            self.history = session.history(engine.locale().notation);
        });
        self.hand.let_go();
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
        context.keep_game();
        let mut lesson = Lesson::begin(path, options, &mut context.link.engine())?;
        match Puzzle::next(&mut lesson, context) {
            Ok(Some(puzzle)) => {
                Ok(Some(Self { lesson, puzzle, task: Task::Goal, events: Vec::new() }))
            }
            other => {
                lesson.end(&mut context.link.engine());
                other.map(|_| None)
            }
        }
    }

    pub fn view(&self) -> &View {
        &self.puzzle.state.view
    }

    /// Gives the engine its game back, and tells which puzzles are worth another try.
    pub fn end(self, context: &mut SceneContext) {
        let tally = self.lesson.end(&mut context.link.engine());
        for sentence in tally.summary(context.words) {
            context.add(sentence);
        }
    }

    fn think(&mut self, task: Task, command: Command, context: &mut SceneContext) {
        self.task = task;
        self.events.clear();
        context.link.think(command);
    }

    /// A guess that is being judged may have been played already, and must be heard out.
    fn takes_guess(&self, context: &SceneContext) -> bool {
        self.puzzle.ending.is_none() && !(self.task == Task::Guess && context.link.is_thinking())
    }

    fn guess(&mut self, mv: Option<AnyMove>, context: &mut SceneContext) {
        if let Some(mv) = mv {
            self.puzzle.verdict.clear();
            self.think(Task::Guess, Command::Guess(Moves::Known(vec![mv])), context);
        }
    }

    fn act(&mut self, context: &mut SceneContext) {
        let Puzzle { hand, state, legal, .. } = &mut self.puzzle;
        let mv = hand.act(&state.view, legal, context);
        self.guess(mv, context);
    }

    pub fn play_typed(&mut self, typed: &str, context: &mut SceneContext) -> Result<(), Problem> {
        if self.takes_guess(context) {
            self.guess(Some(context.link.read_move(typed, self.view())?), context);
        }
        Ok(())
    }

    pub fn point(&mut self, mouse: MouseEvent, context: &mut SceneContext) {
        if self.takes_guess(context) && self.puzzle.hand.point(mouse, &self.puzzle.legal) {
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
            Left | Right if is_over => self.step(key == Right, &mut context.link.engine())?,
            _ if !self.takes_guess(context) => {}
            Char(' ') | Enter => self.act(context),
            Char('h') => self.think(Task::Hint, Command::Reveal, context),
            Char('k') => self.think(Task::Answer, Command::Reveal, context),
            Char(digit @ '0'..='9') => {
                self.guess(Hand::decide(digit, self.view(), context), context)
            }
            _ => {
                let is_flipped = context.appearance.is_flipped;
                self.puzzle.hand.steer(key, &self.puzzle.state.view, is_flipped);
            }
        }
        Ok(true)
    }

    fn go_on(&mut self, context: &mut SceneContext) -> Result<bool, Problem> {
        if self.puzzle.ending.is_none() {
            self.lesson.skip();
        }
        let Some(puzzle) = Puzzle::next(&mut self.lesson, context)? else {
            return Ok(false);
        };
        self.puzzle = puzzle;
        self.task = Task::Goal;
        self.events.clear();
        Ok(true)
    }

    fn step(&mut self, is_forward: bool, engine: &mut Engine) -> Result<(), Problem> {
        let Some((line, _)) = &self.puzzle.ending else { return Ok(()) };
        let ply = self.puzzle.state.ply;
        engine.apply(&match line.get(ply) {
            Some(&mv) if is_forward => Command::Try(Moves::Known(vec![mv])),
            _ if !is_forward && ply > 0 => Command::Goto(Target::Back(1)),
            _ => return Ok(()),
        })?;
        self.puzzle.read(engine)
    }

    pub fn tick(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        self.events.extend(context.link.news()?);
        if context.link.is_thinking() {
            return Ok(());
        }
        for event in std::mem::take(&mut self.events) {
            match event {
                Event::Guessed(guessed) => self.hear_verdict(*guessed, context)?,
                Event::Solved(answer) => self.hear_answer(&answer, context),
                _ => {}
            }
        }
        Ok(())
    }

    fn hear_verdict(
        &mut self,
        guessed: Guessed,
        context: &mut SceneContext,
    ) -> Result<(), Problem> {
        let words = context.words;
        let step = self.lesson.note(&guessed, &context.link.engine())?;
        let is_wrong = guessed.verdict == GuessVerdict::Wrong;
        if let Step::BackToRecord([back, guess]) = step {
            self.puzzle
                .verdict
                .push((words.good_but_not_recorded(words.listed(&guessed.mv)), PLAIN));
            context.link.engine().ask(back)?;
            self.think(Task::Guess, guess, context);
            return Ok(());
        }
        let verdict = &mut self.puzzle.verdict;
        verdict.push((words.guess_verdict(&guessed), if is_wrong { ALARM } else { CHEER }));
        if let Some(line) = guessed.refutation.filter(|line| !line.is_empty()) {
            verdict.push((written(words.refutation_heading(), &line, words), PLAIN));
        }
        self.puzzle.read(&context.link.engine())?;
        if matches!(step, Step::Solved | Step::Lost) {
            self.conclude(&[], context);
        }
        Ok(())
    }

    fn hear_answer(&mut self, answer: &Solved, context: &mut SceneContext) {
        let words = context.words;
        let puzzle = &mut self.puzzle;
        match (self.task, answer.line.first(), puzzle.state.actor) {
            (Task::Goal, _, Some(colour)) => puzzle.goal = words.puzzle_task(colour, answer.moves),
            (Task::Hint, Some(first), _) => {
                let hint = match self.lesson.hint(first.clone(), &puzzle.state.view, words) {
                    Hint::Part(sentence) => sentence,
                    Hint::Move(mv) => {
                        puzzle.hand.hint = Some(mv.mv);
                        words.hint(words.listed(&mv))
                    }
                };
                puzzle.verdict = vec![(hint, BOLD)];
            }
            (Task::Answer, first, _) => {
                puzzle.verdict = vec![(written(words.answer_heading(), &answer.line, words), BOLD)];
                puzzle.hand.hint = first.map(|first| first.mv);
                self.lesson.give_up();
                self.conclude(&answer.line, context);
            }
            _ => {}
        }
    }

    fn conclude(&mut self, rest: &[NotatedMove], context: &mut SceneContext) {
        let line = self.puzzle.history.iter().chain(rest).map(|step| step.mv).collect();
        self.puzzle.hand.held = None;
        let comments = lesson::comments(&context.link.engine(), rest, context.words);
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
        (self.view().kind(), vec![words.puzzle_heading(self.lesson.number, self.lesson.count)])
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
        let Puzzle { state, legal, history, hand, ending, .. } = &self.puzzle;
        let moves: Vec<AnyMove> = history.iter().map(|step| step.mv).collect();
        let mut marks = hand.marks(state, legal, &moves);
        marks.cursor.take_if(|_| ending.is_some());
        self.puzzle.hand.lattice =
            board::draw(canvas, area, &state.view, &marks, context.appearance);

        let tally = text::wrap(&self.lesson.tally.line(words), panel.width.into());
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
        if context.link.is_thinking() && self.task != Task::Goal {
            (words.engine_thinking(), PLAIN)
        } else if self.puzzle.ending.is_some() {
            (words.how_to_go_on(), FAINT)
        } else {
            (self.puzzle.hand.advice(self.view(), words), FAINT)
        }
    }

    fn keys(&self) -> Vec<KeyList> {
        vec![KeyList::PuzzleRow]
    }
}
