//! The search's numbers. Margins are scores; reductions are in 1024ths of a ply.

use crate::search::{Score, tunables};

/// Half the first aspiration window.
pub const ASPIRATION_WINDOW: Score = 18;
/// How many more moves the clock is spread over.
pub const MOVES_AHEAD: u32 = 20;
/// In exchanges, by `Kind::index`. A soldier counts double across the river.
pub const PIECE_VALUES: [Score; 7] = [70, 150, 150, 420, 440, 950, 0];
pub const PLY: i32 = 1024;
pub const MAX_HISTORY: i32 = 16_384;

// The greatest depths at which these rules apply.
pub const REVERSE_FUTILITY_DEPTH: i32 = 8;
pub const RAZOR_DEPTH: i32 = 3;
pub const FUTILITY_DEPTH: i32 = 7;
pub const HISTORY_PRUNING_DEPTH: i32 = 4;
pub const CHECK_EXTENSION_DEPTH: i32 = 2;

// The least depths at which these do.
pub const NULL_MOVE_DEPTH: i32 = 3;
pub const NULL_MOVE_VERIFICATION_DEPTH: i32 = 12;
pub const PROBCUT_DEPTH: i32 = 5;
/// Internal iterative reduction: a node without a hash move is searched a ply shallower.
pub const IIR_DEPTH: i32 = 4;
pub const SINGULAR_DEPTH: i32 = 6;
/// The policy orders the quiet moves. A shallow search has little history to go by, and asks it
/// nearer the leaves: from a depth of 1 for each `ROOT_PLIES_PER_POLICY_PLY` of the root's.
pub const POLICY_DEPTH: i32 = 3;
pub const ROOT_PLIES_PER_POLICY_PLY: i32 = 4;

/// How much shallower ProbCut searches.
pub const PROBCUT_REDUCTION: i32 = 4;
/// After so many captures, quiescence tries only those that check.
pub const QUIESCENCE_MOVES: usize = 2;

tunables! {
    /// The 16,384ths of the evaluation that go with each ply without a capture.
    eval_damping = 77 in 30..=120;

    reverse_futility_margin = 55 in 20..=140;
    reverse_futility_improving = 36 in 0..=120;
    /// The 64ths of its lead over beta that a cutoff keeps: by reverse futility, and by standing pat.
    reverse_futility_trust = 33 in 0..=64;
    stand_pat_trust = 44 in 0..=64;
    razor_margin = 273 in 80..=480;
    null_move_reduction = 4_173 in 2_500..=6_500;
    null_move_reduction_per_ply = 259 in 100..=500;
    /// For each point by which the evaluation leads beta, up to three plies.
    null_move_reduction_per_lead = 7 in 1..=16;
    /// The lead that the evaluation needs, less `null_move_margin_per_ply` for each ply of depth.
    null_move_margin = 46 in -60..=240;
    null_move_margin_per_ply = 7 in 0..=30;
    probcut_margin = 153 in 60..=360;
    /// The same for a hashed score in place of the search.
    hashed_probcut_margin = 405 in 150..=750;

    /// Late move pruning: quiet moves stop after so many 16ths, and so many for the depth squared.
    lmp_base = 35 in 16..=116;
    lmp_slope = 8 in 2..=22;
    lmp_improving_base = 82 in 30..=180;
    lmp_improving_slope = 18 in 6..=36;
    futility_base = 81 in 0..=240;
    futility_margin = 80 in 30..=190;
    capture_futility_base = 177 in 40..=440;
    capture_futility_margin = 212 in 60..=400;
    history_pruning_margin = 4_278 in 1_000..=8_000;
    /// In 256ths of a nat: how far below the best a move's logit may be, and more for each ply.
    gap_pruning_base = 600 in 0..=1_600;
    gap_pruning_margin = 200 in 0..=600;
    /// The 1024ths of its history that make up for that.
    gap_pruning_history = 32 in 0..=100;
    /// The loss in an exchange that a move may risk: for a quiet one, times the depth squared.
    see_quiet_margin = 22 in 5..=65;
    see_capture_margin = 132 in 40..=260;
    /// In quiescence, what a capture may gain beyond its victim.
    delta_margin = 175 in 50..=350;

    /// In 16ths, for each ply of depth.
    singular_margin = 23 in 8..=58;
    double_extension_margin = 23 in 0..=80;
    /// At lesser depths, a hash move that failed high is singular if the evaluation is this far
    /// below alpha.
    shallow_singular_margin = 26 in 0..=240;

    /// Late move reductions.
    lmr_base = 832 in -400..=2_100;
    /// Times the binary logarithms of the depth and of the move's number.
    lmr_slope = 240 in 80..=380;
    lmr_cut_node = 1_470 in 0..=3_000;
    lmr_not_improving = 503 in -500..=2_000;
    lmr_hash_capture = 711 in -500..=2_500;
    /// Where the replies to the moves before have often failed high.
    lmr_cutoffs = 777 in -500..=2_500;
    /// For each move that has raised alpha.
    lmr_alpha_raise = 375 in -500..=2_000;
    lmr_pv = 651 in -800..=2_200;
    lmr_was_pv = 777 in -500..=2_500;
    lmr_check = 858 in -400..=2_600;
    lmr_capture = 1_087 in -400..=2_600;
    lmr_killer = 922 in -400..=2_600;
    lmr_evasion = 1_119 in -400..=2_600;
    /// Taken off at the root.
    lmr_root = 897 in -500..=2_500;
    /// For each point by which the evaluation is below alpha, up to a ply and a half.
    lmr_deficit = 2 in 0..=12;
    /// For each 1024 of history.
    lmr_history = 85 in 20..=220;
    /// For each nat by which a move's logit is below the best, beyond `usual_gap` 256ths of one.
    lmr_gap = 380 in 0..=1_000;
    usual_gap = 380 in 0..=1_200;
    /// For each point by which the correction history moves the evaluation.
    lmr_correction = 8 in 0..=24;
    /// A reduced search that beats the best move by this much is repeated a ply deeper than usual,
    lmr_deeper_margin = 60 in 10..=160;
    /// and one that beats it by less than this, a ply shallower.
    lmr_shallower_margin = 10 in 0..=30;
    /// A reduced move that has lowered the evaluation by this much loses another ply.
    hindsight_margin = 96 in 20..=260;

    history_bonus_slope = 264 in 80..=480;
    history_bonus_offset = 26 in -200..=80;
    max_history_bonus = 2_075 in 800..=3_800;
    history_malus_slope = 221 in 80..=580;
    history_malus_offset = 54 in -200..=80;
    max_history_malus = 1_721 in 800..=3_800;
    /// The 64ths of a bonus for the move before a node that fails low, as was expected or not.
    fail_low_bonus = 17 in 0..=80;
    surprise_fail_low_bonus = 76 in 0..=160;
    /// The 64ths of a bonus for a reduced move that holds at full depth.
    research_bonus = 46 in 0..=160;
    /// The history that a quiet move gains for each point that it adds to the evaluation.
    eval_gain_bonus = 7 in 0..=20;
    max_eval_gain_bonus = 851 in 200..=2_200;
    /// In move order without the policy: for saving a piece from a lesser attacker, and against offering it to one.
    escape_bonus = 11_817 in 2_000..=26_000;
    check_bonus = 7_979 in -4_000..=24_000;
    victim_weight = 22 in 6..=46;
    /// The history that a nat of the policy counts for.
    policy_weight = 7_000 in 0..=14_000;
    /// The loss in an exchange up to which a capture comes before the quiet moves.
    good_capture_margin = 24 in 0..=150;

    /// The 16,384ths of each correction history that are added to the evaluation.
    major_correction_weight = 63 in 0..=160;
    minor_correction_weight = 63 in 0..=160;
    move_correction_weight = 49 in 0..=160;
    correction_rate = 32 in 8..=88;
}
