//! The search's tuned numbers. Depths count sixteenths of a ply, and margins are scores. A move's
//! surprise is minus the logarithm of its chance of being best, in `LOGIT`s for each halving.

pub const PLY: i32 = 16;

/// The depth that an answer to a threat costs: there are few, so such lines go deeper.
pub const DEFENCE_COST: i32 = 6;
/// The same for a four, which only puts the threat off.
pub const DELAY_COST: i32 = 4;
/// How far past the horizon a threat is still answered rather than evaluated.
pub const THREAT_HORIZON: i32 = 6;
/// A node with no move from the hash table was not worth much before.
pub const UNKNOWN_NODE_REDUCTION: i32 = 6;

/// A node whose evaluation is this far above beta is cut off.
pub const FUTILITY_MARGIN: i32 = 30;
pub const FUTILITY_MARGIN_PER_PLY: i32 = 80;

/// The reduction for each halving of a move's chance, and its growth with each doubling of depth.
pub const REDUCTION_PER_HALVING: i32 = 13;
pub const REDUCTION_GROWTH: i32 = 13;
/// Taken off every reduction, and again on the principal variation.
pub const REDUCTION_RELIEF: i32 = 7;
pub const PRINCIPAL_RELIEF: i32 = 12;
/// Added where a cutoff was expected of an earlier move.
pub const CUT_NODE_REDUCTION: i32 = 8;
/// Added for each 256 that the evaluation lies below alpha.
pub const DEFICIT_REDUCTION: i32 = 7;
pub const LARGEST_DEFICIT: i32 = 600;
/// Reductions are divided by this once only a shorter mate would do.
pub const SHORTER_MATE_DIVISOR: i32 = 2;
/// A move that is reduced this far past the horizon is skipped.
pub const PRUNING_DEPTH: i32 = 23;

/// Logits for the move that last refuted the same move, and that last cut off at the same ply.
pub const COUNTER_BONUS: i32 = 64;
pub const KILLER_BONUS: i32 = 52;
/// The logits that a point's record of cutoffs can add or take away.
pub const HISTORY_WEIGHT: i32 = 184;
pub const HISTORY_STEP_PER_PLY: i32 = 120;

/// The share of the usual reduction that a move at the root gets.
pub const ROOT_SIXTEENTHS: i32 = 15;
