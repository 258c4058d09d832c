//! The dense layers, from the features summed over the board to a value and a policy.

use std::ops::Range;

use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::variant::Rule;
use crate::model::Side;

/// The features of one point, as one side sees it.
pub const CHANNELS: usize = 32;
/// The features as the side to move sees them, then as the other side does.
pub const INPUTS: usize = 2 * CHANNELS;
pub const HIDDEN: usize = 32;
pub const VALUE_HIDDEN: usize = 16;
/// The summed features are scaled by this, to be about 1.
pub const INPUT_SCALE: f32 = 0.125;
/// Points this many rows or columns apart are far apart.
const SPAN: usize = 6;

/// Where a layer's weights lie in a head: a row for each input, then a row of biases.
const fn layer_after(earlier: Range<usize>, inputs: usize, outputs: usize) -> Range<usize> {
    earlier.end..earlier.end + (inputs + 1) * outputs
}

pub const TO_HIDDEN: Range<usize> = layer_after(0..0, INPUTS, HIDDEN);
pub const TO_VALUE_HIDDEN: Range<usize> = layer_after(TO_HIDDEN, HIDDEN, VALUE_HIDDEN);
/// What each feature of a point adds to its logit as a move, given the whole position.
pub const TO_POLICY: Range<usize> = layer_after(TO_VALUE_HIDDEN, HIDDEN, INPUTS);
pub const TO_VALUE: Range<usize> = layer_after(TO_POLICY, VALUE_HIDDEN, 1);
/// What a move's logit gains by where it lies from the last move, and from the one before.
pub const PROXIMITY: Range<usize> = TO_VALUE.end..TO_VALUE.end + 2 * SPAN * SPAN;
pub const HEAD_WEIGHTS: usize = PROXIMITY.end;

/// In Renju each side has its own head; the other rules share one.
pub const HEADS: usize = 3;

pub fn head_for(rule: Rule, turn: Side) -> usize {
    if rule == Rule::Renju { 1 + turn.index() } else { 0 }
}

#[inline(always)]
pub fn layer<const IN: usize, const OUT: usize>(weights: &[f32], input: &[f32; IN]) -> [f32; OUT] {
    let rows = &weights.as_chunks::<OUT>().0[..=IN];
    let mut output = rows[IN];
    for index in 0..IN {
        for unit in 0..OUT {
            output[unit] += rows[index][unit] * input[index];
        }
    }
    output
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
