//! Snake in real time: the clock, the queue of turns, the pilot and the best scores.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::canvas::{ACCENT, BOLD, CHEER, CHOSEN, Canvas, FAINT, PLAIN};
use super::field::{self, Field};
use super::scene::{self, Pane, Scene, SceneContext};
use super::snapshot::Snapshot;
use crate::client::ask::Ask;
use crate::client::text;
use crate::games::AnyConfig;
use crate::games::snake::Config;
use crate::games::snake::{self, Direction};
use crate::games::{AnyMove, View};
use crate::locale::{KeyList, Phrases};
use crate::model::{GameKind, GameResult};
use crate::protocol::Command;
use crate::session::{Aid, Event, HighScore, Problem};

/// More turns than this in one tick are a slip of the hand.
const MAX_QUEUED: usize = 3;
/// The most times faster than the game's own speed that the pilot goes.
const MAX_HASTE: u32 = 16;
const VALUE_COLUMN: u16 = 8;
const SCORES_ROW: u16 = 7;

pub struct Snake {
    snapshot: Snapshot,
    /// When the next step is due; `None` while the snake stands.
    due: Option<Instant>,
    turns: VecDeque<Direction>,
    is_piloted: bool,
    haste: u32,
    /// The table for this game's settings.
    scores: Vec<HighScore>,
}

fn direction(key: KeyCode) -> Option<Direction> {
    match key {
        KeyCode::Char('k') => Some(Direction::Up),
        KeyCode::Char('j') => Some(Direction::Down),
        KeyCode::Char('h') => Some(Direction::Left),
        KeyCode::Char('l') => Some(Direction::Right),
        _ => scene::arrow(key),
    }
}

impl Snake {
    pub fn new(context: &mut SceneContext, is_piloted: bool) -> Result<Self, Problem> {
        let mut snake = Self {
            snapshot: Snapshot::take(&mut context.link.engine())?,
            due: None,
            turns: VecDeque::new(),
            is_piloted,
            haste: 1,
            scores: Vec::new(),
        };
        let scores = context.link.engine().ask(Command::Scores);
        match scores {
            Ok(events) => snake.note_scores(events, context),
            Err(problem) => context.report(&problem),
        }
        if is_piloted {
            snake.resume();
        }
        Ok(snake)
    }

    fn view(&self) -> &snake::View {
        let View::Snake(view) = &self.snapshot.state.view else {
            unreachable!("this scene is made only for Snake");
        };
        view
    }

    fn note_scores(&mut self, events: Vec<Event>, context: &mut SceneContext) {
        let mut scores = Vec::new();
        for event in events {
            match event {
                Event::HighScore(row) if row.is_current => scores.push(row),
                Event::Warning(warning) => context.report(&*warning),
                _ => {}
            }
        }
        if !scores.is_empty() {
            self.scores = scores;
        }
    }

    fn interval(&self) -> Duration {
        let haste = if self.is_piloted { self.haste } else { 1 };
        Duration::from_millis(self.view().tick) / haste
    }

    fn resume(&mut self) {
        if !self.snapshot.is_over() {
            self.due = Some(Instant::now() + self.interval());
        }
    }

    fn steer(&mut self, way: Direction) {
        let before = self.turns.back().copied().unwrap_or(self.view().heading);
        let is_into_neck = way == before.opposite() && self.view().body.len() > 1;
        if self.snapshot.is_over() || is_into_neck {
            return;
        }
        if way != before && self.turns.len() < MAX_QUEUED {
            self.turns.push_back(way);
        }
        self.is_piloted = false;
        self.due.get_or_insert_with(Instant::now);
    }

    fn config(&self) -> Config {
        match self.snapshot.game.config {
            AnyConfig::Snake(config) => config,
            _ => Config::default(),
        }
    }

    fn draw_panel(&self, canvas: &mut Canvas, area: Rect) {
        let words = canvas.words;
        let pilot = if self.is_piloted {
            words.setting_value(self.config().pilot.into())
        } else {
            words.you()
        };
        let rows = [
            (words.snake_score(), self.view().score.to_string(), ACCENT),
            (words.snake_length(), self.view().body.len().to_string(), BOLD),
            (words.snake_steps(), self.snapshot.state.ply.to_string(), PLAIN),
            (
                words.snake_speed(),
                words.steps_a_second(self.interval().as_secs_f64().recip()),
                PLAIN,
            ),
            (words.snake_pilot(), pilot, PLAIN),
        ];
        for ((name, value, style), y) in rows.into_iter().zip(area.y..) {
            canvas.put(area.x, y, &name, FAINT);
            canvas.put(area.x + VALUE_COLUMN, y, &value, style);
        }
        if let Some(aid) = self.snapshot.state.aid {
            let why = match aid {
                Aid::Engine => words.unranked_for_pilot(),
                Aid::Record | Aid::SetUp | Aid::GoingBack => words.unranked_for_record(),
            };
            canvas.put(area.x, area.y + SCORES_ROW - 2, &why, FAINT);
        }
        canvas.heading(area, SCORES_ROW - 1, &words.best_scores());
        if self.scores.is_empty() {
            canvas.put(area.x, area.y + SCORES_ROW, &words.none_yet(), FAINT);
        }
        for (row, y) in self.scores.iter().zip(area.y + SCORES_ROW..area.bottom()) {
            let (style, date) =
                if row.is_new { (CHEER, words.this_game()) } else { (PLAIN, row.date.clone()) };
            let line = format!("{:>2}. {:>4}   {date}", row.rank, row.score);
            canvas.put(area.x, y, &text::cut(&line, area.width.into()), style);
        }
    }
}

impl Pane for Snake {
    fn title(&self, words: Phrases) -> (GameKind, Vec<String>) {
        (GameKind::Snake, words.main_settings(&self.snapshot.game))
    }

    fn board_size(&self, room: Size) -> Size {
        scene::best_fit(field::sizes(self.view()), room)
    }

    fn draw(&mut self, canvas: &mut Canvas, board: Rect, panel: Rect, _context: &SceneContext) {
        let over = self.snapshot.state.over.as_ref();
        let field = Field {
            view: self.view(),
            has_crashed: over.is_some_and(|over| over.outcome.result == GameResult::Lost),
            wraps: self.config().wrap,
        };
        field.draw(canvas, board);
        self.draw_panel(canvas, panel);
    }

    fn status(&self, context: &SceneContext) -> (String, Style) {
        let words = context.words;
        match (&self.snapshot.state.over, self.due) {
            (Some(over), _) => (words.final_score(words.result(over), self.view().score), CHOSEN),
            (None, None) if self.snapshot.state.ply == 0 => (words.how_to_start(), BOLD),
            (None, None) => (words.paused(), BOLD),
            _ if self.is_piloted => (words.pilot_steers(), FAINT),
            _ => (words.how_to_steer(), FAINT),
        }
    }

    fn keys(&self) -> Vec<KeyList> {
        vec![KeyList::SnakeRow, KeyList::GameRow]
    }
}

impl Scene for Snake {
    fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    fn all_keys(&self) -> Vec<KeyList> {
        vec![KeyList::Snake]
    }

    fn press(&mut self, key: KeyCode, _context: &mut SceneContext) -> Result<(), Problem> {
        match key {
            KeyCode::Char(' ' | 'p') | KeyCode::Esc if self.due.is_some() => self.pause(),
            KeyCode::Char(' ' | 'p') | KeyCode::Enter if self.due.is_none() => self.resume(),
            KeyCode::Tab => {
                self.is_piloted = !self.is_piloted;
                self.turns.clear();
                if self.is_piloted || self.due.is_some() {
                    self.resume();
                }
            }
            KeyCode::Char('+' | '=') => self.haste = (self.haste * 2).min(MAX_HASTE),
            KeyCode::Char('-') => self.haste = (self.haste / 2).max(1),
            _ => {
                if let Some(way) = direction(key) {
                    self.steer(way);
                }
            }
        }
        Ok(())
    }

    fn tick(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        let Some(due) = self.due.take_if(|due| *due <= Instant::now()) else { return Ok(()) };
        let way = self.turns.pop_front().unwrap_or(self.view().heading);
        let events = context.run(if self.is_piloted {
            Command::Auto { count: Some(1), go: Box::default() }
        } else {
            Command::MoveUnanswered(AnyMove::Snake(way))
        })?;
        self.snapshot = Snapshot::take(&mut context.link.engine())?;
        self.note_scores(events, context);
        if !self.snapshot.is_over() {
            // The beat stays even, but time lost in a stall is not made up in a rush.
            let interval = self.interval();
            self.due = Some((due + interval).max(Instant::now() + interval / 2));
        }
        Ok(())
    }

    fn alarm(&self) -> Option<Instant> {
        self.due
    }

    fn pause(&mut self) {
        self.due = None;
    }
}
