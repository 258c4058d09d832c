//! The solved endings that one proof may consult.

use std::sync::Arc;

use crate::games::xiangqi::endings::{Endings, Material, Tablebase, Value};
use crate::games::xiangqi::rules::position::Position;
use crate::search::NodeCounter;

/// A node of the proof takes about as long as solving this many entries of a table.
const ENTRIES_PER_NODE: u64 = 20;

/// It takes up an ending once the proof has spent as long as solving that would. Whether the
/// table exists already makes no difference, so a limit on nodes gives the same verdict every time.
pub struct Oracle<'a> {
    /// `None` for a proof that may not use them.
    endings: Option<&'a mut Endings>,
    tables: Vec<Arc<Tablebase>>,
    entries: u64,
}

impl<'a> Oracle<'a> {
    pub fn new(endings: Option<&'a mut Endings>) -> Self {
        Self { endings, tables: Vec::new(), entries: 0 }
    }

    /// The table of the position's ending, if it has been taken up.
    #[inline(always)]
    pub fn table(&self, position: &Position) -> Option<&Tablebase> {
        let material = Material::of(position)?;
        self.tables.iter().map(Arc::as_ref).find(|table| table.material().covers(material))
    }

    #[inline(always)]
    pub fn value(&mut self, position: &mut Position, counter: &mut NodeCounter) -> Option<Value> {
        let material = Material::of(position).filter(|_| self.endings.is_some())?;
        let is_earned = self.entries + material.entries() <= counter.nodes() * ENTRIES_PER_NODE;
        if is_earned && self.table(position).is_none() {
            self.take_up(material, counter);
        }
        Some(self.table(position)?.value(position))
    }

    /// Solves the ending now, unless memory forbids it or the counter halts first.
    pub fn take_up(&mut self, material: Material, counter: &mut NodeCounter) {
        let Some(endings) = &mut self.endings else { return };
        if self.entries + material.entries() > Endings::MAX_ENTRIES || counter.is_halted() {
            return;
        }
        self.entries += material.entries();
        let mut should_stop = || {
            counter.look();
            counter.is_halted()
        };
        self.tables.extend(endings.table(material, &mut should_stop));
    }
}
