//! The search's tuned numbers. Depths count sixteenths of a ply, and margins are scores. A move's
//! surprisal is minus the logarithm of its policy probability, in `LOGIT`s for each halving.

pub const PLY: i32 = 16;

/// The depth that an answer to a threat costs: there are few, so such lines go deeper.
pub const DEFENCE_COST: i32 = 6;
/// The same for a four, which only puts the threat off.
pub const COUNTER_FOUR_COST: i32 = 4;
/// How far past the horizon a threat is still answered rather than evaluated.
pub const QUIESCENCE_DEPTH: i32 = 6;
/// Internal iterative reduction, from this depth on: a node with no hash move was worth little.
pub const IIR_DEPTH: i32 = 4 * PLY;
pub const IIR_REDUCTION: i32 = 6;

/// Reverse futility pruning: a node whose evaluation is this far above beta is cut off.
pub const REVERSE_FUTILITY_MARGIN: i32 = 30;
pub const REVERSE_FUTILITY_MARGIN_PER_PLY: i32 = 80;

/// Late move reductions: so much for each halving of a move's probability, growing with each
/// doubling of depth.
pub const LMR_PER_HALVING: i32 = 13;
pub const LMR_DEPTH_GROWTH: i32 = 13;
/// Taken off every reduction, and again on the principal variation.
pub const LMR_OFFSET: i32 = 7;
pub const LMR_PV_OFFSET: i32 = 12;
/// Added where a cutoff was expected of an earlier move.
pub const LMR_CUT_NODE: i32 = 8;
/// Added for each 256 that the evaluation lies below alpha.
pub const LMR_PER_DEFICIT: i32 = 7;
pub const LMR_MAX_DEFICIT: i32 = 600;
/// Reductions are divided by this once only a shorter mate would do.
pub const LMR_MATE_DIVISOR: i32 = 2;
/// Late move pruning: a move that is reduced this far past the horizon is skipped.
pub const LMP_DEPTH: i32 = 23;

/// Logits for the move that last refuted the same move, and that last cut off at the same ply.
pub const COUNTERMOVE_BONUS: i32 = 64;
pub const KILLER_BONUS: i32 = 52;
/// The logits that the history heuristic can add or take away.
pub const HISTORY_WEIGHT: i32 = 184;
pub const HISTORY_BONUS_PER_PLY: i32 = 120;

/// The share of the usual reduction that a move at the root gets.
pub const LMR_ROOT_SIXTEENTHS: i32 = 15;
