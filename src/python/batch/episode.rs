//! One game of a batch, with its rewards and its end as a learner sees them.

use crate::games::Encoded;
use crate::model::{GameResult, Seat, zobrist};
use crate::search::Signals;

use super::opponent::Opponent;

#[derive(Clone, Copy, PartialEq, Eq, strum::FromRepr)]
#[repr(u8)]
pub enum Status {
    /// Before the first reset.
    Unstarted,
    Playing,
    /// The game has a result, or an illegal action has lost it.
    Terminated,
    /// A limit on steps has cut it off.
    Truncated,
}

/// What all the games of a batch share.
pub struct Terms<G> {
    pub start: G,
    pub opponent: Option<Opponent>,
    pub max_steps: u64,
    pub autoreset: bool,
    /// Those of the call that is running.
    pub signals: Signals,
}

#[derive(Clone)]
pub struct Episode<G> {
    pub game: G,
    /// The seed of the next chance: a new game's, or that of the opponent's move.
    pub seed: u64,
    /// Whether the user has ever given it a seed. If not, each `reset` draws a fresh one, so that
    /// the copies in forked workers go their own ways.
    pub is_seeded: bool,
    pub steps: u64,
    pub status: Status,
}

impl<G: Encoded> Episode<G> {
    fn draw_seed(&mut self) -> u64 {
        let seed = self.seed;
        self.seed = zobrist::key(seed);
        seed
    }

    pub fn reset(&mut self, terms: &mut Terms<G>) {
        let seed = self.draw_seed();
        self.game.start_again(&terms.start, seed);
        self.steps = 0;
        let result = self.answer(terms);
        self.status = if result.is_some() { Status::Terminated } else { Status::Playing };
    }

    /// Plays a legal move, or loses by `None`, and returns the mover's reward.
    #[inline]
    pub fn step(&mut self, mv: Option<G::Move>, terms: &mut Terms<G>) -> f32 {
        let Some(mv) = mv else {
            self.status = Status::Terminated;
            return -1.0;
        };
        let (mover, score) = (self.game.to_act(), self.score());
        self.game.trim_history();
        self.game.play(mv);
        self.steps += 1;
        let result = self.answer(terms);
        self.status = match result {
            Some(GameResult::Stopped) => Status::Truncated,
            Some(_) => Status::Terminated,
            None if self.steps >= terms.max_steps => Status::Truncated,
            None => Status::Playing,
        };
        match result {
            Some(GameResult::Win(side)) if self.game.seat(side) == mover => 1.0,
            Some(GameResult::Win(_) | GameResult::Lost) => -1.0,
            _ => (self.score() - score) as f32,
        }
    }

    /// Plays the opponent's moves for as long as it is to act, and returns the result if any.
    #[inline]
    fn answer(&mut self, terms: &mut Terms<G>) -> Option<GameResult> {
        loop {
            if let Some(outcome) = self.game.judge() {
                return Some(outcome.result);
            }
            let opponent = terms.opponent.as_mut().filter(|it| it.seat == self.game.to_act())?;
            let seed = self.draw_seed();
            self.game.play(opponent.choose(&self.game, seed, &terms.signals));
        }
    }

    #[inline]
    pub fn score(&self) -> u32 {
        self.game.score().unwrap_or(0)
    }

    /// Whose view the observation has, and who takes the next action.
    #[inline]
    pub fn player(&self, terms: &Terms<G>) -> Seat {
        match &terms.opponent {
            Some(opponent) => !opponent.seat,
            None => self.game.to_act(),
        }
    }

    #[inline]
    pub fn observe(&self, terms: &Terms<G>, observation: &mut [u8], mask: &mut [bool]) {
        self.game.write_observation(self.game.side(self.player(terms)), observation);
        // A learner needs the mask of a game that was cut off, to value its last position.
        if self.status != Status::Terminated {
            self.game.write_mask(mask);
        }
    }
}
