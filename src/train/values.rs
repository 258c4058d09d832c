//! Values for a search's tunable numbers, and their file: a line of `name = value` for each.

use std::fmt;
use std::path::PathBuf;

use super::error::TrainError;
use crate::search::Tunable;

/// They are real, so that the tuner's small steps add up; the search gets them rounded.
#[derive(Clone)]
pub struct Values {
    pub tunables: &'static [Tunable],
    pub numbers: Vec<f64>,
}

impl Values {
    pub fn built_in(tunables: &'static [Tunable]) -> Self {
        Self { tunables, numbers: tunables.iter().map(|tunable| tunable.built_in.into()).collect() }
    }

    /// The mean of the files' values, or with no file these.
    pub fn or_read(self, paths: &[PathBuf]) -> Result<Self, TrainError> {
        let read = |path: &PathBuf| {
            let text = std::fs::read_to_string(path).map_err(TrainError::file(path))?;
            self.with(&text).map_err(|line| TrainError::BadValue { path: path.into(), line })
        };
        let files: Vec<Self> = paths.iter().map(read).collect::<Result<_, _>>()?;
        Ok(Self::mean(&files).unwrap_or(self))
    }

    /// These, but for the numbers that `text` names. The error is the number of a bad line.
    pub fn with(&self, text: &str) -> Result<Self, usize> {
        let mut values = self.clone();
        for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            values.assign(line).ok_or(index + 1)?;
        }
        Ok(values)
    }

    fn assign(&mut self, line: &str) -> Option<()> {
        let (name, number) = line.split_once('=')?;
        let index = self.tunables.iter().position(|tunable| tunable.name == name.trim())?;
        let number: i32 = number.trim().parse().ok()?;
        if !self.tunables[index].range.contains(&number) {
            return None;
        }
        self.numbers[index] = number.into();
        Some(())
    }

    pub fn mean(all: &[Self]) -> Option<Self> {
        let tunables = all.first()?.tunables;
        let sum = |index: usize| all.iter().map(|values| values.numbers[index]).sum::<f64>();
        let numbers = (0..tunables.len()).map(|index| sum(index) / all.len() as f64).collect();
        Some(Self { tunables, numbers })
    }

    pub fn rounded(&self) -> impl Iterator<Item = i32> {
        self.numbers.iter().map(|number| number.round() as i32)
    }

    /// Makes this thread's searches use them.
    pub fn apply(&self) {
        for (tunable, number) in self.tunables.iter().zip(self.rounded()) {
            tunable.current.set(number);
        }
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (tunable, number) in self.tunables.iter().zip(self.rounded()) {
            writeln!(f, "{} = {number}", tunable.name)?;
        }
        Ok(())
    }
}
