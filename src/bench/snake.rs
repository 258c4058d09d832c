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
use crate::games::snake::{Autopilot, Snake};
use crate::model::{Game, GameResult, NameKind, Quoted, Settings};
use crate::search::Signals;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Settings as `newgame snake` takes them, such as size=10 tail=solid pilot=path
    #[arg(value_name = "KEY=VALUE", value_parser = pair)]
    settings: Vec<(String, String)>,
    /// How many games to play
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The first game's seed; the others count up from it
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Another build of boardline, whose scores on the same seeds are compared game by game
    #[arg(long, value_name = "PATH")]
    peer: Option<PathBuf>,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    if key.eq_ignore_ascii_case("seed") {
        return Err("give the first seed as --seed N");
    }
    Ok((key.to_owned(), value.to_owned()))
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<(), BenchError> {
    let settings: Settings = args.settings.iter().cloned().collect();
    let keys: Vec<&str> = Snake::SETTINGS.iter().map(|setting| setting.key).collect();
    settings.check_keys(NameKind::Setting, &keys)?;

    let values = Snake::start(&settings, args.seed)?.settings();
    write!(out, "game snake")?;
    values.iter().try_for_each(|(key, value)| write!(out, " {key}={value}"))?;
    writeln!(out, " seed={}", args.seed)?;
    out.flush()?;

    let mut tally = Tally::default();
    let mut peer_scores = Vec::new();
    for seed in (0..args.games).map(|number| args.seed.wrapping_add(number.into())) {
        tally.play(Snake::start(&settings, seed)?);
        if let Some(peer) = &args.peer {
            peer_scores.push(peer_score(peer, &args.settings, seed)?);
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

fn write_mean(out: &mut dyn Write, name: &str, samples: &[f64]) -> std::io::Result<()> {
    let (mean, error) = mean_and_error(samples);
    let error = error.map_or("none".to_owned(), |error| format!("{error:.2}"));
    writeln!(out, "{name} mean={mean:.2} error={error}")
}

/// The mean and its standard error, which one sample does not have.
fn mean_and_error(samples: &[f64]) -> (f64, Option<f64>) {
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
    (mean, (samples.len() > 1).then(|| (squares / (count - 1.0) / count).sqrt()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(settings: &[&str]) -> Result<String, BenchError> {
        let settings = settings.iter().map(|text| pair(text).unwrap()).collect();
        let mut out = Vec::new();
        run(&Args { settings, games: 3, seed: 7, peer: None }, &mut out)?;
        Ok(String::from_utf8(out).unwrap())
    }

    #[test]
    fn the_error_is_that_of_the_mean() {
        assert_eq!(mean_and_error(&[1.0, 5.0]), (3.0, Some(2.0)));
        assert_eq!(mean_and_error(&[4.0]), (4.0, None));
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
