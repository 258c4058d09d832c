//! A finished game, as a worker hands it in.

use std::ops::AddAssign;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::decision::Decision;
use crate::external::EngineInfo;
use crate::model::Side;
use crate::records::Tags;

/// Engines are numbered 0 and 1, as the command line gave them.
pub struct Played {
    /// The opening's number.
    pub pair: u64,
    /// Counts from 1 over all openings, so that ranges do not share numbers.
    pub number: u128,
    /// The engine that had each side.
    pub engines: [usize; 2],
    pub decision: Decision,
    /// By engine.
    pub efforts: [Effort; 2],
    /// In Snake, by engine.
    pub runs: Option<[Run; 2]>,
    /// Empty unless the match is recorded.
    pub record: String,
}

/// What an engine made of a game of Snake, or of many.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Run {
    pub score: u64,
    pub steps: u64,
}

impl AddAssign for Run {
    fn add_assign(&mut self, other: Self) {
        self.score = self.score.saturating_add(other.score);
        self.steps = self.steps.saturating_add(other.steps);
    }
}

/// The tags that every recorded game starts with.
pub fn match_tags(number: u128) -> Tags {
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let mut tags = Tags::default();
    tags.add("Event", "boardline match");
    tags.add("Date", &now.split('T').next().unwrap_or_default().replace('-', "."));
    tags.add("Round", &number.to_string());
    tags
}

impl Played {
    pub fn engine(&self, side: Side) -> usize {
        self.engines[side.index()]
    }

    /// The engine that lost, if one did.
    pub fn loser(&self) -> Option<usize> {
        self.decision.winner.map(|winner| self.engine(!winner))
    }
}

/// What an engine spent on its moves.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Effort {
    pub moves: u64,
    pub seconds: f64,
    /// The nodes that the engine reported, and the time that those took.
    nodes: u64,
    node_seconds: f64,
}

impl Effort {
    pub fn of(spent: Duration, info: &EngineInfo) -> Self {
        let (nodes, node_seconds) = info.work(spent).unwrap_or_default();
        Self { moves: 1, seconds: spent.as_secs_f64(), nodes, node_seconds }
    }

    pub fn nodes_a_second(&self) -> Option<u64> {
        if self.node_seconds > 0.0 {
            Some((self.nodes as f64 / self.node_seconds) as u64)
        } else {
            None
        }
    }
}

impl AddAssign for Effort {
    fn add_assign(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        self.seconds += other.seconds;
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.node_seconds += other.node_seconds;
    }
}
