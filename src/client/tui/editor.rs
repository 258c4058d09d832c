//! Setting a position up. The rules say what is still wrong with it.

use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use super::board::{self, Lattice, Marks, points};
use super::canvas::{ACCENT, ALARM, BOLD, CHEER, Canvas, FAINT, PLAIN};
use super::scene::{self, Pane, Room, SceneContext};
use super::snapshot::Snapshot;
use crate::client::paste;
use crate::client::text::capital;
use crate::games::xiangqi::{Kind, Piece};
use crate::games::{View, gomoku, xiangqi};
use crate::locale::{KeyList, Phrases};
use crate::model::{Cell, GameKind, Side};
use crate::protocol::Command;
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
    problem: Option<Problem>,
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
            problem: None,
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
        match key {
            Esc => return Some(Answer::Cancel),
            Enter if self.problem.is_none() => {
                let fen = Some(self.fen());
                return Some(Answer::Done(Command::Position { fen, moves: Moves::default() }));
            }
            Char(' ') => self.put(self.cursor, Some(self.brush)),
            Backspace | Delete => self.put(self.cursor, None),
            Tab => self.brush.side = !self.brush.side,
            Char(digit @ '1'..='7') => self.brush.kind = KINDS[usize::from(digit as u8 - b'1')],
            Char('t') => self.change_turn(),
            Char('x') => {
                for cell in self.view.size().cells() {
                    self.put(cell, None);
                }
            }
            Char('r') => self.view = self.start.clone(),
            Char('f') => look.is_flipped = !look.is_flipped,
            _ => {
                self.cursor =
                    points::step(self.cursor, scene::arrow(key)?, look.is_flipped, &self.view)
            }
        }
        self.check();
        None
    }

    pub fn point(&mut self, mouse: MouseEvent) {
        let MouseEventKind::Down(button) = mouse.kind else { return };
        let at = Position::new(mouse.column, mouse.row);
        if let Some(cell) = self.lattice.cell_at(at.x, at.y) {
            self.cursor = cell;
            self.put(cell, if button == MouseButton::Left { Some(self.brush) } else { None });
            self.check();
        } else if let Some(&(_, piece)) = self.palette.iter().find(|(area, _)| area.contains(at)) {
            self.brush = piece;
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
                canvas.put(area.x + NAME_COLUMN, y, &canvas.words.piece_kind(kind), FAINT);
            }
            for side in Side::BOTH {
                let piece = Piece { side, kind };
                let x = area.x + PALETTE_COLUMNS[side.index()];
                let (token, style) =
                    board::token(self.view.kind(), piece, context.appearance, canvas.has_colour);
                let end = canvas.put(x + 1, y, &token, style);
                if piece == self.brush {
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

    fn board_size(&self, room: Size) -> Size {
        scene::best_fit(board::sizes(&self.view), room)
    }

    fn room(&self) -> Room {
        Room::Wide
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect, panel: Rect, context: &SceneContext) {
        let words = canvas.words;
        let marks = Marks { cursor: Some(self.cursor), ..Marks::default() };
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
        match &self.problem {
            Some(problem) => (capital(&context.words.of(problem)), ALARM),
            None => (context.words.position_is_sound(), CHEER),
        }
    }

    fn keys(&self) -> Vec<KeyList> {
        vec![KeyList::EditorRow]
    }
}
