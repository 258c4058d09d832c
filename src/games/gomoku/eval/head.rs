//! The dense layers, from the features summed over the board to a value and a policy.

use std::ops::Range;

use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::variant::Rule;
use crate::model::Side;

/// The features of one point or window.
pub const CHANNELS: usize = 64;
/// The sum of the points' features, then that of the windows'.
pub const INPUTS: usize = 2 * CHANNELS;
pub const HIDDEN: usize = 32;
pub const VALUE_HIDDEN: usize = 16;
/// The features of a move.
pub const POLICY_INPUTS: usize = 3 * CHANNELS;
/// None of them adds more nats to its logit, so that the weights can be small integers.
pub const LARGEST_POLICY_WEIGHT: f32 = 2.0;
/// The summed features are scaled by this, to be about 1.
pub const INPUT_SCALE: f32 = 0.0625;
/// Points this many rows or columns apart are far apart.
const SPAN: usize = 6;

/// Where a layer's weights lie in a head: a row for each input, then a row of biases.
const fn layer_after(earlier: Range<usize>, inputs: usize, outputs: usize) -> Range<usize> {
    earlier.end..earlier.end + (inputs + 1) * outputs
}

pub const TO_HIDDEN: Range<usize> = layer_after(0..0, INPUTS, HIDDEN);
pub const TO_VALUE_HIDDEN: Range<usize> = layer_after(TO_HIDDEN, HIDDEN, VALUE_HIDDEN);
/// What each feature of a move adds to its logit, given the whole position.
pub const TO_POLICY: Range<usize> = layer_after(TO_VALUE_HIDDEN, HIDDEN, POLICY_INPUTS);
pub const TO_VALUE: Range<usize> = layer_after(TO_POLICY, VALUE_HIDDEN, 1);
/// What a move's logit gains by where it lies from the last move, and from the one before.
pub const PROXIMITY: Range<usize> = TO_VALUE.end..TO_VALUE.end + 2 * SPAN * SPAN;
/// Whole vectors, so that each head starts on one.
pub const HEAD_WEIGHTS: usize = PROXIMITY.end.next_multiple_of(16);

/// Each rule has its own head, and in Renju each side. The two forms of Caro share one.
pub const HEADS: usize = 5;

pub fn head_for(rule: Rule, turn: Side) -> usize {
    match rule {
        Rule::Freestyle => 0,
        Rule::Standard => 1,
        Rule::Renju => 2 + turn.index(),
        Rule::Caro | Rule::CaroStandard => 4,
    }
}

#[inline(always)]
pub fn layer<const IN: usize, const OUT: usize>(weights: &[f32], input: &[f32; IN]) -> [f32; OUT] {
    const { assert!(IN.is_multiple_of(4)) };
    let rows = &weights.as_chunks::<OUT>().0[..=IN];
    let mut output = rows[IN];
    // Four rows at a time, so that the sums do not wait for one another.
    for (rows, input) in rows.as_chunks::<4>().0.iter().zip(input.as_chunks::<4>().0) {
        for unit in 0..OUT {
            let term = |index: usize| rows[index][unit] * input[index];
            output[unit] += (term(0) + term(1)) + (term(2) + term(3));
        }
    }
    output
}

/// Rounds by adding a number so large that the integer lands in the low bits. Unlike `as`, this
/// becomes vector instructions. It holds up to four million.
#[inline(always)]
pub fn round(value: f32) -> i32 {
    const ROUNDER: f32 = (3 << 22) as f32;
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()).cast_signed()
}

#[inline(always)]
pub fn relu<const N: usize>(units: [f32; N]) -> [f32; N] {
    let mut output = [0.0; N];
    for index in 0..N {
        output[index] = if units[index] > 0.0 { units[index] } else { 0.0 };
    }
    output
}

/// The class of each difference between two points' codes, modulo the length: 0 if they are far
/// apart. The margin between rows is wider than a near difference, so none is ambiguous.
static PROXIMITY_CLASSES: [u8; 2048] = {
    let mut classes = [0; 2048];
    let reach = SPAN as i32 - 1;
    let side = 2 * SPAN as i32 - 1;
    let mut index = 0;
    while index < side * side {
        let down = index / side - reach;
        let right = index % side - reach;
        let rows = down.abs();
        let cols = right.abs();
        let (long, short) = if rows > cols { (rows, cols) } else { (cols, rows) };
        classes[(down * 32 + right).rem_euclid(2048) as usize] = (long * SPAN as i32 + short) as u8;
        index += 1;
    }
    classes
};

/// The places in `PROXIMITY` for a move, given the last two moves, the latest first.
#[inline(always)]
pub fn proximity(point: Point, recent: [Point; 2]) -> [usize; 2] {
    let class = |other: Point| {
        let difference = usize::from(point.code().wrapping_sub(other.code()));
        usize::from(PROXIMITY_CLASSES[difference % PROXIMITY_CLASSES.len()])
    };
    [class(recent[0]), SPAN * SPAN + class(recent[1])]
}
