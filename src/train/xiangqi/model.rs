//! The weights in floating point, in the form in which they are learnt.
//!
//! A placement's row in a bucket is its own, plus the placement's in all buckets, plus three that
//! it shares: its piece's, and its piece's on that rank and on that file. What is learnt in one
//! place then carries to places that are seldom visited.

use rand::RngExt;
use rand_pcg::Pcg64;

use crate::games::xiangqi::eval::inputs::{BUCKETS, INPUTS, PLACED, PLACEMENTS};
use crate::games::xiangqi::eval::network::{
    LANES, LINEAR_LANES, MOTIF_LANES, Network, OUTPUT_UNIT, ROWS, UNIT,
};
use crate::games::xiangqi::rules::square::{FILES, RANKS};
use crate::games::xiangqi::{Kind, Piece};
use crate::model::Side;
use crate::train::adam::Learnt;
use crate::train::floats::{Floats, add};

pub type Lanes = [f32; LANES];

const BUCKET_ROWS: usize = BUCKETS * PLACEMENTS;
const SHARED_BY_PIECE: usize = 1 + RANKS + FILES;
/// A bucket's own row learns this much more slowly than the rest, and so stays nearer to zero.
const BUCKET_SHARE: f32 = 0.4;
const INITIAL_SPREAD: f32 = 0.04;
const INITIAL_BIAS: f32 = 0.25;
const MAX_OUTPUT_WEIGHT: f32 = 3.9;

pub fn piece_row(piece: usize) -> usize {
    piece * SHARED_BY_PIECE
}

pub fn rank_row(piece: usize, rank: usize) -> usize {
    piece_row(piece) + 1 + rank
}

fn file_row(piece: usize, file: usize) -> usize {
    rank_row(piece, RANKS) + file
}

fn shared_rows(placement: usize) -> [usize; 3] {
    let (piece, square) = PLACED[placement];
    let piece = piece.index();
    [piece_row(piece), rank_row(piece, square.rank()), file_row(piece, square.file())]
}

fn unit(row: usize) -> f32 {
    (if row < INPUTS { UNIT } else { OUTPUT_UNIT }) as f32
}

#[inline(always)]
fn rows(floats: &[f32]) -> &[Lanes] {
    floats.as_chunks().0
}

#[inline(always)]
fn rows_mut(floats: &mut [f32]) -> &mut [Lanes] {
    floats.as_chunks_mut().0
}

/// The network's rows in floating point.
pub fn weights_of(network: &Network) -> Floats {
    let mut weights = Floats::zero(ROWS * LANES);
    for (index, (floats, row)) in rows_mut(&mut weights).iter_mut().zip(&*network.rows).enumerate()
    {
        *floats = row.0.map(|weight| f32::from(weight) / unit(index));
    }
    weights
}

pub struct Model {
    /// A row for each of the network's.
    pub own: Learnt,
    placements: Learnt,
    pub shared: Learnt,
    /// The rows that the fit goes on from.
    start: Floats,
    /// The network's rows, which the others add up to.
    assembled: Floats,
}

impl Model {
    pub fn zero() -> Self {
        Self {
            own: Learnt::zero(ROWS * LANES),
            placements: Learnt::zero(PLACEMENTS * LANES),
            shared: Learnt::zero(Piece::COUNT * SHARED_BY_PIECE * LANES),
            start: Floats::zero(ROWS * LANES),
            assembled: Floats::zero(ROWS * LANES),
        }
    }

    /// A model that learns only how to differ from `start`.
    pub fn starting_at(start: Floats) -> Self {
        let mut model = Self { start, ..Self::zero() };
        model.assemble();
        model
    }

    /// Gives the hidden units small random weights. Left at zero they never learn.
    pub fn randomise_hidden_units(&mut self, rng: &mut Pcg64) {
        let mut randomise = |weights: &mut [f32]| {
            weights[LINEAR_LANES..].fill_with(|| rng.random_range(-INITIAL_SPREAD..INITIAL_SPREAD));
        };
        let placements = rows_mut(&mut self.placements.weights);
        for row in placements.iter_mut().chain(rows_mut(&mut self.shared.weights)) {
            randomise(row);
        }
        let own = rows_mut(&mut self.own.weights);
        for row in &mut own[BUCKET_ROWS..INPUTS] {
            randomise(&mut row[..MOTIF_LANES]);
        }
        // The stages start alike, so that a unit means the same in each.
        let (first_stage, later_stages) = own[INPUTS..].split_at_mut(2);
        for row in &mut *first_stage {
            randomise(row);
        }
        for stage in later_stages.chunks_mut(2) {
            stage.copy_from_slice(first_stage);
        }
        // Every view has the viewer's general, which so serves as the bias.
        let general = Piece { side: Side::First, kind: Kind::General };
        rows_mut(&mut self.shared.weights)[piece_row(general.index())][LINEAR_LANES..]
            .fill(INITIAL_BIAS);
        self.assemble();
    }

    #[inline(always)]
    pub fn rows(&self) -> &[Lanes] {
        rows(&self.assembled)
    }

    #[inline(always)]
    pub fn assemble(&mut self) {
        let own = rows(&self.own.weights);
        let start = rows(&self.start);
        let assembled = rows_mut(&mut self.assembled);
        for (placement, &(mut common)) in rows(&self.placements.weights).iter().enumerate() {
            for shared in shared_rows(placement) {
                add(&mut common, &rows(&self.shared.weights)[shared], 1.0);
            }
            for index in (placement..BUCKET_ROWS).step_by(PLACEMENTS) {
                for lane in 0..LANES {
                    assembled[index][lane] =
                        start[index][lane] + common[lane] + BUCKET_SHARE * own[index][lane];
                }
            }
        }
        for index in BUCKET_ROWS..ROWS {
            assembled[index] = start[index];
            add(&mut assembled[index], &own[index], 1.0);
        }
        for row in &mut assembled[INPUTS..] {
            row[..LINEAR_LANES].fill(0.0);
            *row = row.map(|weight| weight.clamp(-MAX_OUTPUT_WEIGHT, MAX_OUTPUT_WEIGHT));
        }
    }

    /// Takes the gradient of the network's rows, and zeroes it.
    #[inline(always)]
    pub fn step(&mut self, gradient: &mut [f32], rate: f32, decay: f32) {
        for (placement, sum) in rows_mut(&mut self.placements.gradient).iter_mut().enumerate() {
            for index in (placement..BUCKET_ROWS).step_by(PLACEMENTS) {
                add(sum, &rows(gradient)[index], 1.0);
            }
            for shared in shared_rows(placement) {
                add(&mut rows_mut(&mut self.shared.gradient)[shared], sum, 1.0);
            }
        }
        self.own.gradient.swap_with_slice(gradient);
        self.own.step(rate, decay);
        self.placements.step(rate, decay);
        self.shared.step(rate, 0.0);
        self.assemble();
    }

    /// The file that `Network::from_bytes` reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let quantise = |(index, row): (usize, &Lanes)| {
            row.map(|weight| ((weight * unit(index)).round() as i16).to_le_bytes())
        };
        self.rows().iter().enumerate().flat_map(quantise).flatten().collect()
    }
}
