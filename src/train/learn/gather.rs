//! Copying the games that are new since the last fit into the window.
//!
//! The copy is checked and never changes, so a fit can resume on it, whatever happens to the files
//! that the games came from.

use std::collections::HashSet;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::folder::{Folder, Part, Phase};
use super::{Learner, recipe};
use crate::train::error::TrainError;
use crate::train::game_file::GameFile;
use crate::train::selfplay::{Stop, digest};

pub fn run<L: Learner>(folder: &mut Folder<'_>, stop: Stop<'_>) -> Result<(), TrainError> {
    let path = folder.path(Part::Games);
    if path.exists() {
        fs::remove_file(&path).map_err(TrainError::file(&path))?;
    }
    let mut known = HashSet::new();
    for path in folder.window() {
        let file = GameFile::open(&path, L::GAME)?;
        for &entry in &file.entries {
            known.insert(fingerprint(entry.seed, &file.read(entry)?));
        }
    }
    let mut window = Window { newest: GameFile::resume(&path, &recipe::<L>())?, known };
    for (name, path) in
        [("self-play", folder.path(Part::Play)), ("the last match", folder.last_path(Part::Match))]
    {
        if path.exists() {
            let news = window.take::<L>(&GameFile::open(&path, L::GAME)?, 0)?;
            folder.log(format!("from {name}, {news}"))?;
        }
    }
    let mut taken = folder.state.taken.clone();
    for path in folder.dropped()? {
        if stop() {
            return Ok(());
        }
        let file = match GameFile::open(&path, L::GAME) {
            Ok(file) => file,
            Err(error) => {
                folder.log(format!("passes over {}", error.to_string().escape_debug()))?;
                continue;
            }
        };
        let Some(&first) = file.entries.first() else { continue };
        let name = format!("{}-{:08x}", first.seed, digest(file.read(first)?));
        let count = taken.entry(name).or_default();
        if *count < file.entries.len() {
            let news = window.take::<L>(&file, *count)?;
            *count = file.entries.len();
            folder.log(format!("from {:?}, {news}", path.file_name().unwrap_or_default()))?;
        }
    }
    window.newest.sync()?;
    folder.state.taken = taken;
    folder.enter(Phase::Fit)
}

struct Window {
    newest: GameFile,
    /// The fingerprints of the games in all its files.
    known: HashSet<u64>,
}

impl Window {
    /// Copies the file's games after the first `skipped`, and says what became of them.
    fn take<L: Learner>(&mut self, file: &GameFile, skipped: usize) -> Result<String, TrainError> {
        let (mut new, mut repeated, mut damaged) = (0, 0, 0);
        for &entry in &file.entries[skipped..] {
            let game = file.read(entry)?;
            if !L::is_sound(&game) {
                damaged += 1;
            } else if self.known.insert(fingerprint(entry.seed, &game)) {
                self.newest.append(entry.seed, &game)?;
                new += 1;
            } else {
                repeated += 1;
            }
        }
        let mut news = format!("{new} games");
        if repeated + damaged > 0 {
            news += &format!("; left out {repeated} repeated and {damaged} damaged");
        }
        Ok(news)
    }
}

fn fingerprint(seed: u64, game: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    (seed, game).hash(&mut hasher);
    hasher.finish()
}
