//! The Adam optimiser (Kingma and Ba), with decoupled weight decay.

use super::floats::Floats;

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Values below this are dropped: left to decay they turn subnormal, which is very slow.
const NEGLIGIBLE: f32 = 1e-30;

/// Weights that the optimiser moves, with their gradient.
pub struct Learnt {
    pub weights: Floats,
    pub gradient: Floats,
    momentum: Floats,
    variance: Floats,
    steps: i32,
}

impl Learnt {
    pub fn zero(count: usize) -> Self {
        let zero = || Floats::zero(count);
        Self { weights: zero(), gradient: zero(), momentum: zero(), variance: zero(), steps: 0 }
    }

    /// Moves the weights against the gradient, and zeroes that for the next batch.
    #[inline(always)]
    pub fn step(&mut self, rate: f32, decay: f32) {
        self.steps = self.steps.saturating_add(1);
        let warm_up = (1.0 - VARIANCE_DECAY.powi(self.steps)).sqrt();
        let stride = rate * warm_up / (1.0 - MOMENTUM_DECAY.powi(self.steps));
        let keep = |value: f32| if value.abs() < NEGLIGIBLE { 0.0 } else { value };
        let slopes = self.weights.iter_mut().zip(self.gradient.iter_mut());
        let moments = self.momentum.iter_mut().zip(self.variance.iter_mut());
        for ((weight, slope), (momentum, variance)) in slopes.zip(moments) {
            *momentum = keep(MOMENTUM_DECAY * *momentum + (1.0 - MOMENTUM_DECAY) * *slope);
            *variance = keep(VARIANCE_DECAY * *variance + (1.0 - VARIANCE_DECAY) * *slope * *slope);
            let change = stride * *momentum / (variance.sqrt() + EPSILON);
            *weight = keep(*weight * (1.0 - rate * decay) - change);
            *slope = 0.0;
        }
    }
}

/// The learning rate when `progress` (0 to 1) of the fit is done: half a cosine down from `peak`.
pub fn annealed(peak: f32, progress: f32) -> f32 {
    peak * (0.01 + 0.99 * 0.5 * (1.0 + (std::f32::consts::PI * progress).cos()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_bottom_of_a_bowl() {
        let target = [3.0, -2.0];
        let mut learnt = Learnt::zero(2);
        for step in 0..500 {
            learnt.gradient[0] = learnt.weights[0] - target[0];
            learnt.gradient[1] = 100.0 * (learnt.weights[1] - target[1]);
            learnt.step(annealed(0.1, step as f32 / 500.0), 0.0);
        }
        assert!(learnt.weights.iter().zip(target).all(|(weight, aim)| (weight - aim).abs() < 0.01));
    }
}
