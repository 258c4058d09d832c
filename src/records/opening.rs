//! The name of a record's opening.

use super::game_record::Record;
use crate::games::xiangqi::{self, Ecco};
use crate::games::{Hosted, NamedOpening};
use crate::model::{GameKind, NodeId};

impl<G: Hosted> Record<G> {
    /// Of the main line.
    pub fn opening(&self) -> Option<NamedOpening> {
        self.tagged_opening().or_else(|| self.start.named_opening(self.main_line()))
    }

    /// Of the line to the node. The tag speaks of the game's whole opening, so it holds only for
    /// a line that has all of that.
    pub fn opening_at(&self, id: NodeId) -> Option<NamedOpening> {
        if let Some(tagged) = self.tagged_opening() {
            let end = self.end();
            let shared = self.tree.common_ancestor(id, end);
            if shared == end || self.tree.ply(shared) >= xiangqi::MAX_OPENING_PLIES {
                return Some(tagged);
            }
        }
        let nodes = self.tree.path(NodeId::ROOT, id);
        self.start.named_opening(nodes.into_iter().filter_map(|id| self.tree.mv(id).copied()))
    }

    fn tagged_opening(&self) -> Option<NamedOpening> {
        if G::KIND != GameKind::Xiangqi {
            return None;
        }
        Ecco::of_tag(self.tag("ECCO")?).map(NamedOpening::Xiangqi)
    }
}
