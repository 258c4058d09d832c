//! The tables that have been built, within a bound on memory.

use std::sync::Arc;

use super::material::Material;
use super::tablebase::Tablebase;

/// The longest unused table goes first.
#[derive(Default)]
pub struct Endings {
    tables: Vec<Arc<Tablebase>>,
}

impl Endings {
    /// The tables together hold no more entries than this. The largest has 83 million.
    pub const MAX_ENTRIES: u64 = 100_000_000;

    pub fn has(&self, material: Material) -> bool {
        self.tables.iter().any(|table| table.material().covers(material))
    }

    /// A table that covers `material`, built now if need be, unless `should_stop` says so first.
    pub fn table(
        &mut self,
        material: Material,
        should_stop: &mut dyn FnMut() -> bool,
    ) -> Option<Arc<Tablebase>> {
        let table = match self.tables.iter().position(|table| table.material().covers(material)) {
            Some(index) => self.tables.remove(index),
            None => {
                while self.entries() + material.entries() > Self::MAX_ENTRIES {
                    self.tables.remove(0);
                }
                Arc::new(Tablebase::build(material, should_stop)?)
            }
        };
        self.tables.push(Arc::clone(&table));
        Some(table)
    }

    fn entries(&self) -> u64 {
        self.tables.iter().map(|table| table.material().entries()).sum()
    }
}
