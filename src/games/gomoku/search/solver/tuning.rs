//! The solver's tuned numbers. They order its work, and have no say in a verdict.

use super::table::Cost;

/// Costs stop here, well short of overflow.
pub const MAX_COST: Cost = 1e20;
/// What each attacking move adds, so that of two proofs the shorter looks cheaper.
pub const MOVE_COST: Cost = 0.5;
/// A node that has held out for long is likely to hold out for longer: it costs at least this for
/// each node that it has taken.
pub const COST_PER_NODE: Cost = 0.004;
/// An attack is kept up until it costs this many times the next best, which saves switching.
pub const PATIENCE: f32 = 1.5;

/// A position's difficulty is 2 at this score for the attacker, and falls towards 1 above it.
pub const EASY_SCORE: f32 = 1_200.0;
/// Below that it doubles with each fall of this much, up to so many times.
pub const SCORE_PER_DOUBLING: f32 = 210.0;
pub const MAX_DOUBLINGS: f32 = 16.0;
/// This, over the plies that are left, is taken off the score.
pub const HASTE: f32 = 3_000.0;
/// What each four of the defender adds to the difficulty, as a share: each must be played out.
pub const COUNTER_FOUR_SHARE: f32 = 0.1;

/// Added to the chance of the attack that last won after the same defence, and after the same attack.
pub const COUNTERMOVE_CHANCE: f32 = 0.3;
pub const FOLLOW_UP_CHANCE: f32 = 0.5;
pub const LEAST_CHANCE: f32 = 0.0005;
/// A four starts at this share of the usual cost, since it is quick to try.
pub const FOUR_SHARE: f32 = 0.2;
/// The weight of an attack that is neither a four nor an open three.
pub const SLOW_ATTACK_WEIGHT: f32 = 2.0;
/// A defence costs its chance and this, times the difficulty.
pub const DEFENCE_SHARE: f32 = 0.3;
pub const BLOCK_COST: Cost = 2.0;

/// The costs of moves that are not listed yet, times the difficulty: the attacks that make no
/// three, and the defences to a move that makes no threat.
pub const UNLISTED_ATTACKS: f32 = 18.0;
pub const UNLISTED_DEFENCES: f32 = 50.0;
/// The cost of finding out whether a move is a threat, when the quick search saw none.
pub const HIDDEN_THREAT_COST: Cost = 5_000.0;

/// While the attacker's windows weigh less than this, the defender looks first to block them, and
/// a move's chance counts only this much.
pub const FEW_WINDOWS: f64 = 3.0;
pub const CHANCE_AMONG_FEW_WINDOWS: f32 = 0.1;

/// An attack tries every order of its fours once it has taken this many nodes, and for one in so
/// many of them. The root does so at once, for more.
pub const NODES_BEFORE_FOURS: u64 = 3_000;
pub const NODES_PER_FOUR: u64 = 10;
pub const FEWEST_NODES_FOR_FOURS: u64 = 200;
pub const ROOT_NODES_FOR_FOURS: u64 = 2_000;
