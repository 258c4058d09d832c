//! One game under way: a record, the position at its cursor, and an analyst.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};

use super::event::{Aid, NotatedMove, Over};
use super::examiner::Findings;
use super::mode::Mode;
use super::problem::{Feature, Problem};
use crate::games::Hosted;
use crate::library::Origin;
use crate::model::{Ending, GameTree, NodeId, Notation, Outcome, Reason};
use crate::records::{EditError, Editor, Play, Record, Recorded, SavedGame};
use crate::search::zobrist;

/// The last revision that any session of this process has given out.
static LAST_REVISION: AtomicU64 = AtomicU64::new(0);

/// What `undo` takes back.
#[derive(Clone, Copy)]
pub(super) enum Ply<M> {
    Move(M),
    Ending(Ending),
}

/// The plies that `redo` restores.
#[derive(Clone)]
pub(super) struct TakenBack<M> {
    /// The next one last.
    pub plies: Vec<Ply<M>>,
    /// The node that they go on from.
    pub from: NodeId,
    /// The place in `plies` of the move that left the game for analysis.
    pub tried: Option<usize>,
    /// The sibling before a variation that was taken out of the tree.
    pub elder: Option<NodeId>,
}

impl<M> TakenBack<M> {
    pub fn none() -> Self {
        Self { plies: Vec::new(), from: NodeId::ROOT, tried: None, elder: None }
    }

    pub fn push(&mut self, ply: Ply<M>, is_tried: bool) {
        let place = self.plies.len();
        self.tried = if is_tried { Some(place) } else { self.tried.filter(|&tried| tried < place) };
        self.plies.push(ply);
    }
}

/// A method that fails has changed nothing and sent nothing.
pub struct Session<G: Hosted> {
    pub(super) record: Record<G>,
    pub(super) play: Play,
    /// The position at the record's cursor.
    pub(super) game: G,
    pub(super) analyst: G::Analyst,
    pub(super) findings: Findings<G::Move>,
    /// For the engine's own chance.
    pub(super) seed: u64,
    /// How many threads the last search had, of those that asked for several.
    pub(super) granted_threads: Option<usize>,
    pub(super) taken_back: TakenBack<G::Move>,
    /// The mode that was last chosen. The cursor may since have left the game's end.
    pub(super) chosen_mode: Option<Mode>,
    /// Whether it has been in play, which two people need no opponent and no clocks for.
    pub(super) has_players: bool,
    /// Whether the clocks stand until the game goes on, as after `load` or `clocks stop`.
    pub(super) are_clocks_held: bool,
    /// Whether the game may still go into the high scores.
    pub(super) aid: Option<Aid>,
    /// The record's count of edits when its revision was last asked for, and that revision.
    revision: Cell<Option<(u64, u64)>>,
    /// Whether its score has been claimed.
    pub(super) is_scored: bool,
    /// The file that the record came from, or was last saved to.
    pub origin: Option<Origin>,
}

impl<G: Hosted> Session<G> {
    pub fn new(record: Record<G>, play: Play) -> Self {
        Self {
            game: record.game_at(record.cursor),
            seed: engine_seed(&record, &play),
            record,
            play,
            analyst: G::Analyst::default(),
            findings: Findings::default(),
            granted_threads: None,
            taken_back: TakenBack::none(),
            chosen_mode: None,
            has_players: false,
            are_clocks_held: false,
            aid: None,
            revision: Cell::new(None),
            is_scored: false,
            origin: None,
        }
    }

    pub fn record(&self) -> &Record<G> {
        &self.record
    }

    pub fn saved(&self) -> SavedGame<'_>
    where
        G: Recorded,
    {
        SavedGame { record: G::borrowed(&self.record), play: &self.play }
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

    /// A number that stands for the tree and the tags as they are, and for nothing else.
    pub fn revision(&self) -> u64 {
        let edits = self.record.edits();
        match self.revision.get() {
            Some((seen, revision)) if seen == edits => revision,
            _ => {
                let revision = LAST_REVISION.fetch_add(1, Ordering::Relaxed) + 1;
                self.revision.set(Some((edits, revision)));
                revision
            }
        }
    }

    /// Forgets all that was known of a record that has just been replaced.
    pub(super) fn begin_anew(&mut self) {
        self.seed = engine_seed(&self.record, &self.play);
        self.taken_back = TakenBack::none();
        self.revision.set(None);
        self.origin = None;
        self.has_players = false;
    }

    pub fn editor(&mut self) -> Editor<'_, G> {
        Editor { record: &mut self.record, play: &mut self.play, game: &mut self.game }
    }

    pub(super) fn tree(&self) -> &GameTree<G::Move> {
        &self.record.tree
    }

    /// Refuses where no move can be played, not even as analysis.
    pub(super) fn check_playing(&self) -> Result<(), Problem> {
        match self.record.bar_to_moves(self.record.cursor, &self.game) {
            Some(outcome) => Err(EditError::Over(G::KIND, outcome).into()),
            None => Ok(()),
        }
    }

    /// Refuses a game that no engine can think about.
    pub fn check_thinking(&self) -> Result<(), Problem> {
        if self.game.is_judged() { Ok(()) } else { Err(Problem::Lacks(G::KIND, Feature::Engine)) }
    }

    pub(super) fn is_engine_to_act(&self, game: &G) -> bool {
        self.play.engine_seat(&self.record) == Some(game.to_act())
    }
}

/// The game's seed, mixed with its position if that was set up: a GUI may send each move of a
/// game as a new position, and a level must not err alike at all of them.
fn engine_seed<G: Hosted>(record: &Record<G>, play: &Play) -> u64 {
    let fen = if record.is_set_up { record.start.fen() } else { String::new() };
    fen.bytes().fold(play.seed, |seed, byte| zobrist::key(seed ^ u64::from(byte)))
}

/// A move with its text in `game`, where it has not been played yet.
pub(super) fn notate<G: Hosted>(game: &G, mv: G::Move, notation: Notation) -> NotatedMove {
    NotatedMove { mv: G::any_move(mv), text: game.write_move(mv, notation) }
}

/// The moves of a line that starts in `game`, with their texts.
pub fn notate_line<G: Hosted>(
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
