//! Which games a conversion takes: those that match, and perhaps one copy of each.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::error::FileError;
use super::facts::Profile;
use super::filter::Filter;
use super::identity::Identity;
use super::parallel;
use super::sources::Slot;
use crate::games::{AnyConfig, Hosted};
use crate::model::NodeId;
use crate::records::{
    AnyRecord, Gist, PositionIndex, ReadOptions, Record, Tags, known_value, with_record,
};

/// The default takes every game.
#[derive(Clone, Debug, Default)]
pub struct Sieve {
    pub filter: Filter,
    pub is_unique: bool,
    /// Whether they all go into one tree.
    pub is_merged: bool,
}

/// What becomes of the games that have copies, by their number among all the inputs.
#[derive(Default)]
pub(super) struct Copies(HashMap<usize, Fate>);

enum Fate {
    /// It stands for the later ones, and takes what they have besides their moves.
    First {
        tags: Tags,
        annotated: Vec<AnyRecord>,
    },
    Later,
}

/// What is kept of a game until all have been seen.
struct Seen {
    identity: Identity,
    config: AnyConfig,
    tags: Tags,
    is_annotated: bool,
    can_merge: bool,
}

impl Seen {
    /// `None` if it does not match.
    fn of<G: Hosted>(record: &Record<G>, slot: &Slot, filter: &Filter) -> Option<Self> {
        let tags = record.tags();
        let gist = Gist::of(record, &tags);
        let profile = Profile::of(&gist, &slot.place.file);
        if !filter.matches(&profile) {
            return None;
        }
        let (start, tree) = (&record.start, &record.tree);
        Some(Self {
            identity: Identity::of(&gist, &profile),
            config: G::any_config(start.config()),
            is_annotated: tree.move_count() > gist.main_line.len()
                || tree.preorder(NodeId::ROOT).any(|id| tree.has_notes(id)),
            can_merge: !start.symmetries().is_empty(),
            tags,
        })
    }
}

impl Sieve {
    /// Reads every game, if copies are to be left out: a later one may have notes for the first.
    pub(super) fn copies(
        &self,
        slots: impl Iterator<Item = (usize, Slot)> + Send,
        options: &ReadOptions,
        jobs: Option<NonZeroUsize>,
    ) -> Copies {
        let mut copies = Copies::default();
        if !self.is_unique {
            return copies;
        }
        let see = |(number, slot): (usize, Slot)| {
            let record = slot.read(options).ok()?.record;
            let seen = with_record!(record.borrowed(), it => Seen::of(it, &slot, &self.filter))?;
            Some((number, seen, record))
        };
        let mut firsts = HashMap::new();
        parallel::stream(slots, jobs, see, |game| {
            let Some((number, seen, record)) = game else { return ControlFlow::Continue(()) };
            match firsts.entry(seen.identity) {
                Entry::Vacant(entry) => _ = entry.insert((number, seen.config)),
                Entry::Occupied(entry) => {
                    let &(first, config) = entry.get();
                    // Under other rules its variations might not be legal, so it stays whole.
                    if !seen.is_annotated || seen.can_merge && seen.config == config {
                        copies.add(first, number, seen, record);
                    }
                }
            }
            ControlFlow::Continue(())
        });
        copies
    }
}

impl Copies {
    fn add(&mut self, first: usize, number: usize, seen: Seen, record: AnyRecord) {
        self.0.insert(number, Fate::Later);
        let empty = || Fate::First { tags: Tags::default(), annotated: Vec::new() };
        let Fate::First { tags, annotated } = self.0.entry(first).or_insert_with(empty) else {
            return;
        };
        for (name, value) in seen.tags.iter().filter(|&(_, value)| known_value(value).is_some()) {
            if tags.get(name).is_none() {
                tags.add(name, value);
            }
        }
        if seen.is_annotated {
            annotated.push(record);
        }
    }

    pub fn is_later(&self, number: usize) -> bool {
        matches!(self.0.get(&number), Some(Fate::Later))
    }

    /// Gives a game its copies' notes and variations, and the tags that it lacks.
    pub fn complete(&self, number: usize, record: &mut AnyRecord) -> Result<(), FileError> {
        let Some(Fate::First { tags, annotated }) = self.0.get(&number) else { return Ok(()) };
        let own = with_record!(record.borrowed(), record => record.tags());
        for (name, value) in tags.iter() {
            if own.known(name).is_none() {
                record.set_tag(name, value);
            }
        }
        for copy in annotated {
            record.merge(copy.borrowed(), &mut PositionIndex::default())?;
        }
        Ok(())
    }
}
