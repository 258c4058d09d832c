//! Tuning by simultaneous perturbation stochastic approximation (SPSA, after Spall).
//!
//! In each game one side has every number moved a step up or down at random, and the other side has
//! it moved the other way. The numbers then move a little towards those of the side that did better.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::values::Values;

/// A step is this share of a number's range.
const STEP: f64 = 0.1;
/// The values are noted after each so many games.
const GAMES_PER_NOTE: usize = 100;

pub struct Spsa {
    values: Values,
    /// The steps by which a whole point moves the values.
    rate: f64,
    games: usize,
    notes: Vec<Values>,
}

impl Spsa {
    pub fn new(values: Values, rate: f64) -> Self {
        Self { values, rate, games: 0, notes: Vec::new() }
    }

    /// The values for the first side and the second in the game of `seed`.
    pub fn sides(&self, seed: u64) -> [Values; 2] {
        [1.0, -1.0].map(|steps| self.moved(seed, steps))
    }

    /// `gain` is the points that the first side made, less those that its opening was worth.
    pub fn learn(&mut self, seed: u64, gain: f32) {
        self.values = self.moved(seed, self.rate * f64::from(gain));
        self.games += 1;
        if self.games.is_multiple_of(GAMES_PER_NOTE) {
            self.notes.push(self.values.clone());
        }
    }

    /// The mean over the last third of the games, which wanders less than the latest values do.
    pub fn result(&self) -> Values {
        Values::mean(&self.notes[self.notes.len() * 2 / 3..]).unwrap_or_else(|| self.values.clone())
    }

    fn moved(&self, seed: u64, steps: f64) -> Values {
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut values = self.values.clone();
        for (number, tunable) in values.numbers.iter_mut().zip(values.tunables) {
            let least = f64::from(*tunable.range.start());
            let most = f64::from(*tunable.range.end());
            let direction = if rng.random() { 1.0 } else { -1.0 };
            *number = (*number + direction * steps * STEP * (most - least)).clamp(least, most);
        }
        values
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    crate::search::tunables! {
        too_low = 20 in 0..=100;
        too_high = 900 in -1_000..=1_000;
    }

    #[test]
    fn it_finds_the_best_values_through_noise() {
        let strength = |values: &Values| {
            values.apply();
            -((too_low() - 60) as f32 / 100.0).powi(2) - (too_high() as f32 / 2_000.0).powi(2)
        };
        let mut spsa = Spsa::new(Values::built_in(TUNABLES), 0.02);
        let mut luck = Pcg32::seed_from_u64(u64::MAX);
        for seed in 0..20_000 {
            let [first, second] = spsa.sides(seed);
            spsa.learn(seed, strength(&first) - strength(&second) + luck.random_range(-0.5..0.5));
        }
        spsa.result().apply();
        assert!((too_low() - 60).abs() < 5 && too_high().abs() < 100, "{}", spsa.result());
    }
}
