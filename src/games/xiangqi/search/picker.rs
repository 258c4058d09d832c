//! Hands out a node's moves, likeliest first, generating each kind only when it is needed.

use arrayvec::ArrayVec;

use super::exchange;
use super::history::{Arrival, Context, History};
use super::tuning::{ESCAPE_BONUS, QUIET_LOSS, VICTIM_WEIGHT};
use crate::games::xiangqi::bitboard::Bitboard;
use crate::games::xiangqi::control::Control;
use crate::games::xiangqi::movegen::{Danger, MOST_MOVES};
use crate::games::xiangqi::piece::Kind;
use crate::games::xiangqi::position::Position;
use crate::games::xiangqi::simd;
use crate::games::xiangqi::square::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    HashMove,
    ListCaptures,
    GoodCaptures,
    Killer,
    ListQuiets,
    Quiets,
    BadCaptures(usize),
}

/// Which of the moves that capture nothing are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quiets {
    All,
    Checks,
    None,
}

pub struct Picker {
    stage: Stage,
    danger: Danger,
    hash_move: Option<Move>,
    killer: Option<Move>,
    earlier: [Arrival; 2],
    /// The other side's attacks, once they have been needed.
    enemy: Option<Control>,
    /// Each move's merit above its code, so that the best is the greatest. The captures that
    /// lose material are kept at the front.
    moves: ArrayVec<i32, MOST_MOVES>,
    bad_captures: usize,
    quiets: Quiets,
    wants_bad_captures: bool,
}

/// Merits are cut to 16 bits.
#[inline]
fn ranked(mv: Move, merit: i32) -> i32 {
    (merit / 4) << 16 | i32::from(mv.code())
}

impl Picker {
    /// The hash move and the killer may be any pairs of points.
    #[inline]
    pub fn new(
        danger: Danger,
        hash_move: Option<Move>,
        killer: Option<Move>,
        earlier: [Arrival; 2],
    ) -> Self {
        Self {
            stage: Stage::HashMove,
            danger,
            hash_move,
            killer: killer.filter(|_| killer != hash_move),
            earlier,
            enemy: None,
            moves: ArrayVec::new(),
            bad_captures: 0,
            quiets: Quiets::All,
            wants_bad_captures: true,
        }
    }

    pub fn skip_quiets(&mut self) {
        self.quiets = Quiets::None;
    }

    /// Drops the quiet moves that give no check. One that does may mate, however poor its history.
    pub fn keep_only_checks(&mut self, position: &Position) {
        if self.quiets == Quiets::All && self.stage == Stage::Quiets {
            for index in (self.bad_captures..self.moves.len()).rev() {
                let mv = Move::from_code(self.moves[index] as u16);
                if !mv.is_some_and(|mv| position.gives_check(mv)) {
                    self.moves.swap_remove(index);
                }
            }
        }
        self.quiets = Quiets::Checks;
    }

    pub fn skip_bad_captures(&mut self) {
        self.wants_bad_captures = false;
    }

    #[inline]
    fn enemy(&mut self, position: &Position) -> &Control {
        self.enemy.get_or_insert_with(|| Control::of(position, !position.turn(), |_, _, _| {}))
    }

    #[inline]
    pub fn context(&mut self, position: &Position) -> Context {
        Context { earlier: self.earlier, attacked: self.enemy(position).all }
    }

    pub fn next(&mut self, position: &Position, history: &History) -> Option<Move> {
        simd::fastest(
            #[inline(always)]
            || self.advance(position, history),
        )
    }

    #[inline(always)]
    fn advance(&mut self, position: &Position, history: &History) -> Option<Move> {
        loop {
            let (stage, found) = match self.stage {
                Stage::HashMove => (Stage::ListCaptures, self.vouch(position, self.hash_move)),
                Stage::ListCaptures => {
                    self.list_captures(position, history);
                    (Stage::GoodCaptures, None)
                }
                Stage::GoodCaptures => match self.good_capture(position) {
                    None => (Stage::Killer, None),
                    found => return found,
                },
                Stage::Killer | Stage::ListQuiets | Stage::Quiets
                    if self.quiets == Quiets::None =>
                {
                    (Stage::BadCaptures(0), None)
                }
                Stage::Killer => {
                    let quiet = self.killer.filter(|mv| position.piece_at(mv.to()).is_none());
                    (Stage::ListQuiets, self.vouch(position, quiet))
                }
                Stage::ListQuiets => {
                    self.list_quiets(position, history);
                    (Stage::Quiets, None)
                }
                Stage::Quiets => match self.take_best() {
                    None => (Stage::BadCaptures(0), None),
                    found => return found,
                },
                Stage::BadCaptures(next) if self.wants_bad_captures && next < self.bad_captures => {
                    (Stage::BadCaptures(next + 1), Move::from_code(self.moves[next] as u16))
                }
                Stage::BadCaptures(_) => return None,
            };
            self.stage = stage;
            if found.is_some() {
                return found;
            }
        }
    }

    #[inline]
    fn vouch(&self, position: &Position, mv: Option<Move>) -> Option<Move> {
        mv.filter(|&mv| position.is_safe_move(&self.danger, mv))
    }

    #[inline(always)]
    fn list_captures(&mut self, position: &Position, history: &History) {
        position.each_safe_move(&self.danger, position.side(!position.turn()), |mv| {
            if Some(mv) != self.hash_move {
                let booty = exchange::booty(position, mv);
                self.moves.push(ranked(mv, VICTIM_WEIGHT * booty + history.capture(position, mv)));
            }
        });
    }

    #[inline(always)]
    fn good_capture(&mut self, position: &Position) -> Option<Move> {
        loop {
            let mv = self.take_best()?;
            // A cannon for a horse counts as even.
            if exchange::gains(position, mv, -QUIET_LOSS) {
                return Some(mv);
            }
            self.moves.push(mv.code().into());
            let last = self.moves.len() - 1;
            self.moves.swap(self.bad_captures, last);
            self.bad_captures += 1;
        }
    }

    #[inline(always)]
    fn list_quiets(&mut self, position: &Position, history: &History) {
        let (context, enemy) = (self.context(position), *self.enemy(position));
        let Self { danger, hash_move, killer, moves, quiets, .. } = self;
        position.each_mover(
            danger,
            !position.occupied(),
            #[inline(always)]
            |piece, from, mut targets| {
                if *quiets == Quiets::Checks {
                    targets &= position.checking_chances(from);
                }
                let perilous = match piece.kind {
                    Kind::Chariot => enemy.by_lesser | enemy.by_minor,
                    Kind::Horse | Kind::Cannon => enemy.by_lesser,
                    _ => Bitboard::EMPTY,
                };
                let history = history.quiets_of(&context, piece, from);
                for to in targets {
                    let mv = Move::new(from, to);
                    let is_wanted = *quiets == Quiets::All || position.gives_check(mv);
                    if is_wanted && Some(mv) != *hash_move && Some(mv) != *killer {
                        let escape = i32::from(perilous.has(from)) - i32::from(perilous.has(to));
                        moves.push(ranked(mv, history(to) + ESCAPE_BONUS * escape));
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let waiting = &self.moves[self.bad_captures..];
        let mut best = i32::MIN;
        for &entry in waiting {
            best = best.max(entry);
        }
        let index = waiting.iter().position(|&entry| entry == best)?;
        self.moves.swap_remove(self.bad_captures + index);
        Move::from_code(best as u16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::games::xiangqi::position::Rule;
    use crate::games::xiangqi::tests::wander;

    #[test]
    fn every_legal_move_comes_once_whatever_the_hints() {
        let (history, mut seen) = (History::default(), vec![None; 4]);
        wander(Rule::Standard, 10, |game| {
            let (position, mut legal) = (game.position(), game.legal());
            let hints = (seen[seen.len() - 2], seen[seen.len() - 4]);
            let mut picker = Picker::new(position.danger(), hints.0, hints.1, Default::default());
            let mut picked: Vec<_> =
                std::iter::from_fn(|| picker.next(position, &history)).collect();
            seen.push(picked.get(seen.len() % 5).copied());
            picked.sort_by_key(|mv| mv.code());
            legal.sort_by_key(|mv| mv.code());
            assert_eq!(picked, legal);
        });
    }
}
