//! `boardline bench snake`: how well a pilot plays.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use nom::Parser;
use nom::bytes::complete::tag;
use nom::number::complete::double;
use nom::sequence::preceded;

use super::error::BenchError;
use super::series::{Series, write_mean};
use crate::games::snake::{Autopilot, Snake};
use crate::model::{ConfigText, Game, GameResult, Quoted};
use crate::search::Signals;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    series: Series,
    /// Another build of boardline, whose scores on the same seeds are compared game by game
    #[arg(long, value_name = "PATH")]
    peer: Option<PathBuf>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), BenchError> {
    let config = args.series.announce::<Snake>(out)?;
    let mut tally = Tally::default();
    let mut peer_scores = Vec::new();
    for seed in args.series.seeds() {
        tally.play(Snake::from_config(config.seeded(seed))?);
        if let Some(peer) = &args.peer {
            peer_scores.push(peer_score(peer, &args.series.settings, seed)?);
        }
    }
    tally.write(out)?;
    if args.peer.is_some() {
        let gains: Vec<f64> =
            tally.scores.iter().zip(&peer_scores).map(|(ours, theirs)| ours - theirs).collect();
        write_mean(out, "peer-score", &peer_scores)?;
        write_mean(out, "gain", &gains)?;
    }
    Ok(())
}

/// Has the peer play one game in its own `bench snake`.
fn peer_score(peer: &Path, settings: &[(String, String)], seed: u64) -> Result<f64, BenchError> {
    let output = Command::new(peer)
        .args(["bench", "snake", "--games", "1", "--seed", &seed.to_string()])
        .args(settings.iter().map(|(key, value)| format!("{key}={value}")))
        .output()
        .map_err(|error| BenchError::PeerStart(Quoted::path(peer), error))?;
    let score = |line| preceded(tag::<_, _, ()>("score mean="), double).parse(line).ok();
    let report = String::from_utf8_lossy(&output.stdout);
    let found = report.lines().find_map(score).map(|(_, score)| score);
    found.ok_or_else(|| BenchError::PeerReport(Quoted::path(peer)))
}

#[derive(Default)]
struct Tally {
    /// Each game's result; `None` if it stalled.
    endings: Vec<Option<GameResult>>,
    steps: Vec<f64>,
    scores: Vec<f64>,
    time: Duration,
    slowest_step: Duration,
}

impl Tally {
    fn play(&mut self, mut game: Snake) {
        let started = Instant::now();
        let mut steps = 0.0;
        let mut last = started;
        Autopilot::default().play_out(&mut game, &Signals::default(), || {
            let before = std::mem::replace(&mut last, Instant::now());
            self.slowest_step = self.slowest_step.max(last - before);
            steps += 1.0;
        });
        self.time += started.elapsed();
        self.endings.push(game.outcome().map(|outcome| outcome.result));
        self.steps.push(steps);
        self.scores.push(game.score().into());
    }

    fn write(&self, out: &mut dyn Write) -> std::io::Result<()> {
        write!(out, "games played={}", self.endings.len())?;
        for result in
            [Some(GameResult::Won), Some(GameResult::Lost), Some(GameResult::Stopped), None]
        {
            let name = result.map_or("stalled", |result| result.name(Snake::KIND));
            let count = self.endings.iter().filter(|&&ending| ending == result).count();
            write!(out, " {name}={count}")?;
        }
        writeln!(out)?;
        write_mean(out, "steps", &self.steps)?;
        write_mean(out, "score", &self.scores)?;
        let a_game = self.time.as_secs_f64() * 1e3 / self.endings.len() as f64;
        let slowest = self.slowest_step.as_secs_f64() * 1e3;
        writeln!(out, "time game-ms={a_game:.2} slowest-step-ms={slowest:.2}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(settings: &[&str]) -> Result<String, BenchError> {
        let mut out = Vec::new();
        run(&Args { series: Series::of(settings, 3), peer: None }, &mut out)?;
        Ok(String::from_utf8(out).unwrap())
    }

    #[test]
    fn the_report_counts_each_ending() {
        let won = report(&["size=4"]).unwrap();
        assert!(won.contains("played=3 won=3 lost=0") && won.contains("score mean=15.00"), "{won}");
        let stopped = report(&["limit=5"]).unwrap();
        assert!(stopped.contains("stopped=3 stalled=0\nsteps mean=5.00 error=0.00"), "{stopped}");
        assert!(report(&["sise=4"]).unwrap_err().to_string().contains("did you mean \"size\""));
    }
}
