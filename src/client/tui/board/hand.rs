//! The person's hand over a board: the cursor, the piece that it holds, and the moves that they make.

use ratatui::crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};

use super::{Lattice, Marks, points};
use crate::client::tui::scene::{self, SceneContext};
use crate::games::gomoku::{Move, OpeningStep, Point};
use crate::games::{AnyMove, View};
use crate::locale::Phrases;
use crate::model::{Cell, Side};
use crate::session::State;

pub struct Hand {
    pub cursor: Cell,
    /// The piece that has been picked up.
    pub held: Option<Cell>,
    /// The move that the engine suggests.
    pub hint: Option<AnyMove>,
    /// The board as the last frame had it.
    pub lattice: Lattice,
}

impl Hand {
    pub fn new(view: &View) -> Self {
        let size = view.size();
        let cursor = Cell::new(size.height / 2, size.width / 2);
        Self { cursor, held: None, hint: None, lattice: Lattice::default() }
    }

    /// Puts the cursor where a side starts its turn from.
    pub fn go_home(&mut self, view: &View, side: Side) {
        self.cursor = points::home(view, side).unwrap_or(self.cursor);
    }

    /// Forgets what was held or suggested in the last position.
    pub fn let_go(&mut self) {
        self.held = None;
        self.hint = None;
    }

    /// `history` leads to the position.
    pub fn marks(&self, state: &State, legal: &[AnyMove], history: &[AnyMove]) -> Marks {
        Marks {
            cursor: Some(self.cursor),
            held: self.held,
            targets: targets(self.held, legal),
            hint: self.hint.map(points::of).unwrap_or_default(),
            played: points::landings(history),
            winners: state.over.as_ref().map(|over| over.line.clone()).unwrap_or_default(),
            ..Marks::default()
        }
    }

    /// How to go on with a move.
    pub fn advice(&self, view: &View, words: Phrases) -> String {
        match view {
            _ if self.held.is_some() => words.how_to_put_down(),
            View::Xiangqi(_) => words.how_to_pick_up(),
            _ => words.how_to_place(),
        }
    }

    /// Moves the cursor, if the key is an arrow.
    pub fn steer(&mut self, key: KeyCode, view: &View, is_flipped: bool) {
        if let Some(way) = scene::arrow(key) {
            self.cursor = points::step(self.cursor, way, is_flipped, view);
        }
    }

    /// Follows the mouse, and says whether it has clicked on a point or dropped a piece there.
    pub fn point(&mut self, mouse: MouseEvent, legal: &[AnyMove]) -> bool {
        use MouseEventKind::{Down, Drag, Up};
        let Some(cell) = self.lattice.cell_at(mouse.column, mouse.row) else {
            self.held.take_if(|_| matches!(mouse.kind, Down(_)));
            return false;
        };
        let acts = match mouse.kind {
            Down(MouseButton::Left) => true,
            Up(MouseButton::Left) if targets(self.held, legal).contains(&cell) => true,
            Drag(MouseButton::Left) if self.held.is_some() => false,
            Down(_) => {
                self.held = None;
                return false;
            }
            _ => return false,
        };
        self.cursor = cell;
        acts
    }

    /// Places a stone at the cursor, or picks a piece up or puts it down there. Gives the move, if
    /// that makes one.
    pub fn act(
        &mut self,
        view: &View,
        legal: &[AnyMove],
        context: &mut SceneContext,
    ) -> Option<AnyMove> {
        let words = context.words;
        let View::Xiangqi(board) = view else { return self.stone(view, context) };
        let is_own = board.cells.at(self.cursor).is_some_and(|piece| piece.side == board.turn);
        match self.held {
            Some(held) if !is_own => return Some(points::piece_move(held, self.cursor)),
            Some(held) if held == self.cursor => self.held = None,
            _ if !is_own => context.warn(words.not_own_piece(words.side(view.kind(), board.turn))),
            _ if targets(Some(self.cursor), legal).is_empty() => {
                self.held = None;
                context.warn(words.piece_is_stuck());
            }
            _ => self.held = Some(self.cursor),
        }
        None
    }

    fn stone(&self, view: &View, context: &mut SceneContext) -> Option<AnyMove> {
        let point = Point::new(self.cursor.row.into(), self.cursor.col.into());
        Some(AnyMove::Gomoku(match points::opening_step(view) {
            None | Some(OpeningStep::Stone { .. }) => Move::Stone(point),
            Some(OpeningStep::Offer { .. }) => Move::Offer(point),
            Some(OpeningStep::Pick { offers }) if offers.contains(&point) => Move::Pick(point),
            Some(_) => {
                repeat_decision(view, context);
                return None;
            }
        }))
    }

    /// The move that a number key stands for: an opening rule's decision, or a pass.
    pub fn decide(digit: char, view: &View, context: &mut SceneContext) -> Option<AnyMove> {
        let digit = digit as u8 - b'0';
        Some(AnyMove::Gomoku(match (points::opening_step(view), digit) {
            (None, 0) if matches!(view, View::Gomoku(_)) => Move::Pass,
            (Some(OpeningStep::Choose { .. }), 1) => Move::Swap,
            (Some(OpeningStep::Choose { .. }), 2) => Move::Stay,
            (Some(OpeningStep::Choose { extension: Some(_), .. }), 3) => Move::Extend,
            (Some(OpeningStep::Declare { most }), _) if (1..=*most).contains(&digit) => {
                Move::Declare(digit)
            }
            _ => {
                repeat_decision(view, context);
                return None;
            }
        }))
    }
}

fn repeat_decision(view: &View, context: &mut SceneContext) {
    if let View::Gomoku(view) = view
        && let Some(opening) = &view.opening
        && let Some(decision) = context.words.next_decision(opening)
    {
        context.warn(decision);
    }
}

/// Where the piece on `from` can go.
fn targets(from: Option<Cell>, legal: &[AnyMove]) -> Vec<Cell> {
    let mut targets = Vec::new();
    for &mv in legal {
        if let [start, end] = points::of(mv)[..]
            && Some(start) == from
        {
            targets.push(end);
        }
    }
    targets
}
