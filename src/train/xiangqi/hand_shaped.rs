//! The weights that training starts from: material, advancement and mobility in the linear lanes.

use super::model::{Lanes, Model, placement_rows, rows_mut};
use crate::games::xiangqi::eval::inputs::motif_row;
use crate::games::xiangqi::eval::motifs::{Motif, Mover};
use crate::games::xiangqi::eval::network::{LANES, LINEAR_LANES, LOGIT, ROWS};
use crate::games::xiangqi::{Kind, RED};
use crate::train::floats::Floats;

/// By `Kind::index`, in the opening and the ending.
const PIECE_VALUES: [[f32; LINEAR_LANES]; Kind::COUNT] = [
    [40.0, 90.0],
    [130.0, 110.0],
    [130.0, 100.0],
    [370.0, 420.0],
    [420.0, 380.0],
    [880.0, 900.0],
    [0.0, 0.0],
];
const SOLDIER_BY_RANK: [f32; 10] = [0.0, 0.0, 0.0, 0.0, 15.0, 60.0, 80.0, 90.0, 80.0, 0.0];
const HORSE_BY_RANK: [f32; 10] = [-20.0, -10.0, 0.0, 5.0, 15.0, 20.0, 30.0, 30.0, 20.0, 0.0];
/// For each safe move.
const MOBILITY_VALUES: [(Mover, f32); 4] = [
    (Mover::Chariot, 5.0),
    (Mover::Cannon, 2.0),
    (Mover::Horse, 10.0),
    (Mover::AdvancedHorse, 10.0),
];

/// It has no hidden units.
pub fn model() -> Model {
    let mut weights = Floats::zero(ROWS * LANES);
    // A value counts in its owner's two views.
    let set = |row: &mut Lanes, values: [f32; LINEAR_LANES]| {
        row[..LINEAR_LANES].copy_from_slice(&values.map(|value| value / (2 * LOGIT) as f32));
    };
    for (row, (piece, square)) in placement_rows(&mut weights) {
        if piece.side == RED {
            let advancement = match piece.kind {
                Kind::Soldier => SOLDIER_BY_RANK[square.rank()],
                Kind::Horse => HORSE_BY_RANK[square.rank()],
                _ => 0.0,
            };
            set(row, PIECE_VALUES[piece.kind.index()].map(|value| value + advancement));
        }
    }
    for (piece, value) in MOBILITY_VALUES {
        for moves in 0..=piece.max_moves() {
            let row = motif_row(Motif::Mobility { piece, moves });
            set(&mut rows_mut(&mut weights)[row], [value * moves as f32; LINEAR_LANES]);
        }
    }
    Model::starting_at(weights)
}
