//! A solved ending: what each of its positions is worth.

use std::cmp::Reverse;

use super::formation::Formations;
use super::material::{Material, lone_attacker};
use super::retrograde::{self, Distances};
use crate::games::xiangqi::rules::piece::{BLACK, RED};
use crate::games::xiangqi::rules::position::{Position, Rule};
use crate::games::xiangqi::rules::square::Move;
use crate::search::{Score, score};

/// For the side to move, with the plies to the game's end, as if there were no move limit and no
/// rule on repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Win(usize),
    Draw,
    Loss(usize),
}

impl Value {
    pub fn score(self) -> Score {
        match self {
            Self::Win(plies) => score::win_in(plies),
            Self::Draw => score::DRAW,
            Self::Loss(plies) => score::loss_in(plies),
        }
    }

    pub fn plies(self) -> Option<usize> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    /// The value of the move that led here, for the side that made it.
    fn of_last_move(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Draw => Self::Draw,
            Self::Loss(plies) => Self::Win(plies + 1),
        }
    }
}

/// It holds the positions with the weak side to move. The others are one move from those.
pub struct Tablebase {
    material: Material,
    strong: Formations,
    weak: Formations,
    distances: Box<[Distances]>,
}

impl Tablebase {
    /// `None` if `should_stop` says so first, or memory is short.
    pub fn build(material: Material, should_stop: &mut dyn FnMut() -> bool) -> Option<Self> {
        let strong = Formations::new(RED, [material.strong]);
        let weak = Formations::new(BLACK, material.weak.remnants());
        let distances = retrograde::solve(material.attacker, &strong, &weak, should_stop)?;
        Some(Self { material, strong, weak, distances })
    }

    pub fn material(&self) -> Material {
        self.material
    }

    /// The value of a position in this ending, or in what captures leave of it.
    pub fn value(&self, position: &mut Position) -> Value {
        if !position.has_general(position.turn()) {
            return Value::Loss(0);
        }
        if position.general_capture().is_some() {
            return Value::Win(1);
        }
        // In the casual game the side that is mated moves once more, and its general is taken.
        let lingering = if position.rule() == Rule::Capture { 2 } else { 0 };
        match self.standard_value(position) {
            Value::Win(plies) => Value::Win(plies + lingering),
            Value::Draw => Value::Draw,
            Value::Loss(plies) => Value::Loss(plies + lingering),
        }
    }

    /// The value of `mv` for the side that makes it.
    pub fn value_of_move(&self, position: &mut Position, mv: Move) -> Value {
        let captured = position.make(mv);
        let value = self.value(position);
        position.unmake(mv, captured);
        value.of_last_move()
    }

    /// The legal moves with their values: the quickest win first, or the longest defence.
    pub fn ranked_moves(&self, position: &mut Position) -> Vec<(Move, Value)> {
        let moves = position.legal_moves().into_iter();
        let mut ranked: Vec<_> = moves.map(|mv| (mv, self.value_of_move(position, mv))).collect();
        // Of equally quick wins, a capture sets the move limit further off.
        let captures = |mv: Move| position.piece_at(mv.to()).is_some();
        ranked.sort_by_key(|&(mv, value)| Reverse((value.score(), captures(mv))));
        ranked
    }

    fn standard_value(&self, position: &mut Position) -> Value {
        let Some((_, attacker)) = lone_attacker(position) else { return Value::Draw };
        let is_strong = attacker.side == position.turn();
        if !is_strong && let Some(plies) = self.plies_to_loss(position) {
            return Value::Loss(plies);
        }
        let mut best = if is_strong { Value::Loss(0) } else { Value::Draw };
        for mv in position.safe_moves() {
            let captured = position.make(mv);
            let value = if is_strong {
                self.plies_to_loss(position).map_or(Value::Draw, Value::Loss).of_last_move()
            } else if position.has_safe_move(&position.check_info()) {
                Value::Draw
            } else {
                // A horse that blocks its own general and both advisors can be pinned there. This
                // stalemate is the weak side's only win, and the strong side can always avoid it.
                Value::Win(1)
            };
            position.unmake(mv, captured);
            best = std::cmp::max_by_key(best, value, |value| value.score());
        }
        best
    }

    /// With the weak side to move.
    fn plies_to_loss(&self, position: &Position) -> Option<usize> {
        let (square, attacker) = lone_attacker(position)?;
        let strong = self.strong.number_in(position, attacker.side)?;
        let weak = self.weak.number_in(position, !attacker.side)?;
        let distances = &self.distances[strong * self.weak.all.len() + weak];
        let moves = distances[square.seen_by(attacker.side).index()].checked_sub(1)?;
        Some(2 * usize::from(moves))
    }
}
