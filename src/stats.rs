//! Elo and the sequential probability ratio test, from pairs of games.
//!
//! The two games of an opening are not independent, so the pair is the unit: the pentanomial model.

use std::str::FromStr;

use nom::character::complete::char;
use nom::multi::separated_list1;
use nom::number::complete::double;
use serde::Serialize;

use crate::model::token;

/// The standard deviations either side of a mean that hold 95% of a normal distribution.
const Z_95: f64 = 1.959_963_984_540_054;
/// Stands in for a count of zero, so that every hypothesis has a most likely distribution.
const LEAST_COUNT: f64 = 1e-3;
const USUAL_ERROR_RATE: f64 = 0.05;
const MAX_ELO: f64 = 1000.0;
/// The share of a pair's points that each count of [`Pairs`] stands for.
const SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs gave the first engine 0, ½, 1, 1½ and 2 points.
pub type Pairs = [u64; 5];

/// A figure is `None` where it is infinite, or the pairs do not tell it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Elo {
    pub elo: Option<f64>,
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
    /// Half the width of the 95% interval.
    pub elo_error: Option<f64>,
}

impl Elo {
    pub fn of(pairs: Pairs) -> Self {
        let counts = pairs.map(|count| count as f64);
        let total: f64 = counts.iter().sum();
        let mean = weigh(counts, |share| share) / total;
        let variance = weigh(counts, |share| (share - mean).powi(2)) / total;
        // Pairs that all ended alike show no spread, which is not to say that there is none.
        let reach = (variance > 0.0).then(|| Z_95 * (variance / total).sqrt());
        let elo_low = reach.and_then(|reach| elo_of(mean - reach));
        let elo_high = reach.and_then(|reach| elo_of(mean + reach));
        let elo_error = elo_low.zip(elo_high).map(|(low, high)| (high - low) / 2.0);
        Self { elo: elo_of(mean), elo_low, elo_high, elo_error }
    }
}

fn weigh(weights: [f64; 5], term: impl Fn(f64) -> f64) -> f64 {
    weights.into_iter().zip(SHARES).map(|(weight, share)| weight * term(share)).sum()
}

fn elo_of(score: f64) -> Option<f64> {
    Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// A test of "the first engine is `elo0` stronger" against "it is `elo1` stronger".
#[derive(Clone, Copy, Debug, PartialEq, Serialize, serde::Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    alpha: f64,
    beta: f64,
}

#[derive(Debug, thiserror::Error)]
#[error(
    "expected ELO0 below ELO1, then optional error rates below 0.5, such as 0,5 or 0,5,0.05,0.1"
)]
pub struct SprtError;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SprtStatus {
    /// The log-likelihood ratio, and the bounds at which it decides.
    pub llr: f64,
    pub lower: f64,
    pub upper: f64,
    pub accepted: Option<Hypothesis>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, strum::Display)]
pub enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    pub fn standing(&self, pairs: Pairs) -> SprtStatus {
        let counts = pairs.map(|count| (count as f64).max(LEAST_COUNT));
        let [null, other] = [self.elo0, self.elo1].map(|elo| log_likelihood(counts, score_of(elo)));
        let llr = other - null;
        let lower = (self.beta / (1.0 - self.alpha)).ln();
        let upper = ((1.0 - self.beta) / self.alpha).ln();
        let accepted = if llr >= upper {
            Some(Hypothesis::H1)
        } else if llr <= lower {
            Some(Hypothesis::H0)
        } else {
            None
        };
        SprtStatus { llr, lower, upper, accepted }
    }
}

/// Of the most likely distribution whose mean is `score`, up to a constant.
///
/// By Lagrange's method, that distribution divides each observed frequency by
/// `1 + tilt * (share - score)`, for the one tilt that gives it the mean. Bisection finds it.
fn log_likelihood(counts: [f64; 5], score: f64) -> f64 {
    let mut low = -1.0 / (1.0 - score);
    let mut high = 1.0 / score;
    for _ in 0..f64::MANTISSA_DIGITS {
        let tilt = f64::midpoint(low, high);
        let excess = weigh(counts, |share| (share - score) / (1.0 + tilt * (share - score)));
        if excess > 0.0 {
            low = tilt;
        } else {
            high = tilt;
        }
    }
    -weigh(counts, |share| (f64::midpoint(low, high) * (share - score)).ln_1p())
}

impl FromStr for Sprt {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<Self, SprtError> {
        let numbers = token::whole(separated_list1(char(','), double), text).ok_or(SprtError)?;
        let [elo0, elo1, alpha, beta] = match numbers[..] {
            [elo0, elo1] => [elo0, elo1, USUAL_ERROR_RATE, USUAL_ERROR_RATE],
            _ => numbers.try_into().map_err(|_| SprtError)?,
        };
        let is_sound = (-MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO)
            && [alpha, beta].iter().all(|&rate| rate > 0.0 && rate < 0.5);
        is_sound.then_some(Self { elo0, elo1, alpha, beta }).ok_or(SprtError)
    }
}

#[cfg(test)]
mod tests {
    //! The worked values are those that fastchess publishes in its tests of Elo and SPRT.

    use super::*;

    fn assert_near(found: f64, published: f64) {
        assert!((found - published).abs() < 0.011, "{found} is not {published}");
    }

    fn standing(test: &str, pairs: Pairs) -> SprtStatus {
        test.parse::<Sprt>().unwrap().standing(pairs)
    }

    #[test]
    fn elo_agrees_with_published_values() {
        for (pairs, elo, error) in [
            ([34, 54, 63, 64, 75], 55.58, 27.65),
            ([332, 433, 498, 333, 334], -8.64, 10.33),
            ([7895, 8757, 5685, 568, 9999], -21.04, 2.95),
        ] {
            assert_near(Elo::of(pairs).elo.unwrap(), elo);
            assert_near(Elo::of(pairs).elo_error.unwrap(), error);
        }
    }

    #[test]
    fn the_ratio_agrees_with_published_values() {
        let failed = standing("0.5,2.5", [223, 9863, 21279, 10037, 246]);
        assert_near(failed.llr, -3.07);
        assert_near(failed.upper, 2.94);
        assert_eq!(failed.accepted, Some(Hypothesis::H0));
        assert_near(standing("0,2", [871, 26175, 55983, 26678, 821]).llr, -4.98);
    }

    #[test]
    fn few_pairs_prove_nothing() {
        assert_eq!(Elo::of([0; 5]), Elo::default());
        assert_eq!(Elo::of([0, 0, 0, 0, 9]), Elo::default());
        assert_eq!(Elo::of([0, 0, 9, 0, 0]), Elo { elo: Some(0.0), ..Elo::default() });
        for pairs in [[0; 5], [0, 0, 0, 0, 3], [0, 0, 3, 0, 0]] {
            assert_eq!(standing("0,5", pairs).accepted, None);
        }
        assert_eq!(standing("0,5", [0, 0, 0, 0, 300]).accepted, Some(Hypothesis::H1));
    }

    #[test]
    fn unsound_tests_are_refused() {
        for test in ["5,0", "0", "0,5,0.05", "0,5,0,0.1", "0,inf", "nan,1"] {
            assert!(test.parse::<Sprt>().is_err(), "{test}");
        }
    }
}
