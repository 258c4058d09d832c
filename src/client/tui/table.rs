//! A game for two: the cursor, the engine's turns and hints, and the way back through the moves.

use std::time::{Duration, Instant};

use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::canvas::{CHOSEN, Canvas, FAINT, Key, PLAIN};
use super::lattice::Lattice;
use super::panel;
use super::scene::{self, Desk, Scene};
use super::state::{Cell, State};
use crate::client::prompt::phrases::{self, capital, list, number, text};
use crate::game::Error;
use crate::protocol::Reply;

/// How often a search is looked in on.
const GLANCE: Duration = Duration::from_millis(30);
const TOP_LEVEL: u64 = 10;
const PAGE: usize = 8;

/// How one game is drawn and written.
pub struct Kind {
    pub name: &'static str,
    pub sides: [&'static str; 2],
    /// The columns and rows between points, roomiest first.
    pub pitches: &'static [(u16, u16)],
    /// The label of the bottom row.
    pub first_rank: u16,
    pub notations: &'static [&'static str],
    /// The points of a move as replies write it; the last is where it lands.
    pub read_move: fn(&str) -> Vec<Cell>,
    /// Where a side's cursor starts each turn, in a game whose pieces move.
    pub home: fn(&State, usize) -> Option<Cell>,
    /// The side whose piece a letter of `cells` is, in a game whose pieces move.
    pub owner: Option<fn(char) -> Option<usize>>,
    pub draw: fn(&mut Canvas, &Table, &Desk),
    /// A side's token, with or without colour.
    pub token: fn(usize, &Desk, bool) -> (String, Style),
    /// What `t` changes.
    pub toggle: fn(&mut Desk),
    pub advice: &'static str,
    pub own_keys: &'static [Key],
}

pub struct Table {
    pub kind: &'static Kind,
    pub state: State,
    pub lattice: Lattice,
    pub cursor: Cell,
    /// The piece that has been picked up.
    pub held: Option<Cell>,
    /// The points of the move that the engine suggests.
    pub hint: Vec<Cell>,
    /// The `history` line.
    pub history: Reply,
    /// The depth and score of the last search, and the side that it was for.
    pub verdict: Option<(Reply, usize)>,
    /// How many rows the move list is scrolled back.
    pub scroll: usize,
    legal: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(kind: &'static Kind, desk: &mut Desk) -> Result<Self, Error> {
        let state = State::read(&mut desk.link)?;
        let mut table = Self {
            kind,
            lattice: Lattice::default(),
            cursor: (state.height() / 2, state.width() / 2),
            held: None,
            hint: Vec::new(),
            history: desk.link.ask("history")?,
            verdict: None,
            scroll: 0,
            legal: Vec::new(),
            state,
        };
        table.refresh(desk)?;
        table.go_home();
        Ok(table)
    }

    fn side(&self, name: &str) -> Option<usize> {
        self.kind.sides.iter().position(|&side| side == name)
    }

    pub fn turn(&self) -> usize {
        self.side(&text(&self.state.facts, "turn")).unwrap_or(0)
    }

    /// The side that the engine plays.
    pub fn opponent(&self) -> Option<usize> {
        self.side(&text(&self.state.game, "opponent"))
    }

    fn is_engines_turn(&self) -> bool {
        !self.state.is_over() && self.opponent() == Some(self.turn())
    }

    pub fn last_move(&self) -> Vec<Cell> {
        (self.kind.read_move)(&text(&self.state.facts, "last"))
    }

    /// Where the piece that is held can go.
    pub fn targets(&self) -> Vec<Cell> {
        self.held.map(|held| self.targets_of(held)).unwrap_or_default()
    }

    fn targets_of(&self, from: Cell) -> Vec<Cell> {
        let own = self.legal.iter().filter(|points| points.first() == Some(&from));
        own.filter_map(|points| points.last().copied()).collect()
    }

    /// A point as the board's labels name it, which `move` reads.
    fn label(&self, (row, col): Cell) -> String {
        let rank = self.kind.first_rank + self.state.height() - 1 - row;
        format!("{}{rank}", char::from(b'a' + col as u8))
    }

    fn refresh(&mut self, desk: &mut Desk) -> Result<(), Error> {
        let notation = self.kind.notations[desk.notation % self.kind.notations.len()];
        desk.link.run(&format!("set notation {notation}"))?;
        self.state = State::read(&mut desk.link)?;
        self.history = desk.link.ask("history")?;
        let legal = list(&desk.link.ask("legal")?, "moves");
        self.legal = legal.iter().map(|mv| (self.kind.read_move)(mv)).collect();
        (self.held, self.scroll) = (None, 0);
        self.hint.clear();
        Ok(())
    }

    /// Puts the cursor where the person who moves next starts from.
    fn go_home(&mut self) {
        let person = self.opponent().map_or(self.turn(), |engine| 1 - engine);
        self.cursor = (self.kind.home)(&self.state, person).unwrap_or(self.cursor);
    }

    fn change(&mut self, line: &str, desk: &mut Desk) -> Result<(), Error> {
        desk.link.run(line)?;
        self.verdict = None;
        self.refresh(desk).map(|()| self.go_home())
    }

    /// Plays one move and no answer. The engine's moves come from `go`, which reports as it
    /// thinks and can be abandoned with nothing played.
    fn play(&mut self, mv: &str, desk: &mut Desk) -> Result<(), Error> {
        desk.link.run("set opponent none")?;
        let played = desk.link.run(&format!("move {mv}"));
        desk.link.run(&format!("set opponent {}", text(&self.state.game, "opponent")))?;
        played.and_then(|_| self.refresh(desk))
    }

    /// Places a stone at the cursor, or picks a piece up or puts it down there.
    fn act(&mut self, desk: &mut Desk) -> Result<(), Error> {
        if self.state.is_over() || self.is_engines_turn() {
            return Ok(());
        }
        let (at, turn) = (self.cursor, self.turn());
        let from = match (self.kind.owner.map(|owner| owner(self.state.at(at))), self.held) {
            (None, _) => String::new(),
            (Some(owner), Some(held)) if owner != Some(turn) => self.label(held),
            (Some(owner), _) => {
                self.pick_up(owner == Some(turn), desk);
                return Ok(());
            }
        };
        self.play(&(from + &self.label(at)), desk).map(|()| self.go_home())
    }

    fn pick_up(&mut self, is_own: bool, desk: &mut Desk) {
        if self.held.take() == Some(self.cursor) {
            return;
        }
        if !is_own {
            desk.warn(&format!(
                "pick up one of {}'s pieces.",
                capital(self.kind.sides[self.turn()])
            ));
        } else if self.targets_of(self.cursor).is_empty() {
            desk.warn("that piece has no legal move.");
        } else {
            self.held = Some(self.cursor);
        }
    }

    fn move_cursor(&mut self, (down, right): (i16, i16), desk: &Desk) {
        let sign = if desk.is_flipped { -1 } else { 1 };
        let step =
            |at: u16, by: i16, count: u16| at.saturating_add_signed(by * sign).min(count - 1);
        let (row, col) = self.cursor;
        self.cursor = (step(row, down, self.state.height()), step(col, right, self.state.width()));
    }

    fn set_level(&mut self, by: i64, desk: &mut Desk) -> Result<(), Error> {
        let level = number(&self.state.game, "level").saturating_add_signed(by).clamp(1, TOP_LEVEL);
        desk.link.run(&format!("set level {level}"))?;
        desk.tell(format!("Level {level} of {TOP_LEVEL}."));
        State::read(&mut desk.link).map(|state| self.state = state)
    }

    fn seat_engine(&mut self, side: Option<usize>, desk: &mut Desk) -> Result<(), Error> {
        let name = side.map_or("none", |side| self.kind.sides[side]);
        self.change(&format!("set opponent {name}"), desk)
    }

    fn take_advice(&mut self, best: &Reply, desk: &mut Desk) -> Result<(), Error> {
        let mv = text(best, "move");
        if self.is_engines_turn() {
            desk.notice = None;
            return self.play(&mv, desk);
        }
        (self.hint, self.held) = ((self.kind.read_move)(&mv), None);
        self.cursor = self.hint.first().copied().unwrap_or(self.cursor);
        desk.tell(format!("Hint: {}", best.get("text").unwrap_or(mv)));
        Ok(())
    }

    fn lattices(&self) -> impl Iterator<Item = Lattice> {
        let points = Size::new(self.state.width(), self.state.height());
        let lattice =
            move |&pitch| Lattice { points, pitch: Size::from(pitch), ..Lattice::default() };
        self.kind.pitches.iter().map(lattice)
    }
}

impl Scene for Table {
    fn state(&self) -> &State {
        &self.state
    }

    fn board_size(&self, room: Size) -> Size {
        scene::best_fit(self.lattices().map(|lattice| lattice.area().as_size()), room)
    }

    fn draw(&mut self, canvas: &mut Canvas, board: Rect, panel: Rect, desk: &Desk) {
        let fitting = self.lattices().find(|lattice| lattice.area().as_size() == board.as_size());
        let Some(lattice) = fitting else { return };
        self.lattice =
            Lattice { corner: board.as_position(), is_flipped: desk.is_flipped, ..lattice };
        self.lattice.draw(canvas, self.kind.first_rank);
        (self.kind.draw)(canvas, self, desk);
        panel::draw(canvas, panel, self, desk);
    }

    fn status(&self, desk: &Desk) -> (String, Style) {
        match &self.state.result {
            Some(result) => (format!("  {}.  ", phrases::result(result)), CHOSEN),
            None if self.is_engines_turn() => ("The engine is thinking…".into(), PLAIN),
            None if desk.link.is_thinking() => ("Looking for a hint…".into(), PLAIN),
            None if self.held.is_some() => {
                ("Space puts the piece down; on its own point, that cancels.".into(), FAINT)
            }
            None => (self.kind.advice.into(), FAINT),
        }
    }

    fn keys(&self) -> &'static [Key] {
        &[("u", "undo"), ("h", "hint"), ("+ -", "level"), ("f", "flip")]
    }

    fn all_keys(&self) -> Vec<Key> {
        let shared: &[Key] = &[
            ("u  r", "undo, redo"),
            ("Home  End", "undo all, redo all"),
            ("PgUp  PgDn", "scroll the moves"),
            ("h", "hint"),
            ("+  -", "level"),
            ("e", "the engine takes the side to move"),
            ("p", "two people, or the engine again"),
            ("x", "resign"),
            ("f", "flip the board"),
        ];
        [&[("arrows  WASD", "move the cursor")], self.kind.own_keys, shared].concat()
    }

    fn press(&mut self, key: KeyCode, desk: &mut Desk) -> Result<(), Error> {
        use KeyCode::{Char, End, Enter, Esc, Home, PageDown, PageUp};
        let is_persons_turn = !self.state.is_over() && !self.is_engines_turn();
        match key {
            Char(' ') | Enter => self.act(desk)?,
            Esc => self.held = None,
            Char('u') | KeyCode::Backspace => self.change("undo", desk)?,
            Char('r') => self.change("redo", desk)?,
            Home | End => {
                while desk.link.run(if key == Home { "undo" } else { "redo" }).is_ok() {}
                self.change("isready", desk)?;
            }
            Char('x') if !self.state.is_over() => self.change("resign", desk)?,
            Char('h') if is_persons_turn => desk.link.think(&format!("go level {TOP_LEVEL}"))?,
            Char('+' | '=') => self.set_level(1, desk)?,
            Char('-') => self.set_level(-1, desk)?,
            Char('e') => self.seat_engine(Some(self.turn()), desk)?,
            Char('p') => self.seat_engine(self.opponent().xor(Some(1 - self.turn())), desk)?,
            Char('f') => desk.is_flipped = !desk.is_flipped,
            Char('t') => (self.kind.toggle)(desk),
            Char('c') if self.kind.notations.len() > 1 => {
                desk.notation += 1;
                self.refresh(desk)?;
            }
            PageUp => self.scroll += PAGE,
            PageDown => self.scroll = self.scroll.saturating_sub(PAGE),
            _ => scene::arrow(key).into_iter().for_each(|way| self.move_cursor(way, desk)),
        }
        Ok(())
    }

    fn point(&mut self, mouse: MouseEvent, desk: &mut Desk) -> Result<(), Error> {
        use MouseEventKind::{Down, Drag, ScrollDown, ScrollUp, Up};
        match (mouse.kind, self.lattice.cell_at(mouse.column, mouse.row)) {
            (ScrollUp, _) => self.scroll += 1,
            (ScrollDown, _) => self.scroll = self.scroll.saturating_sub(1),
            (Down(MouseButton::Left), Some(cell)) => {
                (self.cursor, desk.notice) = (cell, None);
                self.act(desk)?;
            }
            (Drag(MouseButton::Left), Some(cell)) if self.held.is_some() => self.cursor = cell,
            (Up(MouseButton::Left), Some(cell)) if self.targets().contains(&cell) => {
                self.cursor = cell;
                self.act(desk)?;
            }
            (Down(_), _) => self.held = None,
            _ => {}
        }
        Ok(())
    }

    fn tick(&mut self, desk: &mut Desk) -> Result<(), Error> {
        for reply in desk.link.news()? {
            match reply.keyword() {
                "info" => self.verdict = Some((reply, self.turn())),
                "bestmove" => self.take_advice(&reply, desk)?,
                _ => {}
            }
        }
        if self.is_engines_turn() && !desk.link.is_thinking() {
            desk.link.think("go")?;
        }
        Ok(())
    }

    fn alarm(&self, desk: &Desk) -> Option<Instant> {
        desk.link.is_thinking().then(|| Instant::now() + GLANCE)
    }
}
