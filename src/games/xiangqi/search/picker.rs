//! Hands out a node's moves, likeliest first, generating each kind only when it is needed.

use std::ops::ControlFlow::Continue;

use arrayvec::ArrayVec;

use super::exchange;
use super::history::{Arrival, Context, History};
use super::ranking::Ranking;
use super::tuning::{ESCAPE_BONUS, QUIET_LOSS, VICTIM_WEIGHT};
use crate::games::xiangqi::rules::bitboard::Bitboard;
use crate::games::xiangqi::rules::check::Danger;
use crate::games::xiangqi::rules::control::Control;
use crate::games::xiangqi::rules::movegen::{MOST_MOVES, Moves};
use crate::games::xiangqi::rules::piece::{Kind, Piece};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{Move, Square};
use crate::search::simd;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    HashMove,
    ListCaptures,
    GoodCaptures,
    Killer,
    ListQuiets,
    Quiets,
    BadCaptures,
}

/// Which of the moves that capture nothing are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quiets {
    All,
    Checks,
    None,
}

/// Most moves are listed and never tried, so the general's safety is tested only as they go out.
pub struct Picker {
    stage: Stage,
    danger: Danger,
    hash_move: Option<Move>,
    killer: Option<Move>,
    earlier: [Arrival; 2],
    /// The other side's attacks, once they have been needed.
    enemy: Option<Control>,
    ranking: Ranking,
    bad_captures: ArrayVec<Move, MOST_MOVES>,
    next_bad_capture: usize,
    quiets: Quiets,
    wants_bad_captures: bool,
}

/// The moves that capture nothing and give check, safe for the general or not.
#[inline(always)]
fn quiet_checks(position: &Position) -> Moves {
    let (danger, empty) = (position.danger_to(!position.turn()), !position.occupied());
    let mut checks = Moves::new();
    let _ = position.visit_ranges(
        #[inline(always)]
        |kind| (position.checking_points(kind) | danger.doubtful) & empty,
        #[inline(always)]
        |_, from, targets| {
            if !targets.is_empty() && !danger.tied.has(from) {
                for to in targets {
                    checks.push(Move::new(from, to));
                }
            }
            Continue(())
        },
    );
    for from in danger.tied & position.side(position.turn()) {
        if let Some(piece) = position.piece_at(from) {
            for to in position.targets(piece, from) & empty {
                checks.push(Move::new(from, to));
            }
        }
    }
    let mut real = Moves::new();
    for &mv in &checks {
        if position.gives_check(mv) {
            real.push(mv);
        }
    }
    real
}

impl Picker {
    /// The hash move and the killer may be any pairs of points.
    #[inline(always)]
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
            ranking: Ranking::new(),
            bad_captures: ArrayVec::new(),
            next_bad_capture: 0,
            quiets: Quiets::All,
            wants_bad_captures: true,
        }
    }

    pub fn skip_quiets(&mut self) {
        self.quiets = Quiets::None;
    }

    /// Drops the quiet moves that give no check. One that does may mate, however poor its history.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn keep_only_checks(&mut self, position: &Position) {
        if self.quiets == Quiets::All && self.stage == Stage::Quiets {
            self.ranking.keep(&simd::fastest(
                #[inline(always)]
                || quiet_checks(position),
            ));
        }
        self.quiets = Quiets::Checks;
    }

    pub fn skip_bad_captures(&mut self) {
        self.wants_bad_captures = false;
    }

    #[inline(always)]
    fn enemy(&mut self, position: &Position) -> &Control {
        if self.enemy.is_none() {
            self.enemy = Some(simd::fastest(
                #[inline(always)]
                || Control::of(position, !position.turn(), |_, _, _| {}),
            ));
        }
        self.enemy.get_or_insert_default()
    }

    #[inline(always)]
    pub fn context(&mut self, position: &Position) -> Context {
        Context { earlier: self.earlier, attacked: self.enemy(position).all }
    }

    #[inline(always)]
    pub fn next(&mut self, position: &Position, history: &History) -> Option<Move> {
        loop {
            let stage = self.stage;
            let (next_stage, found) = match stage {
                Stage::HashMove => (Stage::ListCaptures, self.hash_move),
                Stage::ListCaptures => {
                    simd::fastest(
                        #[inline(always)]
                        || self.list_captures(position, history),
                    );
                    (Stage::GoodCaptures, None)
                }
                Stage::GoodCaptures => match self.ranking.take_best() {
                    None => (Stage::Killer, None),
                    found => (stage, found.filter(|_| found != self.hash_move)),
                },
                Stage::Killer | Stage::ListQuiets | Stage::Quiets
                    if self.quiets == Quiets::None =>
                {
                    (Stage::BadCaptures, None)
                }
                Stage::Killer => {
                    let quiet = self.killer.filter(|mv| position.piece_at(mv.to()).is_none());
                    (Stage::ListQuiets, quiet)
                }
                Stage::ListQuiets => {
                    simd::fastest(
                        #[inline(always)]
                        || self.list_quiets(position, history),
                    );
                    (Stage::Quiets, None)
                }
                Stage::Quiets => match self.ranking.take_best() {
                    None => (Stage::BadCaptures, None),
                    found => {
                        (stage, found.filter(|_| found != self.hash_move && found != self.killer))
                    }
                },
                Stage::BadCaptures => {
                    self.next_bad_capture += 1;
                    let mv = self.bad_captures.get(self.next_bad_capture - 1);
                    return mv.copied().filter(|_| self.wants_bad_captures);
                }
            };
            self.stage = next_stage;
            let Some(mv) = found else { continue };
            let is_hint = matches!(stage, Stage::HashMove | Stage::Killer);
            if is_hint && !position.is_possible(mv) || !position.spares_general(&self.danger, mv) {
                continue;
            }
            // A cannon for a horse counts as even.
            if stage != Stage::GoodCaptures || exchange::gains(position, mv, -QUIET_LOSS) {
                return found;
            }
            self.bad_captures.push(mv);
        }
    }

    #[inline(always)]
    fn list_captures(&mut self, position: &Position, history: &History) {
        let prey = position.side(!position.turn());
        let _ = position.visit_ranges(
            |_| prey,
            #[inline(always)]
            |_, from, targets| {
                if !targets.is_empty() {
                    for to in targets {
                        let mv = Move::new(from, to);
                        let booty = exchange::booty(position, mv);
                        self.ranking.add(mv, VICTIM_WEIGHT * booty + history.capture(position, mv));
                    }
                }
                Continue(())
            },
        );
        self.ranking.close();
    }

    #[inline(always)]
    fn list_quiets(&mut self, position: &Position, history: &History) {
        self.ranking.clear();
        if self.quiets == Quiets::Checks {
            let checks = simd::fastest(
                #[inline(always)]
                || quiet_checks(position),
            );
            for mv in checks {
                let (context, enemy) = (self.context(position), *self.enemy(position));
                let merit = quiet_merits(history, &context, &enemy, position.mover(mv), mv.from());
                self.ranking.add(mv, merit(mv.to()));
            }
        } else {
            let (context, enemy) = (self.context(position), *self.enemy(position));
            let Self { danger, ranking, .. } = self;
            let empty = !position.occupied();
            let _ = position.visit_ranges(
                |_| empty,
                #[inline(always)]
                |piece, from, mut targets| {
                    if danger.in_check && !danger.tied.has(from) {
                        targets &= danger.doubtful;
                    }
                    let merit = quiet_merits(history, &context, &enemy, piece, from);
                    for to in targets {
                        ranking.add(Move::new(from, to), merit(to));
                    }
                    Continue(())
                },
            );
        }
        self.ranking.close();
    }
}

/// The merit of each quiet move of `piece` from `from`, by where it ends.
#[inline(always)]
fn quiet_merits(
    history: &History,
    context: &Context,
    enemy: &Control,
    piece: Piece,
    from: Square,
) -> impl Fn(Square) -> i32 {
    let perilous = match piece.kind {
        Kind::Chariot => enemy.by_lesser | enemy.by_minor,
        Kind::Horse | Kind::Cannon => enemy.by_lesser,
        _ => Bitboard::EMPTY,
    };
    let history = history.quiets_of(context, piece, from);
    #[inline(always)]
    move |to| {
        history(to) + ESCAPE_BONUS * (i32::from(perilous.has(from)) - i32::from(perilous.has(to)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Game;
    use crate::games::xiangqi::rules::position::Rule;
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

    #[test]
    fn keeping_only_checks_loses_none_and_repeats_none() {
        let history = History::default();
        wander(Rule::Standard, 30, |game| {
            let position = game.position();
            let is_forcing = |mv: &Move| {
                let mut after = position.clone();
                after.make(*mv).is_some() || after.is_in_check()
            };
            for head_start in [0, 8] {
                let mut picker = Picker::new(position.danger(), None, None, Default::default());
                let early: Vec<_> =
                    (0..head_start).map_while(|_| picker.next(position, &history)).collect();
                picker.keep_only_checks(position);
                let mut late: Vec<_> =
                    std::iter::from_fn(|| picker.next(position, &history)).collect();
                let mut expected = game.legal();
                expected.retain(|mv| is_forcing(mv) && !early.contains(mv));
                late.sort_by_key(|mv| mv.code());
                expected.sort_by_key(|mv| mv.code());
                assert_eq!(late, expected, "{}", game.fen());
            }
        });
    }
}
