//! Staged move generation: hands out a node's moves, likeliest first, each kind when it is needed.

use std::ops::ControlFlow::Continue;

use arrayvec::ArrayVec;

use super::exchange;
use super::history::{Context, History, Previous};
use super::scored_moves::ScoredMoves;
use super::tuning::*;
use crate::games::xiangqi::eval::Evaluator;
use crate::games::xiangqi::eval::policy::{Logits, NAT};
use crate::games::xiangqi::rules::attack_map::AttackMap;
use crate::games::xiangqi::rules::bitboard::Bitboard;
use crate::games::xiangqi::rules::check::CheckInfo;
use crate::games::xiangqi::rules::movegen::{MAX_MOVES, Moves};
use crate::games::xiangqi::rules::piece::{Kind, Piece};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{Move, Square};
use crate::model::simd;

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
pub struct MovePicker {
    stage: Stage,
    check_info: CheckInfo,
    hash_move: Option<Move>,
    killer: Option<Move>,
    previous: Previous,
    /// The other side's attacks, once they have been needed.
    enemy: Option<AttackMap>,
    scored: ScoredMoves,
    /// Of the quiet moves, once the policy has ordered them.
    pub logits: Logits,
    bad_captures: ArrayVec<Move, MAX_MOVES>,
    next_bad_capture: usize,
    quiets: Quiets,
    wants_bad_captures: bool,
    asks_policy: bool,
}

/// The moves that capture nothing and give check, safe for the general or not.
#[inline(always)]
fn quiet_checks(position: &Position) -> Moves {
    let check_info = position.check_info_for(!position.turn());
    let empty = !position.occupied();
    let mut checks = Moves::new();
    let _ = position.visit_pseudo_legal(
        #[inline(always)]
        |kind| (position.checking_points(kind) | check_info.critical) & empty,
        #[inline(always)]
        |_, from, targets| {
            if !targets.is_empty() && !check_info.pinned.has(from) {
                for to in targets {
                    checks.push(Move::new(from, to));
                }
            }
            Continue(())
        },
    );
    for from in check_info.pinned & position.side(position.turn()) {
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

impl MovePicker {
    /// The hash move and the killer may be any pairs of points.
    #[inline(always)]
    pub fn new(
        check_info: CheckInfo,
        hash_move: Option<Move>,
        killer: Option<Move>,
        previous: Previous,
    ) -> Self {
        Self {
            stage: Stage::HashMove,
            check_info,
            hash_move,
            killer: killer.filter(|_| killer != hash_move),
            previous,
            enemy: None,
            scored: ScoredMoves::new(),
            logits: Logits::new(),
            bad_captures: ArrayVec::new(),
            next_bad_capture: 0,
            quiets: Quiets::All,
            wants_bad_captures: true,
            asks_policy: false,
        }
    }

    /// Lets the policy help to order the quiet moves. That takes longer than a node does.
    pub fn ask_policy(&mut self) {
        self.asks_policy = true;
    }

    pub fn skip_quiets(&mut self) {
        self.quiets = Quiets::None;
    }

    /// Drops the quiet moves that give no check. One that does may mate, however poor its history.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn keep_only_checks(&mut self, position: &Position) {
        if self.quiets == Quiets::All && self.stage == Stage::Quiets {
            self.scored.keep(&simd::fastest(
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
    fn enemy(&mut self, position: &Position) -> &AttackMap {
        if self.enemy.is_none() {
            self.enemy = Some(simd::fastest(
                #[inline(always)]
                || AttackMap::of(position, !position.turn(), |_, _, _| {}),
            ));
        }
        self.enemy.get_or_insert_default()
    }

    #[inline(always)]
    pub fn context(&mut self, position: &Position) -> Context {
        Context { previous: self.previous, attacked: self.enemy(position).all }
    }

    #[inline(always)]
    pub fn next(
        &mut self,
        position: &Position,
        history: &History,
        evaluator: &mut Evaluator,
    ) -> Option<Move> {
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
                Stage::GoodCaptures => match self.scored.take_best() {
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
                    self.scored.clear();
                    if self.asks_policy && self.quiets == Quiets::All {
                        simd::fastest(
                            #[inline(always)]
                            || self.list_quiets_by_policy(position, history, evaluator),
                        );
                    } else {
                        simd::fastest(
                            #[inline(always)]
                            || self.list_quiets(position, history),
                        );
                    }
                    self.scored.close();
                    (Stage::Quiets, None)
                }
                Stage::Quiets => match self.scored.take_best() {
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
            if is_hint && !position.is_pseudo_legal(mv)
                || !position.leaves_general_safe(&self.check_info, mv)
            {
                continue;
            }
            // A cannon for a horse counts as even.
            if stage != Stage::GoodCaptures
                || exchange::see_at_least(position, mv, -good_capture_margin())
            {
                return found;
            }
            self.bad_captures.push(mv);
        }
    }

    #[inline(always)]
    fn list_captures(&mut self, position: &Position, history: &History) {
        let prey = position.side(!position.turn());
        let _ = position.visit_pseudo_legal(
            |_| prey,
            #[inline(always)]
            |_, from, targets| {
                if !targets.is_empty() {
                    for to in targets {
                        let mv = Move::new(from, to);
                        let victim_value = exchange::victim_value(position, mv);
                        self.scored.add(
                            mv,
                            victim_weight() * victim_value + history.capture(position, mv),
                        );
                    }
                }
                Continue(())
            },
        );
        self.scored.close();
    }

    #[inline(always)]
    fn list_quiets_by_policy(
        &mut self,
        position: &Position,
        history: &History,
        evaluator: &mut Evaluator,
    ) {
        let context = self.context(position);
        let reading = evaluator.read_policy(position, *self.enemy(position));
        let empty = !position.occupied();
        let _ = position.visit_pseudo_legal(
            |_| empty,
            #[inline(always)]
            |piece, from, targets| {
                if targets.is_empty() {
                    return Continue(());
                }
                let history = history.quiets_of(&context, piece, from);
                let logit = reading.logits_of(piece, from);
                for to in targets {
                    let (mv, logit) = (Move::new(from, to), logit(to));
                    self.logits.add(mv, logit);
                    self.scored.add(mv, history(to) + as_history(logit.into()));
                }
                Continue(())
            },
        );
    }

    #[inline(always)]
    fn list_quiets(&mut self, position: &Position, history: &History) {
        if self.quiets == Quiets::Checks {
            let checks = simd::fastest(
                #[inline(always)]
                || quiet_checks(position),
            );
            for mv in checks {
                let context = self.context(position);
                let enemy = *self.enemy(position);
                let piece = position.mover(mv);
                let score = quiet_scores(position, history, &context, &enemy, piece, mv.from());
                self.scored.add(mv, score(mv.to()));
            }
        } else {
            let context = self.context(position);
            let enemy = *self.enemy(position);
            let Self { check_info, scored, .. } = self;
            let empty = !position.occupied();
            let _ = position.visit_pseudo_legal(
                |_| empty,
                #[inline(always)]
                |piece, from, mut targets| {
                    if check_info.in_check && !check_info.pinned.has(from) {
                        targets &= check_info.critical;
                    }
                    let score = quiet_scores(position, history, &context, &enemy, piece, from);
                    for to in targets {
                        scored.add(Move::new(from, to), score(to));
                    }
                    Continue(())
                },
            );
        }
    }
}

/// What a logit counts for in the order of the moves. With any history it fits a scored move.
#[inline(always)]
pub fn as_history(logit: i32) -> i32 {
    (logit * policy_weight() / NAT).clamp(-4 * MAX_HISTORY, 4 * MAX_HISTORY)
}

/// The ordering score of each quiet move of `piece` from `from`, by where it ends.
#[inline(always)]
fn quiet_scores(
    position: &Position,
    history: &History,
    context: &Context,
    enemy: &AttackMap,
    piece: Piece,
    from: Square,
) -> impl Fn(Square) -> i32 {
    let threatened = match piece.kind {
        Kind::Chariot => enemy.by_lesser | enemy.by_minor,
        Kind::Horse | Kind::Cannon => enemy.by_lesser,
        _ => Bitboard::EMPTY,
    };
    let safe_checks = position.checking_points(piece.kind) & !enemy.all;
    let history = history.quiets_of(context, piece, from);
    #[inline(always)]
    move |to| {
        history(to)
            + escape_bonus() * (i32::from(threatened.has(from)) - i32::from(threatened.has(to)))
            + check_bonus() * i32::from(safe_checks.has(to))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::xiangqi::eval::network::Network;
    use crate::games::xiangqi::rules::position::Rule;
    use crate::games::xiangqi::tests::wander;
    use crate::model::{Game, GameText};

    #[test]
    fn every_legal_move_comes_once_whatever_the_hints() {
        let (history, network) = (History::default(), Network::built_in());
        let mut seen = vec![None; 4];
        wander(Rule::Standard, 10, |game| {
            let position = game.position();
            let mut evaluator = Evaluator::new(&network, position);
            let mut legal = game.legal_moves();
            let hints = (seen[seen.len() - 2], seen[seen.len() - 4]);
            let mut picker =
                MovePicker::new(position.check_info(), hints.0, hints.1, Default::default());
            let mut picked: Vec<_> =
                std::iter::from_fn(|| picker.next(position, &history, &mut evaluator)).collect();
            seen.push(picked.get(seen.len() % 5).copied());
            picked.sort_by_key(|mv| mv.code());
            legal.sort_by_key(|mv| mv.code());
            assert_eq!(picked, legal);
        });
    }

    #[test]
    fn keeping_only_checks_loses_none_and_repeats_none() {
        let (history, network) = (History::default(), Network::built_in());
        wander(Rule::Standard, 30, |game| {
            let position = game.position();
            let mut evaluator = Evaluator::new(&network, position);
            let is_forcing = |mv: &Move| {
                let mut after = position.clone();
                after.make(*mv).is_some() || after.is_in_check()
            };
            for head_start in [0, 8] {
                let mut picker =
                    MovePicker::new(position.check_info(), None, None, Default::default());
                let early: Vec<_> = (0..head_start)
                    .map_while(|_| picker.next(position, &history, &mut evaluator))
                    .collect();
                picker.keep_only_checks(position);
                let mut late: Vec<_> =
                    std::iter::from_fn(|| picker.next(position, &history, &mut evaluator))
                        .collect();
                let mut expected = game.legal_moves();
                expected.retain(|mv| is_forcing(mv) && !early.contains(mv));
                late.sort_by_key(|mv| mv.code());
                expected.sort_by_key(|mv| mv.code());
                assert_eq!(late, expected, "{}", game.fen());
            }
        });
    }
}
