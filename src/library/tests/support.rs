use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::library::{Archive, BackupReason, FileError, FileWarning, Origin, SaveOptions};
use crate::records::tests::support::{given, imported, outline};
use crate::records::{AnyRecord, Record};

pub const APPEND: SaveOptions = SaveOptions { format: None, append: true, replace: false };

pub fn file(name: &str, bytes: impl AsRef<[u8]>) -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    (folder, path)
}

pub fn count_files(folder: &TempDir) -> usize {
    fs::read_dir(folder).unwrap().count()
}

/// The outline of a game of a file, from 1.
pub fn game_in(path: &Path, game: usize) -> String {
    outline(&Run::loading(path, &format!("game={game}")).record)
}

/// One run of the program, with its game.
pub struct Run {
    archive: Archive,
    pub record: AnyRecord,
    pub origin: Option<Origin>,
}

impl Run {
    pub fn importing(text: &str) -> Self {
        Self { archive: Archive::default(), record: imported(text).record, origin: None }
    }

    pub fn loading(path: &Path, pairs: &str) -> Self {
        let mut run = Self::importing("h2e2");
        run.load(path, pairs);
        run
    }

    pub fn import(&mut self, text: &str) {
        (self.record, self.origin) = (imported(text).record, None);
    }

    pub fn load(&mut self, path: &Path, pairs: &str) {
        let (loaded, origin) = self.archive.load(path, &given(pairs)).unwrap();
        (self.record, self.origin) = (loaded.record, origin);
    }

    pub fn save_with(
        &mut self,
        path: &Path,
        options: SaveOptions,
    ) -> Result<Vec<FileWarning>, FileError> {
        let (saved, _) = self.archive.save(
            self.record.borrowed().into(),
            path,
            options,
            self.origin.as_ref(),
        )?;
        self.origin = saved.origin;
        Ok(saved.warnings)
    }

    /// Why the old file was kept, if it was.
    #[track_caller]
    pub fn save(&mut self, path: &Path) -> Option<BackupReason> {
        let warnings = self.save_with(path, SaveOptions::default()).unwrap();
        warnings.iter().find_map(|warning| match warning {
            FileWarning::BackedUp { reason, .. } => Some(*reason),
            _ => None,
        })
    }

    fn xiangqi(&mut self) -> &mut Record<crate::games::Xiangqi> {
        let AnyRecord::Xiangqi(record) = &mut self.record else { panic!("not Xiangqi") };
        record
    }

    pub fn comment(&mut self, text: &str) -> &mut Self {
        let record = self.xiangqi();
        record.tree.annotate(record.cursor, |note| note.comment = text.to_owned());
        self
    }

    pub fn take_back(&mut self) -> &mut Self {
        let record = self.xiangqi();
        record.tree.remove(record.end());
        record.cursor = record.end();
        self
    }
}
