//! Moving through the tree, and editing it. `goto` looks; `undo` takes back.

use super::context::Sink;
use super::event::{Aid, At, Event};
use super::game::{Ply, Session};
use super::mode::Mode;
use super::problem::{Problem, UndoOrRedo, Warning};
use crate::games::Hosted;
use crate::model::NodeId;
use crate::records::Target;

/// How far `undo` and `redo` go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// One ply, or as far as the player's turn against an opponent.
    Turn,
    Plies(usize),
    All,
}

impl<G: Hosted> Session<G> {
    pub fn at(&self) -> At {
        let node = self.record.cursor;
        At { node, ply: self.ply(), last: self.tree().mv(node).copied().map(G::any_move) }
    }

    pub fn go_to(&mut self, target: Target, sink: &mut dyn Sink) -> Result<(), Problem> {
        self.editor().go_to(target)?;
        self.aid.get_or_insert(Aid::GoingBack);
        self.announce_cursor(sink);
        Ok(())
    }

    fn announce_cursor(&mut self, sink: &mut dyn Sink) {
        sink.send(Event::At(self.at()));
        self.announce_end(0, sink);
    }

    pub fn undo(&mut self, count: Count) -> Result<(), Problem> {
        let asked = match count {
            Count::Turn => {
                self.plies_back_to_own_turn().ok_or(Problem::NoHistory(UndoOrRedo::Undo))?
            }
            Count::Plies(plies) => plies,
            Count::All => usize::MAX,
        };
        let plies =
            within_history(UndoOrRedo::Undo, count, self.plies_behind().take(asked).count())?;
        let is_in_play = self.mode() == Some(Mode::Play);
        self.anchor_taken_back();
        for _ in 0..plies {
            let is_timed = self.play.timed_node() == Some(self.record.cursor);
            self.take_back();
            if is_timed {
                self.play.restore_clocks(&self.record, self.record.cursor);
            }
        }
        self.taken_back.from = self.record.cursor;
        self.aid.get_or_insert(Aid::GoingBack);
        if is_in_play { self.play_on_from_cursor() } else { Ok(()) }
    }

    /// The plies that lead to the cursor, the last first.
    fn plies_behind(&self) -> impl Iterator<Item = Ply<G::Move>> {
        let tree = self.tree();
        tree.ancestors(self.record.cursor).flat_map(|id| {
            let ending = tree.annotation(id).ending.map(Ply::Ending);
            ending.into_iter().chain(tree.mv(id).copied().map(Ply::Move))
        })
    }

    fn plies_back_to_own_turn(&self) -> Option<usize> {
        let has_ending = self.tree().annotation(self.record.cursor).ending.is_some();
        if self.play.opponent.is_none() || has_ending {
            return Some(1);
        }
        let mut game = self.game.clone();
        (1..=self.ply()).find(|_| {
            game.undo();
            !self.is_engine_to_act(&game)
        })
    }

    /// Makes what was taken back earlier go on from the cursor. It is kept if `goto` has only
    /// stepped back from it since.
    fn anchor_taken_back(&mut self) {
        let cursor = self.record.cursor;
        let from = self.taken_back.from;
        if from == cursor || self.taken_back.plies.is_empty() {
            return;
        }
        let tree = &self.record.tree;
        if tree.common_ancestor(from, cursor) == cursor {
            for id in tree.ancestors(from).take_while(|&id| id != cursor) {
                if let Some((&mv, parent)) = tree.mv(id).zip(tree.parent(id)) {
                    self.taken_back.push(Ply::Move(mv), self.record.is_last_played(parent));
                }
            }
        } else {
            self.taken_back.plies.clear();
        }
    }

    /// Takes back one ply. A move leaves the tree unless other work hangs on it.
    fn take_back(&mut self) {
        let id = self.record.cursor;
        let tree = &self.record.tree;
        let annotation = tree.annotation(id);
        if let Some(ending) = annotation.ending {
            let is_end = tree.first_child(id).is_some() && self.record.end() == id;
            self.record.tree.annotate(id, |note| note.ending = None);
            self.record.set_last_played(
                id,
                is_end && id != NodeId::ROOT || self.record.is_last_played(id),
            );
            // Nobody who presses Redo means to resign again.
            if self.chosen_mode.is_none() {
                self.taken_back.push(Ply::Ending(ending), false);
            }
            return;
        }
        let (Some(&mv), Some(parent)) = (tree.mv(id), tree.parent(id)) else { return };
        self.taken_back.push(Ply::Move(mv), self.record.is_last_played(parent));
        let leads_others = tree.first_child(parent) == Some(id) && tree.next_sibling(id).is_some();
        if !(tree.has_notes(id) || tree.first_child(id).is_some() || leads_others) {
            let elder = tree.children(parent).take_while(|&child| child != id).last();
            self.taken_back.elder = elder.or(self.taken_back.elder);
            self.record.remove(id);
        } else if (annotation.is_last_played || tree.first_child(id).is_none())
            && self.is_open_end(id)
        {
            self.record.set_last_played(id, false);
            self.record.set_last_played(parent, true);
        }
        self.record.cursor = parent;
        self.game.undo();
    }

    /// Whether the game ends at the node, with no result in its tags.
    fn is_open_end(&self, id: NodeId) -> bool {
        self.record.end() == id && self.record.stated_result_at(id).is_none()
    }

    pub fn redo(&mut self, count: Count) -> Result<(), Problem> {
        let asked = match count {
            Count::Turn => self.plies_on_to_own_turn(),
            Count::Plies(plies) => plies,
            Count::All => usize::MAX,
        };
        let is_in_play = self.mode() == Some(Mode::Play);
        // Any other moves beyond the game's end were only tried.
        let asked = if is_in_play { asked.min(self.restorable()) } else { asked };
        let plies: Vec<_> = self.plies_ahead().take(asked).collect();
        within_history(UndoOrRedo::Redo, count, plies.len())?;
        for ply in plies {
            let is_restored = self.restorable() > 0;
            let cursor = self.record.cursor;
            match ply {
                Ply::Move(mv) => {
                    let is_timed = self.play.is_timed(&self.record, cursor);
                    let is_last = self.record.is_last_played(cursor);
                    let is_tried = if is_restored {
                        self.taken_back.tried == Some(self.taken_back.plies.len() - 1)
                    } else {
                        is_last
                    };
                    if is_restored {
                        self.restore_among_siblings(mv);
                    }
                    self.editor().descend(mv);
                    if is_tried {
                        self.record.set_last_played(cursor, true);
                    } else if is_last
                        && (cursor == NodeId::ROOT || !self.record.is_result_at(cursor))
                    {
                        self.record.play_on_to(self.record.cursor);
                    }
                    if is_timed && !is_tried {
                        self.play.restore_clocks(&self.record, self.record.cursor);
                    }
                }
                Ply::Ending(ending) => self.editor().end_at(cursor, ending),
            }
            if is_restored {
                self.taken_back.plies.pop();
                self.taken_back.from = self.record.cursor;
            }
        }
        if is_in_play { self.play_on_from_cursor() } else { Ok(()) }
    }

    /// Puts a variation that was taken out of the tree back in its old place.
    fn restore_among_siblings(&mut self, mv: G::Move) {
        let (tree, cursor) = (&mut self.record.tree, self.record.cursor);
        let elder = tree.children(cursor).find(|&child| Some(child) == self.taken_back.elder);
        if let Some(elder) = elder.filter(|_| tree.child_with(cursor, &mv).is_none()) {
            tree.push_after(elder, mv);
        }
    }

    /// How many plies were taken back to the cursor.
    pub(super) fn restorable(&self) -> usize {
        if self.taken_back.from == self.record.cursor { self.taken_back.plies.len() } else { 0 }
    }

    /// The plies that `redo` goes through: the current line, but for those that were taken back.
    fn plies_ahead(&self) -> impl Iterator<Item = Ply<G::Move>> {
        let tree = self.tree();
        let mut taken_back = self.taken_back.plies.iter().rev().copied();
        let mut is_restoring = false;
        let cursor = self.record.cursor;
        // `None` once the plies have left the tree.
        let mut node = Some(cursor);
        std::iter::from_fn(move || {
            is_restoring |= node == Some(self.taken_back.from);
            let restored = if is_restoring { taken_back.next() } else { None };
            let ply = restored.or_else(|| {
                let id = node.filter(|&id| id == cursor || !self.record.ends_line(id))?;
                Some(Ply::Move(*tree.mv(tree.first_child(id)?)?))
            })?;
            if let Ply::Move(mv) = ply {
                node = node.and_then(|id| tree.child_with(id, &mv));
            }
            Some(ply)
        })
    }

    fn plies_on_to_own_turn(&self) -> usize {
        if self.play.opponent.is_none() {
            return 1;
        }
        let mut game = self.game.clone();
        let is_own_turn = self.plies_ahead().position(|ply| {
            if let Ply::Move(mv) = ply {
                game.play(mv);
            }
            matches!(ply, Ply::Ending(_)) || !self.is_engine_to_act(&game)
        });
        is_own_turn.map_or(usize::MAX, |index| index + 1)
    }

    pub fn set_tag(&mut self, name: &str, value: &str, sink: &mut dyn Sink) -> Result<(), Problem> {
        if let Some(warning) = self.editor().set_tag(name, value)? {
            sink.send(Warning::Record(warning).into());
        }
        Ok(())
    }

    pub fn delete(&mut self, sink: &mut dyn Sink) -> Result<(), Problem> {
        self.editor().delete()?;
        self.aid.get_or_insert(Aid::GoingBack);
        self.taken_back.plies.clear();
        self.announce_cursor(sink);
        Ok(())
    }
}

/// Checks that the plies that were `found` are as many as were asked for.
fn within_history(step: UndoOrRedo, count: Count, found: usize) -> Result<usize, Problem> {
    match count {
        _ if found == 0 => Err(Problem::NoHistory(step)),
        Count::Plies(asked) if asked > found => {
            Err(Problem::ShortHistory { step, asked, most: found })
        }
        _ => Ok(found),
    }
}
