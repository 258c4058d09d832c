//! A second engine, so that study leaves the opponent's search alone.

use crate::client::ask::Ask;
use crate::client::move_tree::MoveTree;
use crate::client::paste;
use crate::client::tui::link::EngineLink;
use crate::client::tui::snapshot::Snapshot;
use crate::model::{NodeId, Notation};
use crate::protocol::{Command, SetOption};
use crate::session::{Feature, Moves, Problem};

/// An engine that is given copies of the game's lines.
pub struct Mirror {
    pub link: EngineLink,
    /// The position that its settings start from.
    usual_start: String,
}

impl Mirror {
    pub fn new(mut link: EngineLink, snapshot: &Snapshot) -> Result<Self, Problem> {
        if !snapshot.game.config.is_judged() {
            return Err(Problem::Lacks(snapshot.game.kind(), Feature::Engine));
        }
        link.ask(Command::NewGame(paste::rules(&snapshot.game).into()))?;
        Ok(Self { usual_start: link.fen()?, link })
    }

    /// Makes the line that leads to `node` its game.
    pub fn copy(
        &mut self,
        tree: &MoveTree,
        node: NodeId,
        notation: Notation,
    ) -> Result<(), Problem> {
        let fen = tree.node(NodeId::ROOT).fen.clone().filter(|fen| *fen != self.usual_start);
        self.link.ask(Command::Set(SetOption::Notation(notation)))?;
        self.link.ask(Command::Position { fen, moves: Moves::default() })?;
        let moves = tree.moves_to(node);
        if !moves.is_empty() {
            self.link.ask(Command::Variation(Moves::Known(moves)))?;
        }
        Ok(())
    }
}
