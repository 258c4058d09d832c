//! The trees that `convert --merge` makes: one for each start.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::sources::Place;
use crate::games::Hosted;
use crate::model::{GameKind, Size};
use crate::records::{AnyRecord, MergeError, PositionIndex, Record, with_record};

/// What the images of a start position share.
#[derive(PartialEq, Eq, Hash)]
struct Start(GameKind, Size, Option<u64>);

impl Start {
    fn of<G: Hosted>(record: &Record<G>) -> Self {
        let start = &record.start;
        let keys = start.symmetries().iter().map(|&symmetry| start.key_under(symmetry));
        Self(G::KIND, start.size(), keys.min())
    }
}

pub struct Tree {
    pub record: AnyRecord,
    /// The first game's, which names the file in a folder.
    pub input: PathBuf,
    pub games: Vec<Place>,
    /// How many lines broke off where other trees were hung on it.
    pub cut_lines: usize,
    /// Why it is no part of the main tree.
    pub misfit: Option<MergeError>,
}

#[derive(Default)]
pub struct Grove {
    trees: Vec<Tree>,
    by_start: HashMap<Start, usize>,
}

impl Grove {
    /// The first game from a start gives that tree its rules. Tells how many lines break off.
    pub fn add(
        &mut self,
        input: &Path,
        place: &Place,
        game: &AnyRecord,
    ) -> Result<usize, MergeError> {
        let game = game.borrowed();
        let start = with_record!(game, record => Start::of(record));
        let index = &mut PositionIndex::default();
        if let Some(&number) = self.by_start.get(&start) {
            let tree = &mut self.trees[number];
            let merged = tree.record.merge(game, index)?;
            tree.games.push(place.clone());
            return Ok(merged.cut_lines);
        }
        let mut record = game.without_moves();
        let merged = record.merge(game, index)?;
        self.by_start.insert(start, self.trees.len());
        let (input, games) = (input.to_owned(), vec![place.clone()]);
        self.trees.push(Tree { record, input, games, cut_lines: 0, misfit: None });
        Ok(merged.cut_lines)
    }

    /// The main tree comes first: that of the usual start, or else of the commonest. It takes in
    /// those that start from a position that it has.
    pub fn finish(mut self) -> Vec<Tree> {
        let rank = |&number: &usize| {
            let tree = &self.trees[number];
            let is_problem = with_record!(tree.record.borrowed(), record => record.is_problem());
            (is_problem, Reverse(tree.games.len()))
        };
        let Some(first) = (0..self.trees.len()).min_by_key(rank) else { return Vec::new() };
        let mut main = self.trees.remove(first);
        let mut index = PositionIndex::default();
        let mut trees = Vec::new();
        for tree in self.trees {
            match main.record.merge(tree.record.borrowed(), &mut index) {
                Ok(merged) => {
                    main.cut_lines += merged.cut_lines;
                    main.games.extend(tree.games);
                }
                Err(error) => trees.push(Tree { misfit: Some(error), ..tree }),
            }
        }
        trees.insert(0, main);
        for tree in &mut trees {
            tree.record.disclaim_result();
        }
        trees
    }
}
