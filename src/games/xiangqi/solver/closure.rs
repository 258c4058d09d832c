//! Proves that there is no win of any length, by finding a closed set of positions: whatever the
//! attacker does, the defender has a move that stays in it. Perpetual checks are cycles in that set.

use std::cmp::Reverse;

use super::dfpn::Prover;
use super::goal::{Breadth, Goal, Status};
use super::line::SearchPath;
use crate::games::xiangqi::endings::Value;
use crate::games::xiangqi::rules::repetition;
use crate::games::xiangqi::rules::square::Move;
use crate::model::GameResult;
use crate::model::zobrist::KeyMap;

/// With more positions than this it gives up, which bounds its memory.
const MAX_POSITIONS: usize = 800_000;
/// The line is cut here for the same reason.
const MAX_DEPTH: usize = 100_000;
/// The length of the proved wins that it looks up.
const KNOWN_WIN_PLIES: u8 = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    /// On the line, and taken as safe until it proves not to be.
    Assumed { is_relied_on: bool },
    /// Safe, if the positions that are assumed to be safe are.
    Safe,
    /// The defender has not been shown to hold.
    Unsafe,
}

/// A position of the line.
struct Frame {
    key: u64,
    /// Where its untried moves start in `Closure::moves`.
    first_move: usize,
    /// How long `Closure::safe` was when the line came here.
    safe_before: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    NoWin,
    /// There may be a win, or the set is too large.
    GivenUp,
    Paused,
}

/// A depth-first search that keeps its own stack, since lines run to many thousands of moves.
pub struct Closure {
    pub goal: Goal,
    line: SearchPath,
    frames: Vec<Frame>,
    /// The untried moves of every frame, the most promising last.
    moves: Vec<Move>,
    marks: KeyMap<Mark>,
    /// The positions marked safe, in order.
    safe: Vec<u64>,
}

impl Closure {
    /// `goal` allows checks or all moves. Its length does not matter.
    pub fn new(line: SearchPath, goal: Goal) -> Self {
        let goal = Goal { plies: KNOWN_WIN_PLIES, ..goal };
        let marks = KeyMap::default();
        Self { goal, line, frames: Vec::new(), moves: Vec::new(), marks, safe: Vec::new() }
    }

    /// Goes on until the counter reads `deadline`.
    pub fn run(&mut self, prover: &mut Prover, deadline: u64) -> Finding {
        // Whether the position just left is safe; `None` if one was just entered.
        let mut is_safe = if self.frames.is_empty() { self.enter(prover) } else { None };
        while !self.frames.is_empty() {
            if is_safe.is_some() {
                self.line.unmake();
            }
            let is_defending = self.line.position.turn() != self.goal.attacker;
            if is_safe == Some(is_defending) {
                is_safe = Some(self.leave(is_defending));
            } else if prover.counter.tick() || prover.counter.nodes() >= deadline {
                return Finding::Paused;
            } else if self.marks.len() >= MAX_POSITIONS {
                return Finding::GivenUp;
            } else if let Some(mv) = self.next_move() {
                self.line.play(mv);
                is_safe = self.enter(prover);
            } else {
                is_safe = Some(self.leave(!is_defending));
            }
        }
        if is_safe == Some(true) { Finding::NoWin } else { Finding::GivenUp }
    }

    fn next_move(&mut self) -> Option<Move> {
        let first = self.frames.last()?.first_move;
        while self.moves.len() > first {
            let mv = self.moves.pop()?;
            if !self.could_offend(mv) {
                return Some(mv);
            }
        }
        None
    }

    /// A defender who never checks or chases, but by a capture, cannot lose by repetition. He need
    /// not care against checks alone, where the attacker's offence is at least as grave.
    fn could_offend(&mut self, mv: Move) -> bool {
        let position = &mut self.line.position;
        self.goal.breadth != Breadth::Checks
            && position.turn() != self.goal.attacker
            && position.piece_at(mv.to()).is_none()
            && repetition::is_forcing(position, mv)
    }

    /// Whether the position is safe, if that is known. If not, it gets a frame.
    fn enter(&mut self, prover: &mut Prover) -> Option<bool> {
        let key = self.line.position.key();
        if let Some(is_safe) = self.by_rule() {
            return Some(is_safe);
        }
        match self.marks.get_mut(&key) {
            Some(Mark::Assumed { is_relied_on }) => {
                *is_relied_on = true;
                return Some(true);
            }
            Some(mark) => return Some(*mark == Mark::Safe),
            None => {}
        }
        if let Some(is_safe) = self.by_proof(prover) {
            return Some(is_safe);
        }
        self.marks.insert(key, Mark::Assumed { is_relied_on: false });
        self.frames.push(Frame { key, first_move: self.moves.len(), safe_before: self.safe.len() });
        self.list_moves();
        None
    }

    /// The move limit is left out: it could only help the defender.
    fn by_rule(&self) -> Option<bool> {
        let line = &self.line;
        let attacker = self.goal.attacker;
        let is_attacking = line.position.turn() == attacker;
        if !line.position.has_legal_move() {
            return Some(is_attacking);
        }
        if line.ply() > 0 && line.was_repeated() {
            // Only before the defender has moved can the game's own offences be all that there is.
            let seeks_rulings = self.goal.breadth != Breadth::Checks && line.ply() == 1;
            return Some(!(seeks_rulings && line.repetition() == Some(GameResult::Win(attacker))));
        }
        if line.position.general_capture().is_some() {
            return Some(!is_attacking);
        }
        if line.is_disarmed(attacker) {
            return Some(true);
        }
        if line.ply() >= MAX_DEPTH { Some(false) } else { None }
    }

    /// What the endings or the search for a win have shown.
    fn by_proof(&mut self, prover: &mut Prover) -> Option<bool> {
        let is_attacking = self.line.position.turn() == self.goal.attacker;
        let may_end_at_once = self.line.ply() == 0 && self.line.has_repetitions();
        if !may_end_at_once
            && let Some(value) = prover.oracle.value(&mut self.line.position, &mut prover.counter)
        {
            let wins =
                matches!((value, is_attacking), (Value::Win(_), true) | (Value::Loss(_), false));
            return Some(!wins);
        }
        let status = prover.table.probe(self.line.key(self.goal), self.goal);
        if matches!(status, Some(Status::Proved(_))) { Some(false) } else { None }
    }

    fn list_moves(&mut self) {
        let position = &self.line.position;
        let first = self.moves.len();
        if position.turn() == self.goal.attacker && self.goal.breadth == Breadth::Checks {
            let moves = position.safe_moves().into_iter();
            self.moves.extend(moves.filter(|&mv| position.gives_check(mv)));
        } else {
            self.moves.extend(position.legal_moves());
        }
        if position.turn() == self.goal.attacker {
            // A quick mate spares all the rest.
            let mut after = position.clone();
            self.moves[first..].sort_by_cached_key(|&mv| {
                let captured = after.make(mv);
                let replies = after.count_safe_moves(&after.check_info());
                after.unmake(mv, captured);
                Reverse(replies)
            });
        } else {
            // Staying among known positions keeps the set small, and so does taking pieces.
            let marks = &self.marks;
            self.moves[first..].sort_by_cached_key(|&mv| {
                let is_known = marks.contains_key(&position.key_after(mv));
                let victim = position.piece_at(mv.to()).map(|piece| piece.kind);
                (is_known, victim, position.gives_check(mv))
            });
        }
    }

    /// Ends the last frame, and returns `is_safe`.
    fn leave(&mut self, is_safe: bool) -> bool {
        let Some(frame) = self.frames.pop() else { return is_safe };
        self.moves.truncate(frame.first_move);
        let mark = self.marks.insert(frame.key, if is_safe { Mark::Safe } else { Mark::Unsafe });
        if is_safe {
            self.safe.push(frame.key);
        } else if mark == Some(Mark::Assumed { is_relied_on: true }) {
            for key in self.safe.drain(frame.safe_before..) {
                self.marks.remove(&key);
            }
        }
        is_safe
    }
}
