//! All that the engine says of the cursor's position. The screen has no tree of its own.

use crate::client::ask::Ask;
use crate::client::tui::snapshot::Snapshot;
use crate::games::{AnyMove, NamedOpening};
use crate::library::Tally;
use crate::model::NodeId;
use crate::protocol::{Command, Engine};
use crate::records::Tags;
use crate::session::{Event, Listed, MoveList, Next, NotatedMove, Problem, with_session};

/// A larger tree is listed with the variations that the cursor is not in folded.
const MAX_LISTED: usize = 600;

pub struct Facts {
    pub snapshot: Snapshot,
    pub head: MoveList,
    pub listed: Vec<Listed>,
    /// The line that stepping follows, from its first move. The cursor is on it.
    pub line: Vec<(NodeId, AnyMove)>,
    pub tags: Tags,
    /// The cursor's, as the record has it.
    pub comment: String,
    pub has_legal_move: bool,
    /// The moves of analysis, which goes on where the game has ended off the board.
    pub tries: Vec<AnyMove>,
    pub next: Vec<Next>,
    /// `None` if there is no book.
    pub book: Option<Vec<(NotatedMove, Tally)>>,
    pub opening: Option<NamedOpening>,
    /// Whether a game waits behind study, and not only a record.
    pub is_played: bool,
}

impl Facts {
    /// The line is that through `followed`, for as long as the cursor stays on it.
    pub fn read(engine: &mut Engine, followed: NodeId) -> Result<Self, Problem> {
        let snapshot = Snapshot::take(engine)?;
        let cursor = snapshot.state.node;
        let (head, listed) = engine.move_list(MAX_LISTED)?;
        let mut next = Vec::new();
        for event in engine.ask(Command::Next).unwrap_or_default() {
            if let Event::Next(one) = event {
                next.push(*one);
            }
        }
        let book = if engine.options().book.is_some() { Some(engine.book()?) } else { None };
        with_session!(engine.session()?, session => {
            let record = session.record();
            let has_cursor = |line: &Vec<(NodeId, _)>| {
                cursor == NodeId::ROOT || line.iter().any(|&(id, _)| id == cursor)
            };
            let line = session.line_through(followed).filter(has_cursor);
            let tries: Vec<AnyMove> = session.moves_to_try();
            Ok(Self {
                line: line.or_else(|| session.line_through(cursor)).unwrap_or_default(),
                tags: record.tags().clone(),
                comment: record.tree.annotation(cursor).comment.clone(),
                has_legal_move: !tries.is_empty() && record.bar_to_moves(cursor, session.game()).is_none(),
                tries,
                opening: record.opening_at(cursor),
                is_played: session.is_played(),
                snapshot,
                head,
                listed,
                next,
                book,
            })
        })
    }

    /// The moves that lead to the cursor.
    pub fn history(&self) -> &[AnyMove] {
        &self.head.line[..self.snapshot.state.ply]
    }

    pub fn at_cursor(&self) -> Option<&Listed> {
        self.listed.iter().find(|listed| listed.id == self.snapshot.state.node)
    }

    /// Whether the cursor's line goes no further, so that any moves from here are analysis.
    pub fn is_at_line_end(&self) -> bool {
        self.head.line.len() == self.snapshot.state.ply
    }
}
