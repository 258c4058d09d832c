//! Fitting the curve that turns a search's score into expected points.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::dataset::Dataset;
use super::error::TrainError;
use super::selfplay::SelfPlay;
use crate::search::Score;

const SCALES: RangeInclusive<Score> = 20..=2_000;
/// Greater scores say only that the game is over.
const LARGEST_SCORE: Score = 1_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files of self-play games
    #[arg(required = true)]
    games: Vec<PathBuf>,
}

/// The positions that got one score.
#[derive(Default)]
struct Tally {
    positions: f64,
    points: f64,
}

pub fn run<P: SelfPlay>(args: &Args, out: &mut dyn Write) -> Result<(), TrainError> {
    let dataset = Dataset::open(&args.games, P::GAME)?;
    let mut by_score = BTreeMap::<Score, Tally>::new();
    for &id in dataset.fitted.iter().chain(&dataset.held_out) {
        let results = P::scored_results(&dataset.read(id)?).ok_or_else(|| dataset.damaged(id))?;
        for (score, points) in results.into_iter().filter(|it| it.0.abs() <= LARGEST_SCORE) {
            let tally = by_score.entry(score).or_default();
            tally.positions += 1.0;
            tally.points += f64::from(points);
        }
    }
    let scale = likeliest_scale(&by_score).ok_or(TrainError::NoPositions)?;
    let positions: f64 = by_score.values().map(|tally| tally.positions).sum();
    Ok(writeln!(out, "{positions} positions: the odds are e to 1 at a score of {scale}")?)
}

fn likeliest_scale(by_score: &BTreeMap<Score, Tally>) -> Option<Score> {
    let cross_entropy = |scale: Score| -> f64 {
        let of_tally = |(&score, tally): (&Score, &Tally)| {
            let logit = f64::from(score) / f64::from(scale);
            tally.positions * logit.exp().ln_1p() - tally.points * logit
        };
        by_score.iter().map(of_tally).sum()
    };
    let scales = SCALES.filter(|_| !by_score.is_empty()).map(|scale| (cross_entropy(scale), scale));
    scales.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, scale)| scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_of_three_to_one_give_the_scale() {
        let tally = |points| Tally { positions: 4.0, points };
        let by_score = BTreeMap::from([(330, tally(3.0)), (-330, tally(1.0)), (0, tally(4.0))]);
        assert_eq!(likeliest_scale(&by_score), Some(300));
        assert_eq!(likeliest_scale(&BTreeMap::new()), None);
    }
}
