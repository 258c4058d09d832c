//! The line that a proof is on, and what the rules that need a history make of it.

use super::goal::Goal;
use crate::games::xiangqi::rules::game::Xiangqi;
use crate::games::xiangqi::rules::move_limit::QuietCount;
use crate::games::xiangqi::rules::piece::Piece;
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::repetition;
use crate::games::xiangqi::rules::square::Move;
use crate::model::{GameResult, Side, zobrist};

/// The hash keys from this number on stand for the move limit's counts. The pieces have lower ones.
const FIRST_COUNT_KEY: u64 = 1 << 32;

/// What a position owes to the moves since the last capture.
#[derive(Clone, Copy, Default)]
struct Past {
    quiet: QuietCount,
    reversible_plies: usize,
    /// The hash of those of them that follow the root.
    path_key: u64,
}

#[derive(Clone, Copy)]
struct MadeMove {
    mv: Move,
    captured: Option<Piece>,
    /// Of the position before the move.
    key: u64,
    past: Past,
}

#[derive(Clone)]
pub struct SearchPath {
    pub position: Position,
    past: Past,
    /// The game's moves since its last capture, and then the line's.
    steps: Vec<MadeMove>,
    root: usize,
    /// The sorted keys of the positions that have stood twice in the game. To reach one ends it.
    repeated: Vec<u64>,
}

impl SearchPath {
    pub fn new(game: &Xiangqi) -> Self {
        let position = game.position().clone();
        let played = game.reversible();
        let steps = played.iter().map(|played| MadeMove {
            mv: played.mv,
            captured: None,
            key: played.key,
            past: Past::default(),
        });
        let quiet = game.setup().quiet.wrapped();
        let past = Past { quiet, reversible_plies: played.len(), path_key: 0 };
        let repeated = game.repeated_keys();
        Self { position, past, steps: steps.collect(), root: played.len(), repeated }
    }

    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.steps.len() - self.root
    }

    /// The legal move `mv` gives check if `checks`.
    #[inline(always)]
    pub fn make(&mut self, mv: Move, checks: bool) {
        let key = self.position.key();
        let mover = self.position.turn();
        let past = self.past;
        let captured = self.position.make(mv);
        self.steps.push(MadeMove { mv, captured, key, past });
        self.past = match captured {
            Some(_) => Past::default(),
            None => Past {
                quiet: past.quiet.after(mover, checks),
                reversible_plies: past.reversible_plies + 1,
                path_key: (past.path_key.rotate_left(23) ^ key).wrapping_mul(zobrist::GOLDEN_GAMMA),
            },
        };
    }

    pub fn play(&mut self, mv: Move) {
        self.make(mv, self.position.gives_check(mv));
    }

    #[inline(always)]
    pub fn unmake(&mut self) {
        let step = self.steps.pop().expect("a move was made");
        self.position.unmake(step.mv, step.captured);
        self.past = step.past;
    }

    /// The hash of all that decides `goal` here, but for its plies and breadth.
    ///
    /// A mate never needs a position twice, so of the history it heeds only the move limit, when
    /// that is in reach, and the game's repeated positions, which are the same on every path.
    #[inline(always)]
    pub fn key(&self, goal: Goal) -> u64 {
        let history = if goal.seeks_rulings {
            !self.past.path_key
        } else if self.past.quiet.has_room_for(goal.plies.into()) {
            0
        } else {
            zobrist::key(FIRST_COUNT_KEY + self.past.quiet.code())
        };
        let attacker = zobrist::GOLDEN_GAMMA * goal.attacker.index() as u64;
        self.position.key() ^ history ^ attacker
    }

    /// Whether the game's own repetitions bear on the position.
    pub fn has_repetitions(&self) -> bool {
        !self.repeated.is_empty() && self.past.reversible_plies >= self.ply()
    }

    /// Whether no rule of history can stop a mate within `plies`.
    pub fn is_clear_for(&self, goal: Goal, plies: u8) -> bool {
        let has_path = goal.seeks_rulings && self.past.reversible_plies > 0;
        self.past.quiet.has_room_for(plies.into()) && !self.has_repetitions() && !has_path
    }

    /// How many plies ago the position stood before, the latest first, within `reach`.
    #[inline(always)]
    fn recurrences(&self, reach: usize) -> impl Iterator<Item = usize> {
        let key = self.position.key();
        let spans = (4..=reach.min(self.past.reversible_plies)).step_by(2);
        spans.filter(move |span| self.steps[self.steps.len() - span].key == key)
    }

    /// Whether the line has come back to a position of its own.
    #[inline(always)]
    pub fn has_looped(&self) -> bool {
        self.recurrences(self.ply()).next().is_some()
    }

    /// Whether the position has stood twice in the game.
    #[inline(always)]
    pub fn was_repeated(&self) -> bool {
        !self.repeated.is_empty() && self.repeated.binary_search(&self.position.key()).is_ok()
    }

    #[inline(always)]
    pub fn is_drawn_by_rule(&self) -> bool {
        self.past.quiet.is_at_limit() || self.position.is_dead()
    }

    /// The referee's verdict, if the position stands for the third time.
    pub fn repetition(&self) -> Option<GameResult> {
        let span = self.recurrences(usize::MAX).nth(1)?;
        let moves = self.steps.iter().rev().take(span).map(|step| step.mv);
        let offender = repetition::offender(&self.position, moves);
        Some(offender.map_or(GameResult::Draw, |(side, _)| GameResult::Win(!side)))
    }

    /// Whether `attacker` has nothing left that could cross the river, and the other side is to
    /// move. That side could still be stalemated, but only after a blunder.
    #[inline(always)]
    pub fn is_disarmed(&self, attacker: Side) -> bool {
        let position = &self.position;
        position.turn() != attacker && !position.attacking_pieces().meets(position.side(attacker))
    }
}
