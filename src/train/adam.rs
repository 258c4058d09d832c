//! The Adam optimiser (Kingma and Ba), with decoupled weight decay.

const MOMENTUM_DECAY: f32 = 0.9;
const VARIANCE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Moments below this are dropped: left to decay they turn subnormal, which is very slow.
const NEGLIGIBLE: f32 = 1e-30;

/// The optimiser's memory for one slice of weights.
pub struct Adam {
    momentum: Vec<f32>,
    variance: Vec<f32>,
    steps: i32,
}

impl Adam {
    pub fn new(weights: usize) -> Self {
        Self { momentum: vec![0.0; weights], variance: vec![0.0; weights], steps: 0 }
    }

    /// Moves `weights` against `gradient`, and zeroes the gradient for the next batch.
    pub fn step(&mut self, weights: &mut [f32], gradient: &mut [f32], rate: f32, decay: f32) {
        self.steps = self.steps.saturating_add(1);
        let warm_up = (1.0 - VARIANCE_DECAY.powi(self.steps)).sqrt();
        let stride = rate * warm_up / (1.0 - MOMENTUM_DECAY.powi(self.steps));
        let keep = |moment: f32| if moment.abs() < NEGLIGIBLE { 0.0 } else { moment };
        let moments = self.momentum.iter_mut().zip(&mut self.variance);
        for ((weight, slope), (momentum, variance)) in weights.iter_mut().zip(gradient).zip(moments)
        {
            *momentum = keep(MOMENTUM_DECAY * *momentum + (1.0 - MOMENTUM_DECAY) * *slope);
            *variance = keep(VARIANCE_DECAY * *variance + (1.0 - VARIANCE_DECAY) * *slope * *slope);
            *weight =
                *weight * (1.0 - rate * decay) - stride * *momentum / (variance.sqrt() + EPSILON);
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
        let mut weights = [0.0; 2];
        let mut adam = Adam::new(2);
        for step in 0..500 {
            let mut gradient = [weights[0] - target[0], 100.0 * (weights[1] - target[1])];
            adam.step(&mut weights, &mut gradient, annealed(0.1, step as f32 / 500.0), 0.0);
        }
        assert!(weights.iter().zip(target).all(|(weight, aim)| (weight - aim).abs() < 0.01));
    }
}
