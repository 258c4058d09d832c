//! The moves that `redo` would restore, for a client that keeps a game. A save does not hold them.

use serde::{Deserialize, Serialize};

use super::game::{Ply, Session, TakenBack};
use crate::games::Hosted;
use crate::model::NodeId;
use crate::model::words::Word;
use crate::records::{Moves, Referee, Target};

/// In plain notation, since a save numbers its nodes anew.
#[derive(Serialize, Deserialize)]
pub struct Undone {
    /// The moves that lead to where they were taken back to.
    after: Vec<String>,
    moves: Vec<String>,
    /// The index of the move that left the game for analysis.
    tried: Option<usize>,
}

impl<G: Hosted> Session<G> {
    /// `None` if no move has been taken back. A result that was taken back is left out.
    pub fn undone(&self) -> Option<Undone> {
        let mut moves = Vec::new();
        let mut tried = None;
        for (place, ply) in self.taken_back.plies.iter().enumerate().rev() {
            if let Ply::Move(mv) = ply {
                if self.taken_back.tried == Some(place) {
                    tried = Some(moves.len());
                }
                moves.push(mv.to_string());
            }
        }
        if moves.is_empty() {
            return None;
        }
        let tree = self.tree();
        let path = tree.path(NodeId::ROOT, tree.find(self.taken_back.from.number())?);
        let after = path.into_iter().filter_map(|id| Some(tree.mv(id)?.to_string())).collect();
        Some(Undone { after, moves, tried })
    }

    /// Lets `redo` restore them. `None`, and no change, if they do not fit this game.
    pub fn set_undone(&mut self, undone: &Undone) -> Option<()> {
        let tree = self.tree();
        let mut from = NodeId::ROOT;
        for text in &undone.after {
            let has_move = |&id: &NodeId| tree.mv(id).is_some_and(|mv| mv.to_string() == *text);
            from = tree.children(from).find(has_move)?;
        }
        let written =
            Moves::Words(undone.moves.iter().map(Word::new).collect()).parse::<G>().ok()?;
        let cursor = self.record.cursor;
        self.editor().go_to(Target::Node(from.number() as usize)).ok()?;
        let line = self.editor().resolve(&written, Referee::Record);
        self.editor().go_to(Target::Node(cursor.number() as usize)).ok()?;

        let mut taken_back = TakenBack { from, ..TakenBack::none() };
        for (index, mv) in line.ok()?.moves.into_iter().enumerate().rev() {
            taken_back.push(Ply::Move(mv), undone.tried == Some(index));
        }
        self.taken_back = taken_back;
        Some(())
    }
}
