//! A series of games with the same settings, and the means over it.

use std::io::{self, Write};

use super::error::BenchError;
use crate::model::{ConfigText, Game, NameKind, Pairs};

#[derive(Debug, clap::Args)]
pub struct Series {
    /// The game's settings, as `newgame` takes them, such as size=10
    #[arg(value_name = "KEY=VALUE", value_parser = pair)]
    pub settings: Vec<(String, String)>,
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

impl Series {
    /// Checks the settings, and writes them out in full.
    pub fn announce<G: Game>(&self, out: &mut dyn Write) -> Result<G::Config, BenchError> {
        let settings: Pairs = self.settings.iter().cloned().collect();
        let keys: Vec<&str> = G::Config::KEYS.iter().map(|setting| setting.key).collect();
        settings.check_keys(NameKind::Setting, &keys)?;

        let config = G::Config::read(&settings, None)?;
        write!(out, "game {}", G::KIND.name())?;
        for (key, value) in config.list() {
            write!(out, " {key}={value}")?;
        }
        writeln!(out, " seed={}", self.seed)?;
        out.flush()?;
        Ok(config)
    }

    pub fn seeds(&self) -> impl Iterator<Item = u64> {
        (0..self.games).map(|number| self.seed.wrapping_add(number.into()))
    }

    #[cfg(test)]
    pub fn of(settings: &[&str], games: u32) -> Self {
        Self { settings: settings.iter().map(|text| pair(text).unwrap()).collect(), games, seed: 7 }
    }
}

pub fn write_mean(out: &mut dyn Write, name: &str, samples: &[f64]) -> io::Result<()> {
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

    #[test]
    fn the_error_is_that_of_the_mean() {
        assert_eq!(mean_and_error(&[1.0, 5.0]), (3.0, Some(2.0)));
        assert_eq!(mean_and_error(&[4.0]), (4.0, None));
    }
}
