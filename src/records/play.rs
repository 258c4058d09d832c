//! What a native save keeps besides the record.

use web_time::Instant;

use super::game_record::{Record, RecordRef};
use super::new_game::NewGame;
use crate::model::{Clocks, Game, NodeId, Seat, Side};
use crate::search::Limits;

/// How a game is being played: against whom, on what clocks, and with what chance.
#[derive(Clone, Debug)]
pub struct Play {
    pub seed: u64,
    /// The side that the engine has at the start.
    pub opponent: Option<Side>,
    pub level: u8,
    pub clocks: Option<Clocks>,
}

impl Default for Play {
    fn default() -> Self {
        Self::NONE
    }
}

impl Play {
    /// That of a record which says nothing of it. It loads to the same game each time.
    pub const NONE: Self = Self { seed: 0, opponent: None, level: Limits::TOP_LEVEL, clocks: None };

    /// The engine's seat, if it is an opponent.
    pub fn engine_seat<G: Game>(&self, record: &Record<G>) -> Option<Seat> {
        self.opponent.map(|side| record.start.seat(side))
    }

    /// Whether a move from the node goes on with the game that the clocks time.
    pub fn is_timed<G: Game>(&self, record: &Record<G>, id: NodeId) -> bool {
        let Some(clocks) = &self.clocks else { return false };
        let is_last = clocks.node() == id || clocks.running().is_none() && record.end() == id;
        is_last && (id == NodeId::ROOT || !record.is_result_at(id))
    }

    /// Stops the clocks if this is their node.
    pub fn stop_clocks_at(&mut self, id: NodeId) {
        if let Some(clocks) = self.clocks.as_mut().filter(|clocks| clocks.node() == id) {
            clocks.stop(Instant::now());
        }
    }

    /// The game's last node, if it has clocks.
    pub fn timed_node(&self) -> Option<NodeId> {
        self.clocks.as_ref().map(Clocks::node)
    }

    /// Takes the clocks back to a node of their line, or on to one that they have been at.
    pub fn restore_clocks<G: Game>(&mut self, record: &Record<G>, id: NodeId) {
        if let Some(clocks) = &mut self.clocks {
            clocks.restore(id, record.tree.ply(id));
        }
    }

    /// Stops the clocks, and takes them on to a later node.
    pub fn carry_clocks_to<G: Game>(&mut self, record: &Record<G>, id: NodeId) {
        if let Some(clocks) = &mut self.clocks {
            clocks.carry_to(id, record.tree.ply(id), Instant::now());
        }
    }
}

/// A game as it is saved.
#[derive(Clone, Copy)]
pub struct SavedGame<'a> {
    pub record: RecordRef<'a>,
    pub play: &'a Play,
}

impl SavedGame<'_> {
    pub fn settings(self) -> NewGame {
        NewGame::again(self.record.config(), self.play)
    }
}

impl<'a> From<RecordRef<'a>> for SavedGame<'a> {
    fn from(record: RecordRef<'a>) -> Self {
        const NONE: &Play = &Play::NONE;
        Self { record, play: NONE }
    }
}
