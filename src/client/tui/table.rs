//! A game for two: the cursor, the engine's turns and hints, and the way back through the moves.

use std::time::{Duration, Instant};

use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::board::{self, Lattice, Marks, points};
use super::canvas::{CHOSEN, Canvas, FAINT, PLAIN};
use super::panel::Panel;
use super::scene::{self, Scene, SceneContext};
use super::snapshot::Snapshot;
use crate::client::ask::Ask;
use crate::games::snake::Direction;
use crate::games::{AnyMove, View};
use crate::locale::KeyList;
use crate::model::{Cell, Colour, GameKind, Side};
use crate::protocol::Command;
use crate::search::Limits;
use crate::session::{Count, Event, Go, NotatedMove, OptionName, Problem};

/// How often a search is looked in on.
const GLANCE: Duration = Duration::from_millis(30);
const PAGE: usize = 8;

pub struct Table {
    snapshot: Snapshot,
    lattice: Lattice,
    panel: Panel,
    cursor: Cell,
    /// The piece that has been picked up.
    held: Option<Cell>,
    hint: Option<AnyMove>,
    legal: Vec<AnyMove>,
}

impl Table {
    pub fn new(context: &mut SceneContext) -> Result<Self, Problem> {
        let snapshot = Snapshot::take(&mut context.link)?;
        let size = snapshot.state.view.size();
        let mut table = Self {
            snapshot,
            lattice: Lattice::default(),
            panel: Panel::default(),
            cursor: Cell::new(size.height / 2, size.width / 2),
            held: None,
            hint: None,
            legal: Vec::new(),
        };
        table.refresh(context)?;
        table.go_home();
        Ok(table)
    }

    fn kind(&self) -> GameKind {
        self.snapshot.game.kind
    }

    fn view(&self) -> &View {
        &self.snapshot.state.view
    }

    fn is_persons_turn(&self) -> bool {
        !self.snapshot.is_over() && !self.snapshot.state.is_engines_turn
    }

    /// Where the piece on `from` can go.
    fn targets(&self, from: Option<Cell>) -> Vec<Cell> {
        let target = |&mv| match points::of(mv)[..] {
            [start, end] if Some(start) == from => Some(end),
            _ => None,
        };
        self.legal.iter().filter_map(target).collect()
    }

    fn marks(&self) -> Marks {
        let over = self.snapshot.state.over.as_ref();
        Marks {
            cursor: over.is_none().then_some(self.cursor),
            held: self.held,
            targets: self.targets(self.held),
            hint: self.hint.map(points::of).unwrap_or_default(),
            played: self.panel.history.iter().map(|played| points::of(played.mv).pop()).collect(),
            winners: over.map(|over| over.line.clone()).unwrap_or_default(),
        }
    }

    fn refresh(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        let notation: &str = context.appearance.notation(self.kind()).into();
        let link = &mut context.link;
        link.ask(Command::set(OptionName::Notation, notation))?;
        self.snapshot = Snapshot::take(link)?;
        self.legal = link.legal()?.moves.into_iter().map(|legal| legal.mv).collect();
        self.panel.history = link.history()?;
        self.panel.scroll = 0;
        self.held = None;
        self.hint = None;
        Ok(())
    }

    /// Puts the cursor where the person who moves next starts from.
    fn go_home(&mut self) {
        let person = self.snapshot.engine_side().map_or(self.view().turn(), |engine| !engine);
        self.cursor = points::home(self.view(), person).unwrap_or(self.cursor);
    }

    fn change(&mut self, command: Command, context: &mut SceneContext) -> Result<(), Problem> {
        context.link.ask(command)?;
        self.panel.search = None;
        self.refresh(context)?;
        self.go_home();
        Ok(())
    }

    /// Plays one move and no answer. The engine's moves come from `go`, which reports as it
    /// thinks and can be abandoned with nothing played.
    fn play(&mut self, mv: AnyMove, context: &mut SceneContext) -> Result<(), Problem> {
        context.link.ask(Command::MoveUnanswered(mv))?;
        self.refresh(context)
    }

    /// Places a stone at the cursor, or picks a piece up or puts it down there.
    fn act(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        if !self.is_persons_turn() {
            return Ok(());
        }
        let mv = if let View::Xiangqi(view) = self.view() {
            let is_own = view.cells.at(self.cursor).is_some_and(|piece| piece.side == view.turn);
            let Some(held) = self.held.filter(|_| !is_own) else {
                self.pick_up(is_own, context);
                return Ok(());
            };
            points::piece_move(held, self.cursor)
        } else {
            points::stone_on(self.cursor)
        };
        self.play(mv, context)?;
        self.go_home();
        Ok(())
    }

    fn pick_up(&mut self, is_own: bool, context: &mut SceneContext) {
        let words = context.words;
        if self.held.take() == Some(self.cursor) {
            return;
        }
        if !is_own {
            context.warn(words.not_own_piece(words.side(self.kind(), self.view().turn())));
        } else if self.targets(Some(self.cursor)).is_empty() {
            context.warn(words.piece_is_stuck());
        } else {
            self.held = Some(self.cursor);
        }
    }

    fn move_cursor(&mut self, way: Direction, is_flipped: bool) {
        let last = self.view().size().last_cell();
        let Cell { row, col } = &mut self.cursor;
        match if is_flipped { way.opposite() } else { way } {
            Direction::Up => *row = row.saturating_sub(1),
            Direction::Down => *row = last.row.min(*row + 1),
            Direction::Left => *col = col.saturating_sub(1),
            Direction::Right => *col = last.col.min(*col + 1),
        }
    }

    fn change_level(&mut self, by: i8, context: &mut SceneContext) -> Result<(), Problem> {
        let level = self.snapshot.game.level.saturating_add_signed(by).clamp(1, Limits::TOP_LEVEL);
        context.link.ask(Command::set(OptionName::Level, level))?;
        context.tell(context.words.level_set(level, Limits::TOP_LEVEL));
        self.snapshot = Snapshot::take(&mut context.link)?;
        Ok(())
    }

    fn seat_engine(
        &mut self,
        side: Option<Side>,
        context: &mut SceneContext,
    ) -> Result<(), Problem> {
        let colour = side.and_then(|side| self.kind().colour(side));
        self.change(
            Command::set(OptionName::Opponent, colour.map_or("none", Colour::name)),
            context,
        )
    }

    fn take_advice(
        &mut self,
        best: &NotatedMove,
        context: &mut SceneContext,
    ) -> Result<(), Problem> {
        if self.snapshot.state.is_engines_turn {
            context.notice = None;
            return self.play(best.mv, context);
        }
        self.hint = Some(best.mv);
        self.held = None;
        self.cursor = points::of(best.mv).first().copied().unwrap_or(self.cursor);
        context.tell(context.words.hint(best));
        Ok(())
    }
}

impl Scene for Table {
    fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    fn board_size(&self, room: Size) -> Size {
        scene::best_fit(board::lattices(self.view()).map(|lattice| lattice.area().as_size()), room)
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, panel: Rect, context: &SceneContext) {
        let look = context.appearance;
        let fits = |lattice: &Lattice| lattice.area().as_size() == area.as_size();
        let Some(lattice) = board::lattices(self.view()).find(fits) else { return };
        self.lattice =
            Lattice { corner: area.as_position(), is_flipped: look.is_flipped, ..lattice };
        board::draw(canvas, &self.lattice, self.view(), &self.marks(), look);
        self.panel.draw(canvas, panel, &self.snapshot, look);
    }

    fn status(&self, context: &SceneContext) -> (String, Style) {
        let words = context.words;
        match &self.snapshot.state.over {
            Some(over) => (words.result(over), CHOSEN),
            None if self.snapshot.state.is_engines_turn => (words.engine_thinking(), PLAIN),
            None if context.link.is_thinking() => (words.seeking_hint(), PLAIN),
            None if self.held.is_some() => (words.how_to_put_down(), FAINT),
            None if self.kind() == GameKind::Xiangqi => (words.how_to_pick_up(), FAINT),
            None => (words.how_to_place(), FAINT),
        }
    }

    fn keys(&self) -> KeyList {
        KeyList::TableRow
    }

    fn all_keys(&self) -> Vec<KeyList> {
        let own = if self.kind() == GameKind::Xiangqi { KeyList::Xiangqi } else { KeyList::Gomoku };
        vec![own, KeyList::Table]
    }

    fn press(&mut self, key: KeyCode, context: &mut SceneContext) -> Result<(), Problem> {
        use KeyCode::{Backspace, Char, End, Enter, Esc, Home, PageDown, PageUp};
        let turn = self.view().turn();
        let is_xiangqi = self.kind() == GameKind::Xiangqi;
        let look = &mut context.appearance;
        match key {
            Char(' ') | Enter => self.act(context)?,
            Esc => self.held = None,
            Char('u') | Backspace => self.change(Command::Undo(Count::Turn), context)?,
            Char('r') => self.change(Command::Redo(Count::Turn), context)?,
            Home => self.change(Command::Undo(Count::All), context)?,
            End => self.change(Command::Redo(Count::All), context)?,
            Char('x') if !self.snapshot.is_over() => self.change(Command::Resign(None), context)?,
            Char('h') if self.is_persons_turn() => {
                let limits = Limits { level: Some(Limits::TOP_LEVEL), ..Limits::default() };
                context.link.think(Command::Go(Go::within(limits).into()));
            }
            Char('+' | '=') => self.change_level(1, context)?,
            Char('-') => self.change_level(-1, context)?,
            Char('e') => self.seat_engine(Some(turn), context)?,
            Char('p') if self.snapshot.engine_side().is_some() => {
                self.seat_engine(None, context)?
            }
            Char('p') => self.seat_engine(Some(!turn), context)?,
            Char('f') => look.is_flipped = !look.is_flipped,
            Char('t') if is_xiangqi => look.shows_letters = !look.shows_letters,
            Char('t') => look.hides_numbers = !look.hides_numbers,
            Char('c') if is_xiangqi => {
                look.change_notation();
                self.refresh(context)?;
            }
            PageUp => self.panel.scroll += PAGE,
            PageDown => self.panel.scroll = self.panel.scroll.saturating_sub(PAGE),
            _ => {
                if let Some(way) = scene::arrow(key) {
                    self.move_cursor(way, look.is_flipped);
                }
            }
        }
        Ok(())
    }

    fn point(&mut self, mouse: MouseEvent, context: &mut SceneContext) -> Result<(), Problem> {
        use MouseEventKind::{Down, Drag, ScrollDown, ScrollUp, Up};
        match (mouse.kind, self.lattice.cell_at(mouse.column, mouse.row)) {
            (ScrollUp, _) => self.panel.scroll += 1,
            (ScrollDown, _) => self.panel.scroll = self.panel.scroll.saturating_sub(1),
            (Down(MouseButton::Left), Some(cell)) => {
                self.cursor = cell;
                context.notice = None;
                self.act(context)?;
            }
            (Drag(MouseButton::Left), Some(cell)) if self.held.is_some() => self.cursor = cell,
            (Up(MouseButton::Left), Some(cell)) if self.targets(self.held).contains(&cell) => {
                self.cursor = cell;
                self.act(context)?;
            }
            (Down(_), _) => self.held = None,
            _ => {}
        }
        Ok(())
    }

    fn tick(&mut self, context: &mut SceneContext) -> Result<(), Problem> {
        for event in context.link.news()? {
            match event {
                Event::Info(info) => self.panel.search = Some((info, self.view().turn())),
                Event::BestMove(choice) => self.take_advice(&choice.best, context)?,
                _ => {}
            }
        }
        if self.snapshot.state.is_engines_turn && !context.link.is_thinking() {
            context.link.think(Command::Go(Box::default()));
        }
        Ok(())
    }

    fn alarm(&self, context: &SceneContext) -> Option<Instant> {
        context.link.is_thinking().then(|| Instant::now() + GLANCE)
    }
}
