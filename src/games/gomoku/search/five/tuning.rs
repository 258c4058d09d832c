//! The search's numbers. Depths count 64ths of a ply, and margins are scores. A move's surprisal
//! is minus the logarithm of its policy probability, in `LOGIT`s for each halving.

use crate::search::tunables;

pub const PLY: i32 = 64;

/// Internal iterative reduction, from this depth on: a node with no hash move was worth little.
pub const IIR_DEPTH: i32 = 4 * PLY;
/// From this depth on, a hash move is extended if all others are much worse.
pub const SINGULAR_DEPTH: i32 = 6 * PLY;
/// The hash move's own search may have been this much shallower.
pub const SINGULAR_DEPTH_SLACK: i32 = 3 * PLY;
pub const LMR_MAX_DEFICIT: i32 = 600;
/// Reductions are divided by this once only a shorter mate would do.
pub const LMR_MATE_DIVISOR: i32 = 2;
/// Larger changes of evaluation alter a node's depth no further.
pub const HINDSIGHT_MAX_GAIN: i32 = 150;
pub const HINDSIGHT_MAX_LOSS: i32 = 300;

tunables! {
    /// The depth that a move takes, as a rule.
    move_cost = 76 in 30..=100;
    /// The same for an answer to a threat: there are few, so such lines go deeper.
    defence_cost = 29 in 4..=84;
    /// The same for a four that answers a threat, which only puts it off.
    counter_four_cost = 18 in 4..=104;
    /// How far past the horizon a threat is still answered rather than evaluated.
    quiescence_depth = 25 in 1..=121;
    /// At the horizon, a threat is not answered if the evaluation is this far below alpha.
    stand_pat_margin = -9 in -100..=200;
    iir_reduction = 34 in 0..=100;
    /// Taken off a node's depth for each 256 of evaluation that the move before it lost.
    hindsight_reduction = 52 in 0..=120;

    /// Reverse futility pruning: a node whose evaluation is this far above beta is cut off.
    reverse_futility_margin = 0 in -40..=120;
    reverse_futility_margin_per_ply = 41 in 15..=175;
    /// The 64ths of its lead over beta that such a node does not report.
    reverse_futility_doubt = 38 in 0..=64;
    /// Razoring: one that is this far below alpha, and has no win by fours, is given up.
    razor_margin = 110 in 0..=400;
    razor_margin_per_ply = 132 in 20..=320;

    singular_margin_per_ply = 15 in 2..=42;
    singular_extension = 36 in 0..=140;

    /// Late move reductions: so much for each halving of a move's probability, and so many 16ths
    /// more with each doubling of depth.
    lmr_per_halving = 43 in 25..=95;
    lmr_depth_growth = 38 in 0..=240;
    /// Taken off every reduction, and again on the principal variation.
    lmr_offset = 58 in -40..=120;
    lmr_pv_offset = 50 in -40..=160;
    /// Added where a cutoff was expected of an earlier move.
    lmr_cut_node = 40 in -40..=160;
    /// Added among the answers to a threat.
    lmr_defence = 24 in -100..=100;
    /// Added for each 256 that the evaluation lies below alpha.
    lmr_per_deficit = 17 in 0..=120;
    /// Added for each move that has failed.
    lmr_per_failure = 5 in 0..=20;
    /// Added each time that a move has raised alpha.
    lmr_alpha_raise = 36 in -40..=160;
    /// The 64ths of its reduction that a first move gets, if it is not the hash move.
    lmr_first_move = -1 in -10..=64;
    /// The 64ths of the usual reduction that a move at the root gets.
    lmr_root = 56 in 30..=90;
    /// Late move pruning: a move that is reduced this far past the horizon is skipped.
    lmp_depth = 116 in 10..=210;

    /// Logits for the move that last cut off after the same move, after the same move two plies
    /// back, and at the same ply.
    countermove_bonus = 63 in 0..=200;
    follow_up_bonus = 50 in 0..=200;
    killer_bonus = 46 in 0..=200;
    /// The logits that a move's history can add or take away: in all, and after the same move.
    butterfly_weight = 125 in 0..=480;
    continuation_weight = 120 in 0..=480;
    history_bonus_per_ply = 110 in 20..=380;
    /// The 64ths of the correction history that are added to an evaluation.
    correction_weight = 76 in 0..=160;
    /// The 128ths of a deep search's error that the correction history takes on.
    correction_rate = 19 in 0..=64;
    /// The 64ths of all history that the next search starts with.
    history_kept = 48 in 0..=64;
}
