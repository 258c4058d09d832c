//! The tie between a record and the game in a file that it came from.

use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::contents::Contents;
use super::loss;
use crate::records::{Collection, RecordRef};

/// The game that a record was loaded from, or last saved as. It is known by its own text, so the
/// tie holds whatever becomes of the file's other games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    path: PathBuf,
    digest: u64,
    /// From 0, to tell it from games with the same text. `None` is the last of those.
    index: Option<usize>,
    /// As the user has named it.
    encoding: Option<String>,
}

/// The same in every run and release. The space around a game is no part of it.
pub fn digest(game: &[u8]) -> u64 {
    xxh3_64(game.trim_ascii())
}

fn digest_at(file: &Contents, index: usize) -> Option<u64> {
    digest_in(&file.collection, index, || digest(&file.bytes))
}

/// `None` for a game among others in a binary file, into which nothing is saved.
fn digest_in(games: &Collection, index: usize, of_file: impl FnOnce() -> u64) -> Option<u64> {
    match games.texts() {
        Some(texts) => Some(digest(texts.game_text(index).as_bytes())),
        None if games.len() == 1 => Some(of_file()),
        None => None,
    }
}

impl Origin {
    pub(super) fn new(
        path: &Path,
        digest: u64,
        index: Option<usize>,
        encoding: Option<&'static Encoding>,
    ) -> Option<Self> {
        let encoding = encoding.map(|encoding| encoding.name().to_owned());
        Some(Self { path: fs::canonicalize(path).ok()?, digest, index, encoding })
    }

    pub(super) fn of(path: &Path, file: &Contents, index: usize) -> Option<Self> {
        Self::new(path, digest_at(file, index)?, Some(index), file.encoding)
    }

    /// That of a file as a whole, from which `of_game` works with no further look at the disk.
    #[cfg(feature = "python")]
    pub fn of_file(path: &Path, bytes: &[u8], encoding: Option<&'static Encoding>) -> Option<Self> {
        Self::new(path, digest(bytes), None, encoding)
    }

    /// That of one of the `games` of this file.
    #[cfg(feature = "python")]
    pub fn of_game(&self, games: &Collection, index: usize) -> Option<Self> {
        let digest = digest_in(games, index, || self.digest)?;
        Some(Self { digest, index: Some(index), ..self.clone() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn is_in(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|path| path == self.path())
    }

    pub(super) fn encoding(&self) -> Option<&'static Encoding> {
        Encoding::for_label(self.encoding.as_ref()?.as_bytes())
    }

    /// Where the game now is in its file. `record` is what has become of it here.
    pub(super) fn find(&self, file: &Contents, record: RecordRef<'_>) -> Option<usize> {
        let games = file.collection.len();
        let has_text = |&index: &usize| digest_at(file, index) == Some(self.digest);
        let Some(place) = self.index else { return (0..games).rev().find(has_text) };
        if place < games {
            if has_text(&place) {
                return Some(place);
            }
            // Someone has annotated this very game, and a copy of it elsewhere is not it.
            if file.game(place).is_some_and(|there| loss::is_same_game(&there.record, record)) {
                return None;
            }
        }
        (0..games).filter(has_text).min_by_key(|index| index.abs_diff(place))
    }
}
