//! The search's numbers. Margins are scores; reductions are in 1024ths of a ply.

use crate::search::Score;

/// Half the first aspiration window.
pub const ASPIRATION_WINDOW: Score = 18;
/// How many more moves the clock is spread over.
pub const MOVES_AHEAD: u32 = 20;
/// The evaluation would be damped to nothing after this many plies without a capture.
pub const EVAL_DAMPING_PLIES: Score = 220;

/// In exchanges, by `Kind::index`. A soldier counts double across the river.
pub const PIECE_VALUES: [Score; 7] = [70, 150, 150, 420, 440, 950, 0];

pub const REVERSE_FUTILITY_DEPTH: i32 = 8;
pub const REVERSE_FUTILITY_MARGIN: Score = 65;
pub const RAZOR_DEPTH: i32 = 3;
pub const RAZOR_MARGIN: Score = 260;

pub const NULL_MOVE_DEPTH: i32 = 3;
pub const NULL_MOVE_REDUCTION: i32 = 4;
/// Each such lead over beta takes one more ply off the null-move search.
pub const NULL_MOVE_EVAL_DIVISOR: Score = 180;
/// From this depth a null-move cut is checked by a real search.
pub const NULL_MOVE_VERIFICATION_DEPTH: i32 = 12;

/// Internal iterative reduction: from this depth a node without a hash move is searched a ply shallower.
pub const IIR_DEPTH: i32 = 4;

/// Late move pruning: quiet moves stop after this many and the depth squared.
pub const LMP_BASE: i32 = 5;
pub const FUTILITY_DEPTH: i32 = 7;
pub const FUTILITY_BASE: Score = 90;
pub const FUTILITY_MARGIN: Score = 85;
pub const HISTORY_PRUNING_DEPTH: i32 = 4;
pub const HISTORY_PRUNING_MARGIN: i32 = -3_500;
/// The loss in an exchange that a move may risk: for a quiet one, times the depth squared.
pub const SEE_QUIET_MARGIN: Score = 25;
pub const SEE_CAPTURE_MARGIN: Score = 130;
/// In quiescence, what a capture may gain beyond its victim.
pub const DELTA_MARGIN: Score = 170;

pub const SINGULAR_DEPTH: i32 = 6;
pub const SINGULAR_MARGIN: Score = 2;
pub const DOUBLE_EXTENSION_MARGIN: Score = 25;

pub const PLY: i32 = 1024;
/// Late move reductions.
pub const LMR_BASE: i32 = 800;
/// Times the binary logarithms of the depth and of the move's number.
pub const LMR_SLOPE: i32 = 215;
pub const LMR_CUT_NODE: i32 = 1_300;
pub const LMR_NOT_IMPROVING: i32 = 550;
pub const LMR_HASH_CAPTURE: i32 = 700;
/// This much history is worth a ply.
pub const LMR_HISTORY_DIVISOR: i32 = 11_000;
/// A reduced search that beats the best move by this much is repeated a ply deeper than usual.
pub const LMR_DEEPER_MARGIN: Score = 60;

pub const MAX_HISTORY: i32 = 16_384;
pub const HISTORY_BONUS_SLOPE: i32 = 220;
pub const HISTORY_BONUS_OFFSET: i32 = 120;
pub const MAX_HISTORY_BONUS: i32 = 1_900;
/// In move order: for saving a piece from a lesser attacker, and against offering it to one.
pub const ESCAPE_BONUS: i32 = 12_000;
pub const VICTIM_WEIGHT: i32 = 24;
/// The three correction tables' sum is divided by this to give a score.
pub const CORRECTION_DIVISOR: i32 = 256;
pub const CORRECTION_RATE: i32 = 2;
