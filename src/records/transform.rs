//! Turning a whole record on its board.

use super::game_record::Record;
use super::markup;
use crate::games::Hosted;
use crate::model::{NodeId, Symmetry};

impl<G: Hosted> Record<G> {
    /// Makes every position and move its image. Each node keeps its id, its notes and its result.
    pub fn transform(&mut self, symmetry: Symmetry) {
        let start = self.start.image(symmetry);
        let (old_size, size) = (self.start.size(), start.size());
        self.map_moves(|mv| start.map_move(mv, symmetry));
        self.tree.relocate_labels(|cell| Some(symmetry.cell(cell, size)));
        let annotated = self.tree.annotations().filter(|(_, note)| !note.properties.is_empty());
        for id in annotated.map(|(id, _)| id).collect::<Vec<NodeId>>() {
            self.tree.annotate(id, |note| {
                for property in &mut note.properties {
                    markup::move_points(property, old_size, |cell| symmetry.cell(cell, size));
                }
            });
        }
        // The image of a handicap of one horse is no handicap that `newgame` knows.
        if start.fen() != self.start.fen() {
            let usual = start.restart();
            self.is_set_up = start.fen() != usual.fen();
            self.start = if self.is_set_up { start } else { usual };
        }
    }
}
