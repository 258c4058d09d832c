//! A head's dense layers, forward and back.

use std::ops::Range;

use super::model::Head;
use crate::games::gomoku::eval::head::{
    self, HIDDEN, INPUTS, LARGEST_POLICY_WEIGHT, POLICY_INPUTS, VALUE_HIDDEN, layer, relu,
};
use crate::train::floats::{add, dot, sigmoid};

pub struct Dense<'a> {
    pub weights: &'a Head,
    input: [f32; INPUTS],
    hidden: [f32; HIDDEN],
    value_hidden: [f32; VALUE_HIDDEN],
    /// The logit of winning.
    pub value: f32,
    /// What each of a move's features adds to its logit.
    pub policy: [f32; POLICY_INPUTS],
}

impl<'a> Dense<'a> {
    #[inline(always)]
    pub fn forward(weights: &'a Head, input: [f32; INPUTS]) -> Self {
        let hidden = relu(layer(&weights[head::TO_HIDDEN], &input));
        let value_hidden = relu(layer(&weights[head::TO_VALUE_HIDDEN], &hidden));
        let [value] = layer(&weights[head::TO_VALUE], &value_hidden);
        let mut policy: [f32; POLICY_INPUTS] = layer(&weights[head::TO_POLICY], &hidden);
        for weight in &mut policy {
            *weight = weight.clamp(-LARGEST_POLICY_WEIGHT, LARGEST_POLICY_WEIGHT);
        }
        Self { weights, input, hidden, value_hidden, value, policy }
    }

    /// Adds the gradient of the head's weights, and returns that by its input. `target` is the
    /// chance of winning.
    #[inline(always)]
    pub fn backward(
        &self,
        target: f32,
        mut by_policy: [f32; POLICY_INPUTS],
        gradient: &mut Head,
    ) -> [f32; INPUTS] {
        for (slope, weight) in by_policy.iter_mut().zip(self.policy) {
            let pushes_past_bound =
                (weight.abs() >= LARGEST_POLICY_WEIGHT) & (*slope * weight < 0.0);
            *slope = if pushes_past_bound { 0.0 } else { *slope };
        }
        let by_value = [sigmoid(self.value) - target];
        let by_units = self.back(head::TO_VALUE, &self.value_hidden, &by_value, gradient);
        let by_units = unless_cut_off(by_units, &self.value_hidden);
        let mut by_hidden = self.back(head::TO_VALUE_HIDDEN, &self.hidden, &by_units, gradient);
        add(&mut by_hidden, &self.back(head::TO_POLICY, &self.hidden, &by_policy, gradient), 1.0);
        self.back(head::TO_HIDDEN, &self.input, &unless_cut_off(by_hidden, &self.hidden), gradient)
    }

    /// Adds the gradient of the layer at `range`, and returns the gradient by its input.
    #[inline(always)]
    fn back<const IN: usize, const OUT: usize>(
        &self,
        range: Range<usize>,
        input: &[f32; IN],
        by_output: &[f32; OUT],
        gradient: &mut Head,
    ) -> [f32; IN] {
        let weights = self.weights[range.clone()].as_chunks::<OUT>().0;
        let gradient = gradient[range].as_chunks_mut::<OUT>().0;
        let mut by_input = [0.0; IN];
        // An input of zero was cut off, and nothing passes through it.
        for index in (0..IN).filter(|&index| input[index] != 0.0) {
            add(&mut gradient[index], by_output, input[index]);
            by_input[index] = dot(&weights[index], by_output);
        }
        add(&mut gradient[IN], by_output, 1.0);
        by_input
    }
}

/// The cross-entropy of a logit, beyond the least that its target allows.
pub fn excess_entropy(logit: f32, target: f32) -> f32 {
    let entropy = |chance: f32| -chance * chance.max(f32::MIN_POSITIVE).ln();
    let cross_entropy = logit.max(0.0) + (-logit.abs()).exp().ln_1p() - target * logit;
    cross_entropy - entropy(target) - entropy(1.0 - target)
}

#[inline(always)]
fn unless_cut_off<const N: usize>(mut gradient: [f32; N], units: &[f32; N]) -> [f32; N] {
    for index in 0..N {
        gradient[index] = if units[index] > 0.0 { gradient[index] } else { 0.0 };
    }
    gradient
}
