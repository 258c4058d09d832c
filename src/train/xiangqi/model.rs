//! The weights in floating point, in the form in which they are learnt.

use rand::RngExt;
use rand_pcg::Pcg64;

use super::kinship::KINSHIP;
use super::policy::FIRST_CUE;
use crate::games::xiangqi::eval::inputs::{INPUTS, PLACED, PLACEMENT_ROWS, PLACEMENTS};
use crate::games::xiangqi::eval::network::{
    LANES, LINEAR_LANES, Network, OUTPUT_UNIT, Output, ROWS, STAGES, UNIT, VALUE_ROWS,
};
use crate::games::xiangqi::eval::policy::NAT;
use crate::games::xiangqi::{Kind, Piece, RED, Square};
use crate::train::adam::Learnt;
use crate::train::floats::{Floats, add};

pub type Lanes = [f32; LANES];

const INITIAL_SPREAD: f32 = 0.04;
const INITIAL_BIAS: f32 = 0.25;
const MAX_OUTPUT_WEIGHT: f32 = 3.9;

fn unit(row: usize) -> f32 {
    (match row {
        ..INPUTS => UNIT,
        INPUTS..VALUE_ROWS => OUTPUT_UNIT,
        _ => NAT,
    }) as f32
}

#[inline(always)]
fn rows(floats: &[f32]) -> &[Lanes] {
    floats.as_chunks().0
}

#[inline(always)]
pub fn rows_mut(floats: &mut [f32]) -> &mut [Lanes] {
    floats.as_chunks_mut().0
}

/// The placements' rows in every bucket, each with its piece and point.
pub fn placement_rows(weights: &mut [f32]) -> impl Iterator<Item = (&mut Lanes, (Piece, Square))> {
    rows_mut(weights).iter_mut().zip(PLACED.into_iter().cycle()).take(PLACEMENT_ROWS)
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
    /// The rows that the fit goes on from.
    start: Floats,
    /// A part for each of the network's rows.
    own: Learnt,
    /// A part for each trait that rows have in common.
    traits: Learnt,
    /// The network's rows, which the others add up to.
    assembled: Floats,
}

impl Model {
    /// A model that learns only how to differ from `start`.
    pub fn starting_at(start: Floats) -> Self {
        let mut model = Self {
            start,
            own: Learnt::zero(ROWS * LANES),
            traits: Learnt::zero(KINSHIP.trait_count() * LANES),
            assembled: Floats::zero(ROWS * LANES),
        };
        model.assemble();
        model
    }

    /// Gives the hidden units small random weights. Left at zero they never learn.
    pub fn randomise_hidden_units(&mut self, rng: &mut Pcg64) {
        let mut randomise = |weights: &mut [f32]| {
            weights[LINEAR_LANES..].fill_with(|| rng.random_range(-INITIAL_SPREAD..INITIAL_SPREAD));
        };
        for kin in &KINSHIP.rows[..PLACEMENTS] {
            for &shared in &kin.traits {
                randomise(&mut rows_mut(&mut self.traits.weights)[shared]);
            }
        }
        let own = rows_mut(&mut self.own.weights);
        for role in 0..2 {
            // The stages start alike, so that a unit means the same in each.
            let first = Output::Lead.row(0, role);
            randomise(&mut own[first]);
            for stage in 1..STAGES {
                own[Output::Lead.row(stage, role)] = own[first];
            }
        }
        for row in &mut rows_mut(&mut self.start)[VALUE_ROWS..][..FIRST_CUE / LANES] {
            randomise(row);
        }
        // Every view has the viewer's general, which so serves as the bias.
        for (row, (piece, _)) in placement_rows(&mut self.start) {
            if piece == (Piece { side: RED, kind: Kind::General }) {
                row[LINEAR_LANES..].fill(INITIAL_BIAS);
            }
        }
        self.assemble();
    }

    #[inline(always)]
    pub fn rows(&self) -> &[Lanes] {
        rows(&self.assembled)
    }

    #[inline(always)]
    fn assemble(&mut self) {
        let (own, traits) = (rows(&self.own.weights), rows(&self.traits.weights));
        let start = rows(&self.start);
        let assembled = rows_mut(&mut self.assembled);
        for (index, kin) in KINSHIP.rows.iter().enumerate() {
            let mut row = start[index];
            add(&mut row, &own[index], kin.shares.own);
            for &shared in &kin.traits {
                add(&mut row, &traits[shared], kin.shares.of_traits);
            }
            assembled[index] = row;
        }
        for row in &mut assembled[INPUTS..VALUE_ROWS] {
            row[..LINEAR_LANES].fill(0.0);
            *row = row.map(|weight| weight.clamp(-MAX_OUTPUT_WEIGHT, MAX_OUTPUT_WEIGHT));
        }
    }

    /// Takes the gradient of the network's rows, and zeroes it.
    #[inline(always)]
    pub fn step(&mut self, gradient: &mut [f32], rate: f32, decay: f32) {
        let by_traits = rows_mut(&mut self.traits.gradient);
        for (kin, &slopes) in KINSHIP.rows.iter().zip(rows(gradient)) {
            for &shared in &kin.traits {
                add(&mut by_traits[shared], &slopes, 1.0);
            }
        }
        self.own.gradient.swap_with_slice(gradient);
        self.own.step(rate, decay);
        self.traits.step(rate, decay);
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
