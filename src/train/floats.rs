//! Floats that lie on the processor's cache lines, so that no vector straddles two.

use std::ops::{Deref, DerefMut};

use wide::f32x16;

const LINE: usize = size_of::<f32x16>() / size_of::<f32>();

#[derive(Clone)]
pub struct Floats {
    lines: Vec<f32x16>,
    count: usize,
}

impl Floats {
    pub fn zero(count: usize) -> Self {
        Self { lines: vec![f32x16::ZERO; count.div_ceil(LINE)], count }
    }

    /// The mean with `other`, which counts for `share`.
    pub fn mixed(&self, other: &Self, share: f32) -> Self {
        let mut mean = self.clone();
        for (own, other) in mean.iter_mut().zip(other.iter()) {
            *own += share * (other - *own);
        }
        mean
    }
}

impl Deref for Floats {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &bytemuck::cast_slice(&self.lines)[..self.count]
    }
}

impl DerefMut for Floats {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut bytemuck::cast_slice_mut(&mut self.lines)[..self.count]
    }
}

/// Adds `factor` times the start of `other`.
#[inline(always)]
pub fn add<const N: usize>(sum: &mut [f32; N], other: &[f32], factor: f32) {
    let other = &other[..N];
    let mut result = *sum;
    for index in 0..N {
        result[index] += other[index] * factor;
    }
    *sum = result;
}

/// The sum, in as many parts as a vector has lanes: one running sum could not be vectorised.
#[inline(always)]
pub fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    const PARTS: usize = 16;
    let mut parts = [0.0; PARTS];
    let (left, left_over) = left.as_chunks::<PARTS>();
    let (right, right_over) = right.as_chunks::<PARTS>();
    for (left, right) in left.iter().zip(right) {
        for lane in 0..PARTS {
            parts[lane] += left[lane] * right[lane];
        }
    }
    for (part, (left, right)) in parts.iter_mut().zip(left_over.iter().zip(right_over)) {
        *part += left * right;
    }
    // Hidden from the optimiser, which would otherwise narrow the loop to suit the last sum.
    f32x16::new(std::hint::black_box(parts)).reduce_add()
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}
