//! The weights in floating point: the hand-shaped start, and the form in which they are learnt.

use rand::RngExt;
use rand_pcg::Pcg64;

use crate::games::xiangqi::eval::motifs::{Motif, Mover};
use crate::games::xiangqi::eval::network::{
    INPUTS, LANES, LOGIT, OUTPUT_UNIT, PLACEMENTS, ROWS, STAGES, UNIT, motif_inputs,
};
use crate::games::xiangqi::rules::square::{FILES, RANKS};
use crate::games::xiangqi::{Kind, Piece, Square};
use crate::model::Side;

pub type Lanes = [f32; LANES];

/// A placement's row is its own plus three that it shares: its piece's, and its piece's on that
/// rank and on that file. What is learnt on one point then carries to points seldom visited.
pub const SHARED_ROWS: usize = Piece::COUNT * SHARED_BY_PIECE;
const SHARED_BY_PIECE: usize = 1 + RANKS + FILES;

/// The hand-shaped start: values by `Kind::index`, in the opening and the ending.
const PIECE_VALUES: [[f32; STAGES]; Kind::COUNT] = [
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

const INITIAL_SPREAD: f32 = 0.04;
const INITIAL_BIAS: f32 = 0.25;
/// Keeps the quantised output's sum within 32 bits.
const MAX_OUTPUT_WEIGHT: f32 = 3.9;

fn piece_row(piece: usize) -> usize {
    piece * SHARED_BY_PIECE
}

fn rank_row(piece: usize, rank: usize) -> usize {
    piece_row(piece) + 1 + rank
}

fn file_row(piece: usize, file: usize) -> usize {
    rank_row(piece, RANKS) + file
}

fn shared_rows(placement: usize) -> [usize; 3] {
    let piece = placement / Square::COUNT;
    let square = Square::from_index(placement % Square::COUNT);
    [piece_row(piece), rank_row(piece, square.rank()), file_row(piece, square.file())]
}

#[inline(always)]
pub fn add(sum: &mut Lanes, row: &Lanes) {
    for lane in 0..LANES {
        sum[lane] += row[lane];
    }
}

/// The weights that are learnt, or their gradient.
pub struct Model {
    pub own: Vec<Lanes>,
    pub shared: Vec<Lanes>,
}

impl Model {
    pub fn zero() -> Self {
        Self { own: vec![[0.0; LANES]; ROWS], shared: vec![[0.0; LANES]; SHARED_ROWS] }
    }

    /// Material, advancement and mobility in the linear lanes, and no hidden units.
    pub fn hand_shaped() -> Self {
        let mut model = Self::zero();
        // A value counts in its owner's two views.
        let set = |row: &mut Lanes, values: [f32; STAGES]| {
            row[..STAGES].copy_from_slice(&values.map(|value| value / (2 * LOGIT) as f32));
        };
        for (kind, values) in PIECE_VALUES.into_iter().enumerate() {
            set(&mut model.shared[piece_row(kind)], values);
        }
        for (kind, by_rank) in [(Kind::Soldier, SOLDIER_BY_RANK), (Kind::Horse, HORSE_BY_RANK)] {
            for (rank, value) in by_rank.into_iter().enumerate() {
                set(&mut model.shared[rank_row(kind.index(), rank)], [value; STAGES]);
            }
        }
        for (piece, value) in MOBILITY_VALUES {
            for moves in 0..=piece.max_moves() {
                let [row, _] = motif_inputs(Side::First, Motif::Mobility { piece, moves }.input());
                set(&mut model.own[row], [value * moves as f32; STAGES]);
            }
        }
        model
    }

    /// Gives the hidden units small random weights. Left at zero they never learn.
    pub fn randomise_hidden_units(&mut self, rng: &mut Pcg64) {
        for row in self.own.iter_mut().chain(&mut self.shared) {
            row[STAGES..].fill_with(|| rng.random_range(-INITIAL_SPREAD..INITIAL_SPREAD));
        }
        // Every view has exactly one of these two inputs.
        for turn in motif_inputs(Side::First, Motif::Turn.input()) {
            self.own[turn][STAGES..].fill(INITIAL_BIAS);
        }
    }

    /// The network's rows.
    pub fn rows(&self) -> Vec<Lanes> {
        let mut rows = self.own.clone();
        for (placement, row) in rows[..PLACEMENTS].iter_mut().enumerate() {
            shared_rows(placement).into_iter().for_each(|shared| add(row, &self.shared[shared]));
        }
        for row in &mut rows[INPUTS..] {
            row[..STAGES].fill(0.0);
            *row = row.map(|weight| weight.clamp(-MAX_OUTPUT_WEIGHT, MAX_OUTPUT_WEIGHT));
        }
        rows
    }

    /// For a gradient: passes the placements' slopes on to the rows that they share.
    pub fn share(&mut self) {
        for (placement, row) in self.own[..PLACEMENTS].iter().enumerate() {
            shared_rows(placement)
                .into_iter()
                .for_each(|shared| add(&mut self.shared[shared], row));
        }
    }

    /// The file that `Network::from_bytes` reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let quantise = |(index, row): (usize, Lanes)| {
            let unit = if index < INPUTS { UNIT } else { OUTPUT_UNIT } as f32;
            row.map(|weight| ((weight * unit).round() as i16).to_le_bytes())
        };
        self.rows().into_iter().enumerate().flat_map(quantise).flatten().collect()
    }
}
