//! What a session can say of its game without changing it.

use web_time::Instant;

use super::context::Sink;
use super::event::{Board, Event, Legal, Node, NotatedMove, State};
use super::game::{Session, notate, notate_line};
use super::problem::{Feature, Problem};
use crate::games::Hosted;
use crate::model::{Clocks, DisplayOptions, NodeId, Notation, Side};
use crate::records::EditError;

/// The part of the tree that `tree` lists; by default, all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Subtree {
    /// The id of its top.
    pub node: usize,
    /// How many plies below the top it reaches.
    pub depth: Option<usize>,
}

impl<G: Hosted> Session<G> {
    pub fn state(&self) -> State {
        let tree = self.tree();
        let node = self.record.cursor;
        let over = self.over();
        let clocks = self.play.clocks.as_ref();
        let running = clocks.and_then(Clocks::running);
        let colour_of = |seat| G::KIND.colour(self.game.side(seat));
        State {
            view: self.game.view(),
            over,
            node,
            ply: self.ply(),
            next: tree
                .children(node)
                .filter_map(|id| tree.mv(id).copied().map(G::any_move))
                .collect(),
            labels: self.record.labels(node),
            actor: colour_of(self.game.to_act()),
            engine: self.play.engine_seat(&self.record).and_then(colour_of),
            running: running.and_then(|(seat, _)| colour_of(seat)),
            mode: self.mode(),
            revision: self.revision(),
            seats: Side::BOTH.map(|side| self.game.seat(side)),
            redo: self.restorable(),
            clocks: clocks.map(|clocks| clocks.left(Instant::now())),
            aid: self.aid.filter(|_| !G::KIND.has_two_sides()),
        }
    }

    pub fn tell_state(&self, sink: &mut dyn Sink) {
        let state = self.state();
        let over = state.over.clone();
        sink.send(Event::State(state.into()));
        if let Some(over) = over {
            sink.send(Event::Over(over));
        }
    }

    /// The legal moves; none where no move can be played.
    pub fn legal(&self, notation: Notation) -> Legal {
        self.list_legal(self.game.legal_moves(), notation)
    }

    /// The legal moves from, or on, the square that `word` names.
    pub fn legal_at(&self, word: &str, notation: Notation) -> Result<Legal, Problem> {
        let moves = self.game.legal_at(word).ok_or(Problem::Lacks(G::KIND, Feature::Squares))?;
        Ok(Legal { may_pass: false, ..self.list_legal(moves.map_err(Problem::game)?, notation) })
    }

    fn list_legal(&self, moves: Vec<G::Move>, notation: Notation) -> Legal {
        let is_over = if self.is_studied() {
            self.game.outcome().is_some()
        } else {
            self.check_playing().is_err()
        };
        if is_over {
            return Legal::default();
        }
        Legal {
            moves: moves.into_iter().map(|mv| notate(&self.game, mv, notation)).collect(),
            safe: self.game.safe_moves().map(|moves| moves.into_iter().map(G::any_move).collect()),
            may_pass: self.game.may_pass(),
        }
    }

    pub fn board(&self, look: &DisplayOptions) -> Board {
        let rows = self.game.picture(look, &self.record.labels(self.record.cursor));
        Board { rows, view: self.game.view(), outcome: self.outcome() }
    }

    /// The moves that lead to the cursor.
    pub fn history(&self, notation: Notation) -> Vec<NotatedMove> {
        let path = self.tree().path(NodeId::ROOT, self.record.cursor);
        let moves = path.into_iter().filter_map(|id| self.tree().mv(id).copied());
        notate_line(&self.record.start, moves, notation)
    }

    pub fn list_tags(&self, sink: &mut dyn Sink) {
        for (name, value) in self.record.tags().iter() {
            sink.send(Event::Tag { name: name.into(), value: value.into() });
        }
    }

    /// Tells of each node, depth first.
    pub fn list_nodes(
        &mut self,
        part: Subtree,
        notation: Notation,
        sink: &mut dyn Sink,
    ) -> Result<(), Problem> {
        let (record, tree) = (&self.record, &self.record.tree);
        let top = u32::try_from(part.node).ok().and_then(|number| tree.find(number));
        let top = top.ok_or(EditError::NoSuchNode)?;
        let last_ply = tree.ply(top).saturating_add(part.depth.unwrap_or(usize::MAX));
        // A move's text and a leaf's outcome depend on the position, which is reached from the nearer
        // of the start and the cursor. Snake has no notation, and its games are too long to replay.
        let has_texts = notation != Notation::Plain && G::KIND.has_two_sides();
        let is_near_start = G::KIND.has_two_sides() && 2 * tree.ply(top) < tree.ply(record.cursor);
        let mut start = is_near_start.then(|| record.start.clone());
        let (game, mut game_is_at) = match &mut start {
            Some(start) => (start, NodeId::ROOT),
            None => (&mut self.game, record.cursor),
        };
        for id in tree.preorder_to_ply(top, last_ply) {
            let parent = tree.parent(id);
            if let Some(parent) = parent.filter(|_| has_texts) {
                record.walk(game, game_is_at, parent);
                game_is_at = parent;
            }
            let mv = tree.mv(id).map(|&mv| notate(game, mv, notation));
            let annotation = tree.annotation(id).clone();
            let mut on_board = None;
            if G::KIND.has_two_sides() && tree.first_child(id).is_none() {
                record.walk(game, game_is_at, id);
                game_is_at = id;
                on_board = game.outcome();
            }
            sink.send(Event::Node(Box::new(Node {
                game: G::KIND,
                id,
                parent,
                ply: tree.ply(id),
                mv,
                fen: parent.is_none().then(|| record.start.fen()),
                outcome: annotation.ending.map(G::outcome_of).or(on_board),
                stated_result: record
                    .stated_result_at(id)
                    .filter(|_| record.game_at(id).outcome().is_none()),
                annotation,
            })));
        }
        if !is_near_start {
            record.walk(game, game_is_at, record.cursor);
        }
        Ok(())
    }
}
