//! A game of Xiangqi: the position, the moves that led to it, and how it ends.

use std::collections::BTreeSet;

use super::config::Config;
use super::move_limit::QuietCount;
use super::piece::{BLACK, Piece};
use super::placement;
use super::position::{Position, Rule};
use super::repetition::{self, Offence};
use super::square::Move;
use crate::model::{Game, GameKind, Outcome, Reason, Side};

/// So many plies after a capture are searched one by one for a repetition, and any later ones are
/// indexed. Only a line that goes on past the move limit is that long.
const SCANNED_PLIES: usize = 256;

/// All that a FEN holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub position: Position,
    pub quiet: QuietCount,
    pub move_number: u64,
}

impl Setup {
    /// At the first move.
    pub fn new(position: Position) -> Self {
        Self { position, quiet: QuietCount::default(), move_number: 1 }
    }
}

/// A move that was played, with what it takes to undo it.
#[derive(Clone, Copy, Debug)]
pub struct Played {
    pub mv: Move,
    pub captured: Option<Piece>,
    /// Of the position before the move.
    pub key: u64,
    quiet: QuietCount,
    /// Plies since the last capture or the start, this one included.
    reversible_plies: usize,
}

/// A game of Xiangqi. [`Game`](crate::Game) has its moves, its FEN and its outcome.
///
/// ```
/// use boardline::{Game, xiangqi::Xiangqi};
///
/// let mut game = Xiangqi::default();
/// game.play(game.parse_move("炮二平五")?)?;
/// assert_eq!(game.legal_moves().len(), 45);
/// # Ok::<(), boardline::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Xiangqi {
    config: Config,
    now: Setup,
    played: Vec<Played>,
    /// The key and the place of each of `played` that comes over `SCANNED_PLIES` after a capture.
    index: BTreeSet<(u64, usize)>,
}

impl Xiangqi {
    /// A game with the same settings and no history.
    pub(crate) fn with_setup(&self, now: Setup) -> Self {
        Self { now, played: Vec::new(), index: BTreeSet::new(), ..*self }
    }

    pub(crate) fn setup(&self) -> &Setup {
        &self.now
    }

    pub(crate) fn position(&self) -> &Position {
        &self.now.position
    }

    /// Makes a legal move on the board alone: it is not counted, and cannot be taken back.
    #[inline]
    pub(crate) fn move_piece(&mut self, mv: Move) {
        self.now.position.make(mv);
    }

    /// The plies since the last capture that count toward the move limit.
    #[cfg(any(test, feature = "train"))]
    pub(crate) fn quiet_plies(&self) -> u64 {
        self.now.quiet.plies()
    }

    /// The number of the move to be played. It grows after each of Black's.
    pub fn move_number(&self) -> u64 {
        self.now.move_number
    }

    /// The moves since the last capture, among which a position may have come before.
    pub(crate) fn reversible(&self) -> &[Played] {
        let plies = self.last().map_or(0, |played| played.reversible_plies);
        &self.played[self.played.len() - plies..]
    }

    pub(crate) fn last(&self) -> Option<&Played> {
        self.played.last()
    }

    /// The sorted keys of the positions that have stood twice or more, and can still come again.
    pub(crate) fn repeated_keys(&self) -> Vec<u64> {
        let past = self.reversible().iter().map(|played| played.key);
        let mut keys: Vec<u64> = past.chain([self.position().key()]).collect();
        keys.sort_unstable();
        keys.chunk_by(u64::eq).filter(|equal| equal.len() > 1).map(|equal| equal[0]).collect()
    }

    /// The verdict on a position that stands for the third time, by the moves since its first.
    fn repetition(&self) -> Option<Outcome> {
        let key = self.position().key();
        let start = self.played.len() - self.reversible().len();
        let indexed = self.index.range((key, start)..=(key, usize::MAX)).map(|&(_, place)| place);
        let scanned = start..self.played.len().min(start + SCANNED_PLIES);
        let scanned = scanned.filter(|&place| self.played[place].key == key);
        let first = scanned.chain(indexed).nth_back(1)?;
        let moves = self.played[first..].iter().rev().map(|played| played.mv);
        Some(match repetition::offender(self.position(), moves) {
            Some((side, Offence::Check)) => Outcome::loss(side, Reason::PerpetualCheck),
            Some((side, Offence::Chase)) => Outcome::loss(side, Reason::PerpetualChase),
            None => Outcome::draw(Reason::Repetition),
        })
    }
}

impl Default for Xiangqi {
    fn default() -> Self {
        Self::from_checked(Config::default())
    }
}

impl Game for Xiangqi {
    type Move = Move;
    type Config = Config;

    const KIND: GameKind = GameKind::Xiangqi;

    fn from_checked(config: Config) -> Self {
        let position = placement::start(config.first, config.rule, config.handicap);
        Self { config, now: Setup::new(position), played: Vec::new(), index: BTreeSet::new() }
    }

    fn config(&self) -> Config {
        self.config
    }

    fn turn(&self) -> Side {
        self.position().turn()
    }

    fn legal_moves(&self) -> Vec<Move> {
        match self.position().rule() {
            Rule::Free => self.position().free_moves(),
            _ => self.position().legal_moves().to_vec(),
        }
    }

    fn play(&mut self, mv: Move) {
        let reversible_plies = self.reversible().len() + 1;
        let now = &mut self.now;
        let key = now.position.key();
        let quiet = now.quiet;
        let mover = now.position.turn();
        now.move_number += u64::from(mover == BLACK);
        let captured = now.position.make(mv);
        now.quiet = match captured {
            Some(_) => QuietCount::default(),
            None => quiet.after(mover, now.position.is_in_check()),
        };
        let reversible_plies = if captured.is_some() { 0 } else { reversible_plies };
        if reversible_plies > SCANNED_PLIES {
            self.index.insert((key, self.played.len()));
        }
        self.played.push(Played { mv, captured, key, quiet, reversible_plies });
    }

    fn undo(&mut self) {
        let Some(last) = self.played.pop() else { return };
        if last.reversible_plies > SCANNED_PLIES {
            self.index.remove(&(last.key, self.played.len()));
        }
        let now = &mut self.now;
        now.position.unmake(last.mv, last.captured);
        now.move_number -= u64::from(now.position.turn() == BLACK);
        now.quiet = last.quiet;
    }

    fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        if !self.is_judged() || position.has_legal_move() {
            return None;
        }
        let reason = if !position.has_general(self.turn()) {
            Reason::GeneralCaptured
        } else if position.is_in_check() {
            Reason::Checkmate
        } else {
            Reason::Stalemate
        };
        Some(Outcome::loss(self.turn(), reason))
    }

    fn ruling(&self) -> Option<Outcome> {
        if !self.is_judged() {
            return None;
        }
        if self.position().is_dead() {
            return Some(Outcome::draw(Reason::Material));
        }
        match self.repetition() {
            None if self.now.quiet.is_at_limit() => Some(Outcome::draw(Reason::MoveLimit)),
            ruling => ruling,
        }
    }

    fn perft(&mut self, depth: u32, stopped: &dyn Fn() -> bool) -> u64 {
        match self.position().rule() {
            Rule::Free => self.now.position.free_perft(depth, stopped),
            _ => self.now.position.perft(depth, stopped),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    use rand_pcg::Pcg32;

    use super::*;
    use crate::model::GameText;

    #[test]
    fn a_third_occurrence_is_found_however_long_ago_the_last_capture_was() {
        let mut game = Xiangqi::default().set_up("3ak4/9/9/9/9/9/9/9/9/3K1A3 w").unwrap();
        let mut chance = Pcg32::seed_from_u64(1);
        for ply in 0..6 * SCANNED_PLIES {
            game.play(*game.legal_moves().choose(&mut chance).unwrap());
            if ply % 4 == 3 {
                game.undo();
            }
            let key = game.position().key();
            let earlier = game.played.iter().filter(|played| played.key == key).count();
            assert_eq!(game.repetition().is_some(), earlier >= 2, "at step {ply}");
        }
    }
}
