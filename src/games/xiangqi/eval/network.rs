//! The network's shape, its weights and their file.
//!
//! Every input has a row of `LANES` weights. The rows are summed in four views of the board: as
//! each side sees it, plain and mirrored. The first two lanes are the hand-shaped evaluation, a
//! linear sum for the opening and one for the ending. The others are hidden units, clipped and
//! squared. All views share the weights, so mirroring and swapping colours change nothing.

use std::sync::{Arc, LazyLock};

use wide::{i16x8, i32x4};

use super::motifs::Motif;
use crate::games::xiangqi::rules::piece::{Kind, Piece};
use crate::games::xiangqi::rules::position::Position;
use crate::games::xiangqi::rules::square::{FILES, Square};
use crate::model::Side;
use crate::search::Score;

pub const LANES: usize = 32;
/// The opening and the ending. Each has a linear lane and its own output weights.
pub const STAGES: usize = 2;
pub const PLACEMENTS: usize = Piece::COUNT * Square::COUNT;
pub const INPUTS: usize = PLACEMENTS + 2 * Motif::INPUTS;
/// After the inputs' rows come the output's: for each stage, the mover's and the other side's.
pub const ROWS: usize = INPUTS + 2 * STAGES;
/// What 1.0 is in an input's row, and where a hidden unit is clipped.
pub const UNIT: i32 = 255;
/// What 1.0 is in an output row.
pub const OUTPUT_UNIT: i32 = 256;
/// The score at which the odds of winning are e to 1.
pub const LOGIT: Score = 200;
pub const FULL_PHASE: i32 = 16;

/// From `FULL_PHASE` with all major pieces on the board down to 0 with none.
#[inline(always)]
pub fn phase(position: &Position) -> i32 {
    (position.majors().len() + position.kind(Kind::Chariot).len()) as i32
}

static VIEWS: [[u16; 4]; PLACEMENTS] = {
    let mut views = [[0; 4]; PLACEMENTS];
    let mut input = 0;
    while input < PLACEMENTS {
        let piece = input / Square::COUNT;
        let square = Square::from_index(input % Square::COUNT);
        let own = piece * Square::COUNT;
        let swapped = (piece + Kind::COUNT) % Piece::COUNT * Square::COUNT;
        let mirrored = Square::new(FILES - 1 - square.file(), square.rank());
        views[input] = [
            input as u16,
            (own + mirrored.index()) as u16,
            (swapped + mirrored.seen_by(Side::Second).index()) as u16,
            (swapped + square.seen_by(Side::Second).index()) as u16,
        ];
        input += 1;
    }
    views
};

/// The input of a piece on a point in each view: Red's, mirrored, Black's, mirrored.
#[inline(always)]
pub fn placement_inputs(piece: Piece, square: Square) -> [usize; 4] {
    let [a, b, c, d] = VIEWS[piece.index() * Square::COUNT + square.index()];
    [a.into(), b.into(), c.into(), d.into()]
}

/// The input of `owner`'s motif as Red and as Black see it.
#[inline(always)]
pub fn motif_inputs(owner: Side, input: usize) -> [usize; 2] {
    // The two rows lie side by side in memory.
    let red = PLACEMENTS + 2 * input + owner.index();
    [red, other_side(red)]
}

/// A motif's input as the other side sees it.
#[inline(always)]
pub fn other_side(motif_input: usize) -> usize {
    motif_input ^ 1
}

/// The row of a stage's output weights. Role 0 is the mover, and 1 the other side.
#[inline(always)]
pub const fn output_row(stage: usize, role: usize) -> usize {
    INPUTS + 2 * stage + role
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i16; LANES]);

impl Row {
    pub const ZERO: Self = Self([0; LANES]);

    #[inline(always)]
    pub fn plus(mut self, other: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_add(other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn minus(mut self, other: &Self) -> Self {
        for lane in 0..LANES {
            self.0[lane] = self.0[lane].wrapping_sub(other.0[lane]);
        }
        self
    }
}

pub struct Network {
    pub rows: Box<[Row; ROWS]>,
    /// The output's rows blended for each phase: the mover's and the other side's.
    outputs: [[Row; 2]; FULL_PHASE as usize + 1],
}

impl Network {
    pub fn built_in() -> Arc<Self> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("weights.bin"));
            Arc::new(network.expect("the built-in weights fit the network"))
        });
        Arc::clone(&NETWORK)
    }

    /// Reads `ROWS` rows of little-endian 16-bit weights.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (rows, []) = bytes.as_chunks::<{ 2 * LANES }>() else { return None };
        let read = |row: &[u8; 2 * LANES]| {
            Row(std::array::from_fn(|lane| i16::from_le_bytes([row[2 * lane], row[2 * lane + 1]])))
        };
        let rows: Box<[Row; ROWS]> =
            rows.iter().map(read).collect::<Box<[Row]>>().try_into().ok()?;
        let output = |phase: usize, role: usize| {
            Row(std::array::from_fn(|lane| {
                let stages = [0, 1].map(|stage| rows[output_row(stage, role)].0[lane].into());
                (blend(stages, phase as i32) + FULL_PHASE / 2).div_euclid(FULL_PHASE) as i16
            }))
        };
        let outputs = std::array::from_fn(|phase| [output(phase, 0), output(phase, 1)]);
        Some(Self { rows, outputs })
    }

    /// The score for `mover`, from the sums of the placements in the four views and of the motifs.
    #[inline(always)]
    pub fn score(&self, views: &[Row; 4], motifs: &[Row; 2], mover: Side, phase: i32) -> Score {
        let mut linear = [0; STAGES];
        let mut hidden = i32x4::ZERO;
        for (role, side, sign) in [(0, mover.index(), 1), (1, (!mover).index(), -1)] {
            let plain = views[2 * side].plus(&motifs[side]).0;
            let mirrored = views[2 * side + 1].plus(&motifs[side]).0;
            let mut activity = [0; LANES];
            for lane in 0..LANES {
                activity[lane] = activate(plain[lane]) + activate(mirrored[lane]);
            }
            hidden += dot(&activity, &self.outputs[phase as usize][role].0);
            for stage in 0..STAGES {
                linear[stage] += sign * (i32::from(plain[stage]) + i32::from(mirrored[stage]));
            }
        }
        let hidden: i64 = hidden.to_array().into_iter().map(i64::from).sum();
        let hidden = hidden * i64::from(LOGIT) / i64::from(UNIT * UNIT / 4 * OUTPUT_UNIT);
        blend(linear, phase) * LOGIT / (UNIT * FULL_PHASE) + hidden as Score
    }
}

/// `FULL_PHASE` times the value at `phase`.
#[inline(always)]
fn blend([opening, ending]: [i32; STAGES], phase: i32) -> i32 {
    opening * phase + ending * (FULL_PHASE - phase)
}

/// A quarter of the clipped square, so that two of them fit in 16 bits.
#[inline(always)]
fn activate(sum: i16) -> i16 {
    let clipped = sum.clamp(0, UNIT as i16) as u16;
    ((clipped * clipped) >> 2) as i16
}

#[inline(always)]
fn dot(a: &[i16; LANES], b: &[i16; LANES]) -> i32x4 {
    let mut sums = i32x4::ZERO;
    for (&a, &b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        sums += i16x8::from(a).dot(i16x8::from(b));
    }
    sums
}
