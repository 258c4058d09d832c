//! The positions of self-play games, with what the network should say of each.

use std::path::PathBuf;

use super::record::{Record, Turn};
use crate::games::gomoku::Gomoku;
use crate::games::gomoku::eval::{Network, SCORE_SCALE};
use crate::games::gomoku::rules::point::Point;
use crate::games::gomoku::rules::point_set::PointSet;
use crate::games::gomoku::rules::variant::Rules;
use crate::games::gomoku::search::five::Position;
use crate::model::{Game, Side};
use crate::search::score::{self, DECISIVE};
use crate::train::error::TrainError;
use crate::train::selfplay;

/// How much of a position's target comes from the next position's, and not from its own search.
const TD_LAMBDA: f32 = 0.7;
/// One game in this many is kept out of the fit, to measure it on. It is prime, so that the games
/// kept out are of every variant.
const HELD_OUT: u64 = 31;

pub struct Sample {
    game: usize,
    ply: usize,
    /// The chance of winning, for the side to move.
    pub value: f32,
    pub candidates: PointSet,
    /// The best of the candidates, or `Point::NONE` if they all lose.
    pub best: Point,
}

#[derive(Default)]
pub struct Samples {
    games: Vec<Record>,
    pub fitted: Vec<Sample>,
    pub held_out: Vec<Sample>,
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

impl Samples {
    pub fn read(paths: &[PathBuf]) -> Result<Self, TrainError> {
        let mut samples = Self::default();
        selfplay::read_games(paths, Gomoku::KIND.name(), |seed, bytes| {
            let added = Record::from_bytes(bytes).and_then(|record| samples.add(seed, record));
            added.ok_or_else(|| "not a game of Gomoku".to_owned())
        })?;
        Ok(samples)
    }

    fn add(&mut self, seed: u64, record: Record) -> Option<()> {
        let samples =
            if seed.is_multiple_of(HELD_OUT) { &mut self.held_out } else { &mut self.fitted };
        let mut position = Position::new(&Gomoku::new(record.rules), Network::built_in());
        for (ply, (turn, value)) in record.turns.iter().zip(targets(&record.turns)).enumerate() {
            if turn.best != Point::NONE
                && let Some(candidates) = position.quiet_candidates()
            {
                let has_policy_target = turn.score > -DECISIVE && candidates.contains(turn.best);
                let best = if has_policy_target { turn.best } else { Point::NONE };
                samples.push(Sample { game: self.games.len(), ply, value, candidates, best });
            }
            if !position.lines().board().is_empty(turn.played) {
                return None;
            }
            position.play(turn.played);
        }
        self.games.push(record);
        Some(())
    }

    pub fn rules(&self, sample: &Sample) -> Rules {
        self.games[sample.game].rules
    }

    /// The moves that led to a sample, the latest first.
    pub fn moves(&self, sample: &Sample) -> impl Iterator<Item = (Point, Side)> {
        let turns = self.games[sample.game].turns[..sample.ply].iter().enumerate();
        turns.rev().map(|(ply, turn)| (turn.played, Side::BOTH[ply % 2]))
    }
}

impl Sample {
    pub fn turn(&self) -> Side {
        Side::BOTH[self.ply % 2]
    }
}

/// Each position's score blended with those after it, as far as the best moves were played.
fn targets(turns: &[Turn]) -> Vec<f32> {
    let mut targets = vec![0.0; turns.len()];
    let mut next: Option<f32> = None;
    for (target, turn) in targets.iter_mut().zip(turns).rev() {
        let own = sigmoid(turn.score as f32 / SCORE_SCALE);
        let later = next.filter(|_| turn.played == turn.best && !score::is_decisive(turn.score));
        *target = later.map_or(own, |later| own + TD_LAMBDA * (1.0 - later - own));
        next = Some(*target);
    }
    targets
}
