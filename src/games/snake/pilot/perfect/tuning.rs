//! The numbers that shape routes. None of them bears on safety. Costs and rewards are in steps.

/// Routes kept at each step of the search.
pub const BEAM_WIDTH: usize = 16;
/// On large boards the beam narrows, so that its covers hold about this many cells in all.
pub const BEAM_CELLS: usize = 100_000;
pub const LEAST_BEAM_WIDTH: usize = 6;
/// Routes kept with the head on the same cell. In the lanes, one is as good as several.
pub const ROUTES_A_CELL: u8 = 2;
pub const ROUTES_A_CELL_IN_LANES: u8 = 1;
/// How many times wider the search is when there is no tour to fall back on.
pub const RECOVERY_WIDENING: u8 = 8;
/// If that search fails too, it waits one step for each this many cells of the board.
pub const CELLS_A_BACKOFF_STEP: usize = 512;
/// A search ends when this many routes for each place in the beam have reached the apple.
pub const ARRIVALS_A_ROUTE: usize = 4;

/// How much longer than the shortest route a tidier one may be.
pub const DETOUR: u32 = 4;
/// For running beside a wall.
pub const WALL_REWARD: f32 = 0.75;
/// For running beside the neck; it falls to nothing at the tail, which is about to leave.
pub const BODY_REWARD: f32 = 1.0;
/// The share of those rewards that counts between finished routes.
pub const FINAL_REWARD_SHARE: f32 = 0.35;
/// For each step still needed. It only breaks ties.
pub const DISTANCE_COST: f32 = 0.01;

/// For a step against the lanes, once the snake is long enough for them to matter.
pub const WRONG_WAY_COST: f32 = 1.0;
/// That cost is reached when the snake covers this share of the board, or must keep to the lanes.
pub const WRONG_WAY_SHARE: f32 = 0.2;
/// The snake keeps to the lanes from this length, while this many cells are free.
pub const LANES_FROM_LENGTH: usize = 36;
pub const LANES_WHILE_FREE: usize = 56;

/// The heuristic cannot see a route that leaves a wall and comes back beside its own trail. So a
/// route may go against the heuristic for this many steps in a row, at this cost.
pub const MAX_DISCREPANCIES: u8 = 3;
pub const DISCREPANCY_COST: u32 = 4;

/// When the search finds nothing, the snake follows its tour this many steps, or this fraction of
/// the way if that is more, and searches again.
pub const TOUR_STEPS: usize = 3;
pub const TOUR_FRACTION: usize = 32;

/// Sweeps to join loops into a tour: for one of many routes, and for the position on the board.
pub const ROUTE_SWEEPS: usize = 6;
pub const POSITION_SWEEPS: usize = 40;
