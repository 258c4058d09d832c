//! Snake in real time: the clock, the queue of turns, the pilot and the best scores.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::canvas::{ACCENT, BOLD, CHEER, CHOSEN, Canvas, FAINT, Key, PLAIN};
use super::field;
use super::scene::{self, Desk, Scene};
use super::state::State;
use crate::client::prompt::phrases::{self, number, text};
use crate::game::Error;
use crate::protocol::Reply;

/// More turns than this in one tick are a slip of the hand.
const MOST_QUEUED: usize = 3;
/// The most times faster than the game's own speed that the pilot goes.
const MOST_HASTE: u32 = 16;

pub struct Snake {
    state: State,
    /// When the next step is due; `None` while the snake stands.
    due: Option<Instant>,
    turns: VecDeque<char>,
    is_piloted: bool,
    haste: u32,
    /// The `score` lines for this game's settings.
    scores: Vec<Reply>,
}

fn direction(key: KeyCode) -> Option<char> {
    match (key, scene::arrow(key)) {
        (KeyCode::Char('k'), _) | (_, Some((-1, _))) => Some('u'),
        (KeyCode::Char('j'), _) | (_, Some((1, _))) => Some('d'),
        (KeyCode::Char('h'), _) | (_, Some((_, -1))) => Some('l'),
        (KeyCode::Char('l'), _) | (_, Some((_, 1))) => Some('r'),
        _ => None,
    }
}

impl Snake {
    pub fn new(desk: &mut Desk, is_piloted: bool) -> Result<Self, Error> {
        let state = State::read(&mut desk.link)?;
        let mut snake = Self {
            state,
            due: None,
            turns: VecDeque::new(),
            is_piloted,
            haste: 1,
            scores: Vec::new(),
        };
        match desk.link.run("scores") {
            Ok(replies) => snake.note_scores(replies, desk),
            Err(error) => desk.warn(&error.to_string()),
        }
        if is_piloted {
            snake.resume();
        }
        Ok(snake)
    }

    fn note_scores(&mut self, mut replies: Vec<Reply>, desk: &mut Desk) {
        if let Some(warning) = replies.iter().find(|reply| reply.keyword() == "warning") {
            desk.warn(&text(warning, "message"));
        }
        let own = phrases::settings(&self.state.game);
        let is_own =
            |settings: String| settings.split(' ').all(|pair| own.iter().any(|own| own == pair));
        replies.retain(|reply| reply.keyword() == "score" && is_own(text(reply, "settings")));
        if !replies.is_empty() {
            self.scores = replies;
        }
    }

    fn interval(&self) -> Duration {
        let haste = if self.is_piloted { self.haste } else { 1 };
        Duration::from_millis(number(&self.state.facts, "tick")) / haste
    }

    fn resume(&mut self) {
        self.due = (!self.state.is_over()).then(|| Instant::now() + self.interval());
    }

    fn steer(&mut self, way: char) {
        let heading = text(&self.state.facts, "heading").chars().next();
        let before = self.turns.back().copied().or(heading);
        let is_back = matches!(
            (before, way),
            (Some('u'), 'd') | (Some('d'), 'u') | (Some('l'), 'r') | (Some('r'), 'l')
        );
        let has_neck = number(&self.state.facts, "length") > 1;
        if self.state.is_over() || is_back && has_neck {
            return;
        }
        if before != Some(way) && self.turns.len() < MOST_QUEUED {
            self.turns.push_back(way);
        }
        self.is_piloted = false;
        self.due.get_or_insert_with(Instant::now);
    }

    fn draw_panel(&self, canvas: &mut Canvas, area: Rect) {
        let facts = &self.state.facts;
        let speed = format!("{:.1} steps/s", 1.0 / self.interval().as_secs_f64());
        let pilot = if self.is_piloted { text(&self.state.game, "pilot") } else { "you".into() };
        let rows = [
            ("Score", text(facts, "score"), ACCENT),
            ("Length", text(facts, "length"), BOLD),
            ("Steps", text(facts, "moves"), PLAIN),
            ("Speed", speed, PLAIN),
            ("Pilot", pilot, PLAIN),
        ];
        for ((name, value, style), y) in rows.into_iter().zip(area.y..) {
            canvas.put(area.x, y, name, FAINT);
            canvas.put(area.x + 8, y, &value, style);
        }
        canvas.heading(area, 6, "Best scores");
        if self.scores.is_empty() {
            canvas.put(area.x, area.y + 7, "None yet", FAINT);
        }
        for (row, y) in self.scores.iter().zip(area.y + 7..area.bottom()) {
            let (style, date) = match row.get("new") {
                Some(_) => (CHEER, "this game".into()),
                None => (PLAIN, text(row, "date")),
            };
            let line = format!("{:>2}. {:>4}   {date}", text(row, "rank"), text(row, "score"));
            canvas.put(area.x, y, &phrases::cut(&line, area.width.into()), style);
        }
    }
}

impl Scene for Snake {
    fn state(&self) -> &State {
        &self.state
    }

    fn board_size(&self, room: Size) -> Size {
        scene::best_fit(field::sizes(&self.state), room)
    }

    fn draw(&mut self, canvas: &mut Canvas, board: Rect, panel: Rect, _desk: &Desk) {
        field::draw(canvas, board, &self.state);
        self.draw_panel(canvas, panel);
    }

    fn status(&self, _desk: &Desk) -> (String, Style) {
        match (&self.state.result, self.due) {
            (Some(result), _) => (
                format!("  {}. Score {}.  ", phrases::result(result), text(result, "score")),
                CHOSEN,
            ),
            (None, None) if self.state.moves() == 0 => ("Press an arrow to start.".into(), BOLD),
            (None, None) => ("Paused. Space or an arrow goes on.".into(), BOLD),
            _ if self.is_piloted => {
                ("The pilot steers. Tab takes over; + and - set its speed.".into(), FAINT)
            }
            _ => ("Steer with the arrows, WASD or hjkl.".into(), FAINT),
        }
    }

    fn keys(&self) -> &'static [Key] {
        &[("space", "pause"), ("Tab", "pilot")]
    }

    fn all_keys(&self) -> Vec<Key> {
        vec![
            ("arrows", "steer; so do WASD and hjkl"),
            ("space  p", "pause, go on"),
            ("Tab", "hand over to the pilot, take over"),
            ("+  -", "the pilot's speed"),
        ]
    }

    fn press(&mut self, key: KeyCode, _desk: &mut Desk) -> Result<(), Error> {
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
            KeyCode::Char('+' | '=') => self.haste = (self.haste * 2).min(MOST_HASTE),
            KeyCode::Char('-') => self.haste = (self.haste / 2).max(1),
            _ => direction(key).into_iter().for_each(|way| self.steer(way)),
        }
        Ok(())
    }

    fn tick(&mut self, desk: &mut Desk) -> Result<(), Error> {
        let Some(due) = self.due.take_if(|due| *due <= Instant::now()) else { return Ok(()) };
        let line = match self.turns.pop_front() {
            _ if self.is_piloted => "auto".into(),
            Some(way) => format!("move {way}"),
            None => "move".into(),
        };
        let replies = desk.link.run(&line)?;
        self.state = State::read(&mut desk.link)?;
        self.note_scores(replies, desk);
        if !self.state.is_over() {
            // The beat stays even, but time lost in a stall is not made up in a rush.
            let interval = self.interval();
            self.due = Some((due + interval).max(Instant::now() + interval / 2));
        }
        Ok(())
    }

    fn alarm(&self, _desk: &Desk) -> Option<Instant> {
        self.due
    }

    fn pause(&mut self) {
        self.due = None;
    }
}
