//! The match between a round's candidate and the best network so far.
//!
//! Seeds 2n and 2n + 1 play opening n. The candidate has the first side in the even one.

use std::collections::HashMap;
use std::fmt;
use std::sync::Mutex;

use super::folder::{self, Folder, Part, Phase};
use super::options::Options;
use super::{Learner, recipe};
use crate::stats::{Elo, Hypothesis, Pairs, Sprt};
use crate::train::error::TrainError;
use crate::train::game_file::GameFile;
use crate::train::selfplay::{self, Stop, lock};

pub fn run<L: Learner>(
    folder: &mut Folder<'_>,
    options: &Options,
    stop: Stop<'_>,
) -> Result<(), TrainError> {
    let best_weights = folder::weights_in::<L>(&folder.best())?;
    let weights = folder::weights_in::<L>(&folder.path(Part::Candidate))?;
    if weights == best_weights {
        folder.log("the candidate is the best network already")?;
        return next_round(folder, false);
    }
    let [candidate, best] = [&weights, &best_weights]
        .map(|weights| L::new(weights, options.match_nodes).expect("their shape was checked"));

    let file = GameFile::resume(&folder.path(Part::Match), &recipe::<L>())?;
    let first = folder.state.first_match_seed();
    let mut score = MatchScore::new(options.sprt, first);
    for &entry in &file.entries {
        if let Some(half_points) = L::first_half_points(&file.read(entry)?) {
            score.add(entry.seed, half_points);
        }
    }
    let score = Mutex::new(score);
    let seeds = first..first + 2 * u64::from(options.pairs);
    let is_over = || lock(&score).verdict.is_some() || stop();
    selfplay::play_missing(file, seeds, options.threads, &is_over, |seed| {
        let players =
            if seed.is_multiple_of(2) { [&candidate, &best] } else { [&best, &candidate] };
        let game = best.play_match_game(seed / 2, players);
        lock(&score).add(seed, L::first_half_points(&game).expect("a game has a result"));
        game
    })?;

    let score = lock(&score);
    let news = format!("match at {} nodes: {score}", options.match_nodes);
    if score.verdict.is_none() && stop() {
        return folder.log(format!("{news}; unfinished"));
    }
    if score.verdict == Some(Hypothesis::H1) {
        folder.log(format!("{news}; accepted"))?;
        folder::write(&folder.best(), &weights)?;
        return next_round(folder, false);
    }
    // Gains too small to prove add up over the rounds, so only a proven loss is thrown away.
    let is_worse = score.is_worse();
    let fate = if is_worse { "dropped" } else { "not accepted, but the next fit goes on from it" };
    folder.log(format!("{news}; {fate}"))?;
    next_round(folder, !is_worse)
}

fn next_round(folder: &mut Folder<'_>, keeps_candidate: bool) -> Result<(), TrainError> {
    folder.state.round += 1;
    folder.state.keeps_candidate = keeps_candidate;
    folder.enter(Phase::Play)
}

/// The candidate's results. Pairs count in the order of their seeds, and only until the test is
/// decided. So the verdict is the same whichever games end first, and after a kill.
struct MatchScore {
    sprt: Sprt,
    /// Of the next pair to count.
    next_seed: u64,
    /// The candidate's half points in the games that are not counted yet.
    waiting: HashMap<u64, usize>,
    pairs: Pairs,
    /// Losses, draws and wins.
    games: [u64; 3],
    verdict: Option<Hypothesis>,
}

impl MatchScore {
    fn new(sprt: Sprt, first_seed: u64) -> Self {
        let waiting = HashMap::new();
        Self { sprt, next_seed: first_seed, waiting, pairs: [0; 5], games: [0; 3], verdict: None }
    }

    fn add(&mut self, seed: u64, first_half_points: u8) {
        let own = if seed.is_multiple_of(2) { first_half_points } else { 2 - first_half_points };
        self.waiting.insert(seed, own.into());
        while self.verdict.is_none()
            && let Some(&first) = self.waiting.get(&self.next_seed)
            && let Some(&second) = self.waiting.get(&(self.next_seed + 1))
        {
            self.next_seed += 2;
            self.pairs[first + second] += 1;
            self.games[first] += 1;
            self.games[second] += 1;
            self.verdict = self.sprt.standing(self.pairs).accepted;
        }
    }

    /// Whether it lost by more than the error. Without an interval, whether it lost at all.
    fn is_worse(&self) -> bool {
        let [losses, _, wins] = self.games;
        wins < losses && Elo::of(self.pairs).elo_high.is_none_or(|high| high < 0.0)
    }
}

impl fmt::Display for MatchScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [losses, draws, wins] = self.games;
        write!(f, "{} games, +{wins} ={draws} -{losses}", wins + draws + losses)?;
        if let Elo { elo: Some(elo), elo_error: Some(error), .. } = Elo::of(self.pairs) {
            write!(f, ", {elo:+.0} ± {error:.0} Elo")?;
        }
        let test = self.sprt.standing(self.pairs);
        write!(f, ", LLR {:.2} ({:.2}, {:.2})", test.llr, test.lower, test.upper)
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg32;

    use super::*;

    #[test]
    fn the_verdict_does_not_depend_on_which_games_end_first() {
        let mut rng = Pcg32::seed_from_u64(1);
        for (chance, verdict) in [(0.7, Hypothesis::H1), (0.3, Hypothesis::H0)] {
            let mut games = Vec::new();
            for seed in 10..1_000_u64 {
                let first_wins = rng.random_bool(chance) == seed.is_multiple_of(2);
                games.push((seed, 2 * u8::from(first_wins)));
            }
            let mut reports = Vec::new();
            for _ in 0..3 {
                let mut score = MatchScore::new("0,20".parse().unwrap(), 10);
                for &(seed, half_points) in &games {
                    score.add(seed, half_points);
                }
                assert_eq!(score.verdict, Some(verdict));
                assert_eq!(score.is_worse(), verdict == Hypothesis::H0);
                assert!(score.next_seed < 500, "{score}");
                reports.push(score.to_string());
                games.shuffle(&mut rng);
            }
            assert!(reports.iter().all(|report| *report == reports[0]), "{reports:?}");
        }
    }
}
