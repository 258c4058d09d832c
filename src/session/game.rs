//! One game under way: a record, the position at its cursor, and an analyst.

use std::time::Instant;

use super::event::{Aid, NotatedMove, Over};
use super::problem::Problem;
use crate::games::Hosted;
use crate::library::Origin;
use crate::model::{Ending, GameTree, NodeId, Notation, Outcome, Reason, Seat};
use crate::record::Record;
use crate::search::zobrist;

/// What `undo` takes back.
#[derive(Clone, Copy)]
pub(super) enum Ply<M> {
    Move(M),
    Ending(Ending),
}

/// The plies that `redo` restores.
pub(super) struct TakenBack<M> {
    /// The next one last.
    pub plies: Vec<Ply<M>>,
    /// The node that they go on from.
    pub from: NodeId,
}

/// A method that fails has changed nothing and sent nothing.
pub struct Session<G: Hosted> {
    pub(super) record: Record<G>,
    /// The position at the record's cursor.
    pub(super) game: G,
    pub(super) analyst: G::Analyst,
    /// For the engine's own chance.
    pub(super) seed: u64,
    /// How many threads the last search had, of those that asked for several.
    pub(super) granted_threads: Option<usize>,
    pub(super) taken_back: TakenBack<G::Move>,
    /// Whether the game may still go into the high scores.
    pub(super) aid: Option<Aid>,
    /// Whether its score has been claimed.
    pub(super) is_scored: bool,
    /// The file that the record came from, or was last saved to.
    pub origin: Option<Origin>,
}

impl<G: Hosted> Session<G> {
    pub fn new(record: Record<G>) -> Self {
        Self {
            game: record.game_at(record.cursor),
            seed: engine_seed(&record),
            record,
            analyst: G::Analyst::default(),
            granted_threads: None,
            taken_back: TakenBack { plies: Vec::new(), from: NodeId::ROOT },
            aid: None,
            is_scored: false,
            origin: None,
        }
    }

    pub fn record(&self) -> &Record<G> {
        &self.record
    }

    pub fn game(&self) -> &G {
        &self.game
    }

    /// How many moves lead to the cursor.
    pub fn ply(&self) -> usize {
        self.tree().ply(self.record.cursor)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.record.outcome_at(self.record.cursor, &self.game)
    }

    pub fn over(&self) -> Option<Over> {
        let outcome = self.outcome()?;
        let is_line = outcome.reason == Reason::Line;
        let line = if is_line { self.game.winning_line() } else { Vec::new() };
        Some(Over { game: G::KIND, outcome, score: self.game.score(), line, dropped: 0 })
    }

    /// Rules a loss on time if a running clock has reached zero. Every command starts with this.
    pub fn check_flag(&mut self) {
        let Some(clocks) = self.record.clocks.filter(|clocks| clocks.is_running()) else { return };
        if let Some(seat) = clocks.fallen_flag(Instant::now()) {
            self.end(Ending::Forfeit(self.game.side(seat)));
        }
    }

    pub(super) fn tree(&self) -> &GameTree<G::Move> {
        &self.record.tree
    }

    pub(super) fn check_playing(&self) -> Result<(), Problem> {
        self.outcome().map_or(Ok(()), |outcome| Err(Problem::Over(G::KIND, outcome)))
    }

    /// The engine's seat, if it is an opponent.
    pub(super) fn engine_seat(&self) -> Option<Seat> {
        self.record.opponent.map(|side| self.record.start.seat(side))
    }

    pub(super) fn is_engine_to_act(&self, game: &G) -> bool {
        self.engine_seat() == Some(game.to_act())
    }

    /// Moves the cursor to the child with this legal move, which is added if it is new.
    pub(super) fn descend(&mut self, mv: G::Move) {
        self.record.cursor = self.record.tree.add(self.record.cursor, mv);
        self.game.play(mv);
    }

    pub(super) fn set_ending(&mut self, ending: Option<Ending>) {
        self.record.tree.annotate(self.record.cursor, |annotation| annotation.ending = ending);
    }

    /// Ends the game at the cursor.
    pub(super) fn end(&mut self, ending: Ending) {
        self.set_ending(Some(ending));
        self.taken_back.plies.clear();
        self.stop_clocks();
    }

    pub(super) fn stop_clocks(&mut self) {
        if let Some(clocks) = &mut self.record.clocks {
            clocks.stop(Instant::now());
        }
    }
}

/// The record's seed, mixed with its position if that was set up: a GUI may send each move of a
/// game as a new position, and a level must not err alike at all of them.
fn engine_seed<G: Hosted>(record: &Record<G>) -> u64 {
    let fen = if record.is_set_up { record.start.fen() } else { String::new() };
    fen.bytes().fold(record.seed, |seed, byte| zobrist::key(seed ^ u64::from(byte)))
}

/// A move with its text in `game`, where it has not been played yet.
pub(super) fn notate<G: Hosted>(game: &G, mv: G::Move, notation: Notation) -> NotatedMove {
    NotatedMove { mv: G::any_move(mv), text: game.write_move(mv, notation) }
}

/// The moves of a line that starts in `game`, with their texts.
pub(super) fn notate_line<G: Hosted>(
    game: &G,
    line: impl IntoIterator<Item = G::Move>,
    notation: Notation,
) -> Vec<NotatedMove> {
    if notation == Notation::Plain {
        return line.into_iter().map(|mv| notate(game, mv, notation)).collect();
    }
    let mut game = game.clone();
    let step = |mv| {
        let notated = notate(&game, mv, notation);
        game.play(mv);
        notated
    };
    line.into_iter().map(step).collect()
}
