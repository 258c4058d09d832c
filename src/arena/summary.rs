//! The score of a match, as it is counted up, written as JSON, and added to others.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::files::{self, ReadError};
use super::plan::Plan;
use super::played::{Effort, Played, Run};
use crate::external::Spec;
use crate::stats::{Elo, Pairs, Sprt, SprtStatus};

#[derive(Debug, thiserror::Error)]
pub enum SumError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("{0} is not a summary from match --json: {1}")]
    Form(PathBuf, serde_json::Error),
    #[error("{0} is empty: did its match finish?")]
    Empty(PathBuf),
    #[error("{0} is of another match: {1}, not {2}")]
    Different(PathBuf, String, String),
    #[error("{0} has opening {1} again: its games would count twice")]
    Overlap(PathBuf, u64),
}

/// Games by the reason for their end.
pub type Reasons = BTreeMap<String, u64>;

/// Results are the first engine's.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    pub game: String,
    pub openings: String,
    /// The first and the end of each range of openings.
    pub ranges: Vec<(u64, u64)>,
    pub engines: [Contestant; 2],
    pub draws_by: Reasons,
    pub pairs: Pairs,
    pub sprt: Option<Sprt>,
    pub interrupted: bool,
    /// The half points from the first game of each pair that awaits its second.
    #[serde(skip)]
    halves: BTreeMap<u64, usize>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Contestant {
    pub name: String,
    pub conditions: String,
    pub losses_by: Reasons,
    #[serde(flatten)]
    pub effort: Effort,
    /// In Snake, the sums over all its games.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub totals: Option<Run>,
}

impl Contestant {
    fn of(spec: &Spec) -> Self {
        Self { name: spec.name.clone(), conditions: spec.conditions(), ..Self::default() }
    }
}

impl Summary {
    /// The summary of a match that has yet to begin.
    pub fn new(game: String, openings: String, plan: &Plan) -> Self {
        let ranges = vec![(plan.range.start, plan.range.end)];
        let engines = plan.specs.each_ref().map(Contestant::of);
        Self { game, openings, ranges, engines, sprt: plan.args.sprt, ..Self::default() }
    }

    pub fn count(&mut self, game: &Played) {
        let (reasons, half_points) = match game.loser() {
            Some(0) => (&mut self.engines[0].losses_by, 0),
            Some(_) => (&mut self.engines[1].losses_by, 2),
            None => (&mut self.draws_by, 1),
        };
        *reasons.entry(game.decision.termination.name().into()).or_default() += 1;
        if let Some(runs) = game.runs {
            // The seed is the pair, and its one result stands for both its runs.
            self.pairs[2 * half_points] += 1;
            for (engine, run) in self.engines.iter_mut().zip(runs) {
                *engine.totals.get_or_insert_default() += run;
            }
        } else if let Some(earlier) = self.halves.remove(&game.pair) {
            self.pairs[earlier + half_points] += 1;
        } else {
            self.halves.insert(game.pair, half_points);
        }
        for (engine, effort) in self.engines.iter_mut().zip(game.efforts) {
            engine.effort += effort;
        }
    }

    /// Wins, draws and losses.
    pub fn results(&self) -> [u64; 3] {
        [&self.engines[1].losses_by, &self.draws_by, &self.engines[0].losses_by]
            .map(|reasons| saturating_sum(reasons.values()))
    }

    pub fn games(&self) -> u64 {
        saturating_sum(&self.results())
    }

    /// The share of the points.
    pub fn score(&self) -> Option<f64> {
        let [wins, draws, _] = self.results().map(|count| count as f64);
        if self.games() > 0 { Some((wins + draws / 2.0) / self.games() as f64) } else { None }
    }

    pub fn is_of_snake(&self) -> bool {
        self.engines[0].totals.is_some()
    }

    /// An engine's mean score and mean steps, in Snake.
    pub fn means(&self, engine: &Contestant) -> Option<[f64; 2]> {
        let Run { score, steps } = engine.totals?;
        Some([score, steps].map(|total| total as f64 / self.games() as f64))
    }

    pub fn standing(&self) -> Option<SprtStatus> {
        self.sprt.map(|sprt| sprt.standing(self.pairs))
    }

    /// The counts, and the figures that follow from them.
    pub fn to_json(&self) -> Json {
        let [wins, draws, losses] = self.results();
        let mut all = json!({
            "games": self.games(), "wins": wins, "draws": draws, "losses": losses,
            "score": self.score(),
        });
        extend(&mut all, json!(Elo::of(self.pairs)));
        extend(&mut all, json!(self));
        extend(&mut all["sprt"], json!(self.standing()));
        for (index, engine) in self.engines.iter().enumerate() {
            all["engines"][index]["nps"] = json!(engine.effort.nodes_a_second());
            if let Some([score, steps]) = self.means(engine) {
                extend(
                    &mut all["engines"][index],
                    json!({ "mean_score": score, "mean_steps": steps }),
                );
            }
        }
        all
    }

    /// Adds up the summaries in some files. Each may hold several.
    pub fn sum(paths: &[PathBuf]) -> Result<Self, SumError> {
        let mut total: Option<Self> = None;
        for path in paths {
            for part in read_all(path)? {
                match &mut total {
                    Some(total) => total.add(part, path)?,
                    None => total = Some(part),
                }
            }
        }
        Ok(total.unwrap_or_default())
    }

    fn add(&mut self, part: Self, path: &Path) -> Result<(), SumError> {
        if part.title() != self.title() {
            return Err(SumError::Different(path.into(), part.title(), self.title()));
        }
        for (first, end) in part.ranges {
            if let Some(known) = self.ranges.iter().find(|known| first < known.1 && known.0 < end) {
                return Err(SumError::Overlap(path.into(), first.max(known.0)));
            }
            self.ranges.push((first, end));
        }
        self.ranges.sort_unstable();
        for (engine, other) in self.engines.iter_mut().zip(part.engines) {
            add_reasons(&mut engine.losses_by, other.losses_by);
            engine.effort += other.effort;
            if let Some(totals) = other.totals {
                *engine.totals.get_or_insert_default() += totals;
            }
        }
        add_reasons(&mut self.draws_by, part.draws_by);
        for (count, more) in self.pairs.iter_mut().zip(part.pairs) {
            *count = count.saturating_add(more);
        }
        self.interrupted |= part.interrupted;
        Ok(())
    }

    /// All that the parts of one match have in common.
    pub fn title(&self) -> String {
        let [first, second] = self
            .engines
            .each_ref()
            .map(|engine| format!("{} ({})", engine.name, engine.conditions));
        let label = if self.is_of_snake() { "" } else { "openings " };
        format!("{first} against {second} at {}, {label}{}", self.game, self.openings)
    }
}

fn extend(object: &mut Json, more: Json) {
    if let (Json::Object(object), Json::Object(more)) = (object, more) {
        object.extend(more);
    }
}

/// A summary that was read may hold any numbers.
fn saturating_sum<'a>(counts: impl IntoIterator<Item = &'a u64>) -> u64 {
    counts.into_iter().fold(0, |sum, &count| sum.saturating_add(count))
}

fn add_reasons(total: &mut Reasons, more: Reasons) {
    for (reason, count) in more {
        let sum = total.entry(reason).or_default();
        *sum = sum.saturating_add(count);
    }
}

fn read_all(path: &Path) -> Result<Vec<Summary>, SumError> {
    let text = files::read_text(path)?;
    let parts: Result<Vec<_>, _> = serde_json::Deserializer::from_str(&text).into_iter().collect();
    let parts = parts.map_err(|error| SumError::Form(path.into(), error))?;
    if parts.is_empty() { Err(SumError::Empty(path.into())) } else { Ok(parts) }
}
