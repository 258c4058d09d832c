//! Setting a position up. The rules say what is still wrong with it.

use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use super::board::{self, Lattice, Marks, points};
use super::canvas::{ACCENT, ALARM, BOLD, CHEER, Canvas, FAINT, PLAIN};
use super::scene::{self, Pane, Room, SceneContext};
use super::snapshot::Snapshot;
use crate::games::xiangqi::{Kind, Piece};
use crate::games::{AnyConfig, View, gomoku, xiangqi};
use crate::locale::{KeyList, Language, Phrases};
use crate::model::{Cell, GameKind, Side};
use crate::protocol::{Command, paste};
use crate::records::NewGame;
use crate::session::{Moves, Problem};

/// The pieces in the order of their number keys.
const KINDS: [Kind; Kind::COUNT] = [
    Kind::General,
    Kind::Advisor,
    Kind::Elephant,
    Kind::Horse,
    Kind::Chariot,
    Kind::Cannon,
    Kind::Soldier,
];
const PALETTE_ROW: u16 = 3;
const PALETTE_COLUMNS: [u16; 2] = [2, 9];
const NAME_COLUMN: u16 = 16;

pub enum Answer {
    /// The command that sets the position up.
    Done(Command),
    Cancel,
}

pub struct Editor {
    rules: NewGame,
    view: View,
    /// The game's first position.
    start: View,
    cursor: Cell,
    /// What a click puts down. In Gomoku only its side matters.
    brush: Piece,
    /// Whether a click moves the pieces that are there instead.
    is_moving: bool,
    held: Option<Cell>,
    /// The positions before each change, the latest last.
    earlier: Vec<View>,
    problem: Option<Problem>,
    /// Why a paste was not taken, until the next key or click.
    refusal: Option<String>,
    lattice: Lattice,
    palette: Vec<(Rect, Piece)>,
}

impl Editor {
    pub fn new(snapshot: &Snapshot) -> Result<Self, Problem> {
        let rules = paste::rules(&snapshot.game);
        let size = snapshot.state.view.size();
        let mut editor = Self {
            start: paste::view_of(&rules, None, &Moves::default())?,
            rules,
            view: snapshot.state.view.clone(),
            cursor: Cell::new(size.height / 2, size.width / 2),
            brush: Piece { side: Side::First, kind: KINDS[0] },
            is_moving: snapshot.game.kind() == GameKind::Xiangqi,
            held: None,
            earlier: Vec::new(),
            problem: None,
            refusal: None,
            lattice: Lattice::default(),
            palette: Vec::new(),
        };
        editor.check();
        Ok(editor)
    }

    fn fen(&self) -> String {
        match &self.view {
            View::Xiangqi(view) => xiangqi::text::fen::write_board(&view.cells, view.turn),
            View::Gomoku(view) => gomoku::text::fen::write(&view.cells, view.turn),
            View::Snake(_) => String::new(),
        }
    }

    /// Asks what is wrong. A sound position is drawn as the engine sees it.
    fn check(&mut self) {
        match &mut self.view {
            View::Xiangqi(view) => {
                view.last = None;
                view.is_check = false;
                view.checkers.clear();
            }
            View::Gomoku(view) => {
                view.last = None;
                view.forbidden = None;
                view.opening = None;
            }
            View::Snake(_) => {}
        }
        match paste::view_of(&self.rules, Some(&self.fen()), &Moves::default()) {
            Ok(view) => {
                self.view = view;
                self.problem = None;
            }
            Err(problem) => self.problem = Some(problem),
        }
    }

    /// Puts a piece on a point, or clears it. The piece that is already there is taken off.
    fn put(&mut self, cell: Cell, piece: Option<Piece>) {
        match &mut self.view {
            View::Xiangqi(view) => {
                view.cells.put(cell, piece.filter(|&piece| view.cells.at(cell) != Some(piece)));
            }
            View::Gomoku(view) => {
                let content = match piece {
                    Some(Piece { side, .. }) if view.cells.at(cell).owner() != Some(side) => {
                        gomoku::Content::stone(side)
                    }
                    _ => gomoku::Content::Empty,
                };
                view.cells.put(cell, content);
            }
            View::Snake(_) => {}
        }
    }

    fn piece_at(&self, cell: Cell) -> Option<Piece> {
        match &self.view {
            View::Xiangqi(view) => view.cells.at(cell),
            View::Gomoku(view) => {
                view.cells.at(cell).owner().map(|side| Piece { side, ..self.brush })
            }
            View::Snake(_) => None,
        }
    }

    /// Does what a click at the cursor does.
    fn act(&mut self) {
        match self.held.take() {
            _ if !self.is_moving => self.put(self.cursor, Some(self.brush)),
            None => self.held = self.piece_at(self.cursor).map(|_| self.cursor),
            Some(held) if held == self.cursor => {}
            Some(held) => {
                let piece = self.piece_at(held);
                self.put(held, None);
                self.put(self.cursor, None);
                self.put(self.cursor, piece);
            }
        }
    }

    /// Makes a change that `u` can take back.
    fn edit(&mut self, change: impl FnOnce(&mut Self)) {
        let (view, fen) = (self.view.clone(), self.fen());
        self.refusal = None;
        change(self);
        if self.fen() != fen {
            self.earlier.push(view);
            self.held = None;
            self.check();
        }
    }

    fn take_brush(&mut self, brush: Piece) {
        self.brush = brush;
        self.is_moving = false;
        self.held = None;
    }

    /// Takes a position of this game to go on editing, or to mend.
    pub fn paste(&mut self, text: &str, words: Phrases) {
        let (fen, moves) = paste::fen_and_moves(text);
        let pasted = paste::view_of(&self.rules, Some(&fen), &moves)
            .or_else(|problem| self.unsound_view(&fen).filter(|_| moves.is_empty()).ok_or(problem));
        match pasted {
            Ok(view) => self.edit(|editor| editor.view = view),
            Err(problem) if paste::game_of_position(&fen) == Some(self.view.kind()) => {
                self.refusal = Some(words.paste_refused(words.trouble(&problem)));
            }
            Err(_) => self.refusal = Some(words.paste_refused(words.no_position_of_this_game())),
        }
    }

    /// The pieces as a FEN has them, whatever the rules say; `None` if it cannot be read.
    fn unsound_view(&self, fen: &str) -> Option<View> {
        let mut view = self.view.clone();
        match (&mut view, self.rules.config) {
            (View::Xiangqi(view), AnyConfig::Xiangqi(config)) => {
                let position = xiangqi::text::fen::read_unchecked(fen, config.rule).ok()?.position;
                view.cells = position.cells();
                view.turn = position.turn();
            }
            (View::Gomoku(view), AnyConfig::Gomoku(config)) => {
                let (board, turn) = gomoku::text::fen::read_unchecked(fen, config.rules()).ok()?;
                view.cells = board.cells();
                view.turn = turn;
            }
            _ => return None,
        }
        Some(view)
    }

    fn change_turn(&mut self) {
        match &mut self.view {
            View::Xiangqi(view) => view.turn = !view.turn,
            View::Gomoku(view) => view.turn = !view.turn,
            View::Snake(_) => {}
        }
    }

    pub fn press(&mut self, key: KeyCode, context: &mut SceneContext) -> Option<Answer> {
        use KeyCode::{Backspace, Char, Delete, Enter, Esc, Tab};
        let look = &mut context.appearance;
        self.refusal = None;
        match key {
            Esc if self.held.is_some() => self.held = None,
            Esc => return Some(Answer::Cancel),
            Enter if self.problem.is_none() => {
                let fen = Some(self.fen());
                return Some(Answer::Done(Command::Position { fen, moves: Moves::default() }));
            }
            Char(' ') => self.edit(Self::act),
            Backspace | Delete => self.edit(|editor| editor.put(editor.cursor, None)),
            Tab => self.brush.side = !self.brush.side,
            Char('0') => self.is_moving = true,
            Char(digit @ '1'..='7') => self
                .take_brush(Piece { kind: KINDS[usize::from(digit as u8 - b'1')], ..self.brush }),
            Char('t') => self.edit(Self::change_turn),
            Char('x') => self.edit(|editor| {
                for cell in editor.view.size().cells() {
                    editor.put(cell, None);
                }
            }),
            Char('r') => self.edit(|editor| editor.view = editor.start.clone()),
            Char('u') => {
                self.view = self.earlier.pop()?;
                self.held = None;
                self.check();
            }
            Char('f') => look.is_flipped = !look.is_flipped,
            _ => {
                self.cursor =
                    points::step(self.cursor, scene::arrow(key)?, look.is_flipped, &self.view)
            }
        }
        None
    }

    pub fn point(&mut self, mouse: MouseEvent) {
        use MouseEventKind::{Down, Drag, Up};
        let at = Position::new(mouse.column, mouse.row);
        let Some(cell) = self.lattice.cell_at(at.x, at.y) else {
            let chosen = self.palette.iter().find(|(area, _)| area.contains(at));
            match (mouse.kind, chosen) {
                (Down(_), Some(&(_, piece))) if piece == self.brush && !self.is_moving => {
                    self.is_moving = true
                }
                (Down(_), Some(&(_, piece))) => self.take_brush(piece),
                _ => {}
            }
            return;
        };
        let is_dragged = self.held.is_some_and(|held| held != cell);
        match mouse.kind {
            Down(MouseButton::Left) => {
                self.cursor = cell;
                self.edit(Self::act);
            }
            Down(_) => self.edit(|editor| editor.put(cell, None)),
            Drag(MouseButton::Left) if self.held.is_some() => self.cursor = cell,
            Up(MouseButton::Left) if is_dragged => {
                self.cursor = cell;
                self.edit(Self::act);
            }
            _ => {}
        }
    }

    fn draw_palette(&mut self, canvas: &mut Canvas, area: Rect, context: &SceneContext) -> u16 {
        let is_xiangqi = self.view.kind() == GameKind::Xiangqi;
        let kinds = if is_xiangqi { &KINDS[..] } else { std::slice::from_ref(&self.brush.kind) };
        let mut palette = Vec::new();
        for (index, &kind) in kinds.iter().enumerate() {
            let y = area.y + PALETTE_ROW + index as u16;
            if is_xiangqi {
                canvas.put(area.x, y, &(index + 1).to_string(), ACCENT);
                // In Chinese, a piece's character is its name.
                if context.appearance.shows_letters || canvas.words.0.language != Language::Chinese
                {
                    canvas.put(area.x + NAME_COLUMN, y, &canvas.words.piece_kind(kind), FAINT);
                }
            }
            for side in Side::BOTH {
                let piece = Piece { side, kind };
                let x = area.x + PALETTE_COLUMNS[side.index()];
                let (token, style) =
                    board::token(self.view.kind(), piece, context.appearance, canvas.has_colour);
                let end = canvas.put(x + 1, y, &token, style);
                if piece == self.brush && !self.is_moving {
                    canvas.put(x, y, "[", ACCENT);
                    canvas.put(end, y, "]", ACCENT);
                }
                palette.push((Rect::new(x, y, end + 1 - x, 1), piece));
            }
        }
        let rows = kinds.len() as u16;
        self.palette = palette;
        rows
    }
}

impl Pane for Editor {
    fn title(&self, words: Phrases) -> (GameKind, Vec<String>) {
        (self.view.kind(), vec![words.setting_up().to_lowercase()])
    }

    fn is_of_file(&self) -> bool {
        false
    }

    fn board_size(&self, room: Size) -> Size {
        scene::best_fit(board::sizes(&self.view), room)
    }

    fn room(&self) -> Room {
        Room::Wide
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, panel: Rect, context: &SceneContext) {
        let words = canvas.words;
        let marks = Marks { cursor: Some(self.cursor), held: self.held, ..Marks::default() };
        self.lattice = board::draw(canvas, area, &self.view, &marks, context.appearance);
        canvas.put(panel.x, panel.y, &words.to_move(self.view.kind(), self.view.turn()), BOLD);
        canvas.heading(panel, PALETTE_ROW - 1, &words.palette_heading());
        let rows = self.draw_palette(canvas, panel, context);
        for ((key, does), y) in
            KeyList::Editor.keys(words.0).into_iter().zip(panel.y + PALETTE_ROW + rows + 1..)
        {
            canvas.spans(
                Rect { y, height: 1, ..panel },
                &[(format!("{key:<4}"), ACCENT), (does, PLAIN)],
            );
        }
    }

    fn status(&self, context: &SceneContext) -> (String, Style) {
        match (&self.refusal, &self.problem) {
            (Some(refusal), _) => (refusal.clone(), ALARM),
            (None, Some(problem)) => (context.words.trouble(problem), ALARM),
            (None, None) => (context.words.position_is_sound(), CHEER),
        }
    }

    fn keys(&self) -> Vec<KeyList> {
        vec![KeyList::EditorRow]
    }
}
