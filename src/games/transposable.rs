//! What it takes to find a position in a tree, and to turn a whole game on its board.

use super::gomoku::rules::board::Board;
use super::gomoku::rules::opening::{Task, Zone};
use super::gomoku::rules::variant::Rules;
use super::gomoku::{self, Gomoku, Point};
use super::snake::{self, Snake};
use super::symmetric::Symmetric;
use super::xiangqi::rules::bitboard::Bitboard;
use super::xiangqi::rules::game::Setup;
use super::xiangqi::rules::position::Position;
use super::xiangqi::rules::square::{FILES, RANKS};
use super::xiangqi::{self, Kind, Square, Xiangqi};
use crate::model::{Cell, Game, Side, Size, Symmetry};

pub trait Transposable: Symmetric {
    fn size(&self) -> Size;

    /// Where a move puts or offers a piece.
    fn destination(_mv: Self::Move) -> Option<Cell> {
        None
    }

    /// The position under a symmetry, without the moves that led to it. A quarter turn exchanges
    /// the sides of an oblong board, and it is the image's `map_move` that then maps the moves.
    fn image(&self, _symmetry: Symmetry) -> Self {
        self.clone()
    }

    /// Whether the images of legal moves are legal. An opening rule may need a centre that the
    /// board has not.
    fn keeps_rules(&self, _symmetry: Symmetry) -> bool {
        true
    }

    /// False only if no line that starts with this move can come to the board of `target`.
    fn may_lead_to(&self, _mv: Self::Move, _target: &Self) -> bool {
        true
    }
}

impl Transposable for Snake {
    fn size(&self) -> Size {
        snake::View::of(self).cells.size
    }
}

/// The rules, on the board that a symmetry makes of theirs.
fn turned_rules(rules: Rules, symmetry: Symmetry) -> Rules {
    // An oblong has only the first four.
    if Symmetry::ALL[..4].contains(&symmetry) {
        return rules;
    }
    Rules { width: rules.height, height: rules.width, ..rules }
}

impl Transposable for Gomoku {
    fn size(&self) -> Size {
        self.board.rules().size()
    }

    fn destination(mv: gomoku::Move) -> Option<Cell> {
        mv.target().map(Point::cell)
    }

    fn image(&self, symmetry: Symmetry) -> Self {
        let rules = turned_rules(*self.board.rules(), symmetry);
        let mut board = Board::new(rules);
        for (point, side) in self.board.stones() {
            let cell = symmetry.cell(point.cell(), rules.size());
            board.put(Point::new(cell.row.into(), cell.col.into()), side);
        }
        let line = gomoku::text::fen::winning_line(&board, self.turn).unwrap_or_default();
        Self::at(board, self.turn, line, self.opening)
    }

    fn keeps_rules(&self, symmetry: Symmetry) -> bool {
        let has_zones = self
            .stage
            .steps
            .iter()
            .any(|step| matches!(step.task, Task::Stone(Zone::Inside(_) | Zone::Outside(_))));
        let rules = *self.board.rules();
        let turned = turned_rules(rules, symmetry);
        !has_zones || symmetry.cell(rules.centre().cell(), turned.size()) == turned.centre().cell()
    }

    /// A stone stays where it is put.
    #[inline]
    fn may_lead_to(&self, mv: gomoku::Move, target: &Self) -> bool {
        mv.point().is_none_or(|point| target.board.at(point).owner() == Some(self.turn))
    }
}

impl Transposable for Xiangqi {
    fn size(&self) -> Size {
        Size { width: FILES, height: RANKS }
    }

    fn destination(mv: xiangqi::Move) -> Option<Cell> {
        Some(mv.to().cell())
    }

    fn image(&self, symmetry: Symmetry) -> Self {
        let mut position = Position::empty(self.turn(), self.position().rule());
        for (square, piece) in self.position().placed() {
            let is_mirrored = symmetry == Symmetry::MIRROR;
            position.put(if is_mirrored { square.mirrored() } else { square }, piece);
        }
        self.with_setup(Setup { position, ..*self.setup() })
    }

    /// A captured piece never comes back, and nor does a soldier.
    fn may_lead_to(&self, mv: xiangqi::Move, target: &Self) -> bool {
        let (now, then) = (self.position(), target.position());
        let (from, to) = (Bitboard::of(mv.from()), Bitboard::of(mv.to()));
        if let Some(captured) = now.piece_at(mv.to()) {
            let left = now.pieces(captured.side, captured.kind) ^ to;
            let needed = then.pieces(captured.side, captured.kind);
            if left.len() < needed.len()
                || captured.kind == Kind::Soldier && !may_advance(left, needed, captured.side)
            {
                return false;
            }
        }
        let mover = now.mover(mv);
        if mover.kind != Kind::Soldier {
            return true;
        }
        let soldiers = now.pieces(mover.side, Kind::Soldier) ^ from ^ to;
        may_advance(soldiers, then.pieces(mover.side, Kind::Soldier), mover.side)
    }
}

/// Whether each of the `goals` is ahead of enough of the `soldiers`. Before the river, a soldier
/// keeps to its file.
fn may_advance(soldiers: Bitboard, goals: Bitboard, side: Side) -> bool {
    goals.into_iter().all(|goal| {
        let reaches = |square: &Square| {
            square.seen_by(side).rank() <= goal.seen_by(side).rank()
                && (goal.is_across_river(side) || square.file() == goal.file())
        };
        soldiers.into_iter().filter(reaches).count() >= goals.into_iter().filter(reaches).count()
    })
}
