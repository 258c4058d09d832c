//! `boardline bench snake`: how well a pilot plays.

use std::io::Write;
use std::time::{Duration, Instant};

use super::error::BenchError;
use crate::games::snake::{Autopilot, Snake};
use crate::model::{Game, GameResult, NameKind, Settings};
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
    for number in 0..args.games {
        tally.play(Snake::start(&settings, args.seed.wrapping_add(number.into()))?);
    }
    Ok(tally.write(out)?)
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
        for (name, samples) in [("steps", &self.steps), ("score", &self.scores)] {
            let (mean, error) = mean_and_error(samples);
            let error = error.map_or("none".to_owned(), |error| format!("{error:.2}"));
            writeln!(out, "{name} mean={mean:.2} error={error}")?;
        }
        let a_game = self.time.as_secs_f64() * 1e3 / self.endings.len() as f64;
        let slowest = self.slowest_step.as_secs_f64() * 1e3;
        writeln!(out, "time game-ms={a_game:.2} slowest-step-ms={slowest:.2}")
    }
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
        run(&Args { settings, games: 3, seed: 7 }, &mut out)?;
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
