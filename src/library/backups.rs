//! Whether a file must be kept before some of it is replaced.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;

use memchr::memmem;

use super::contents::Contents;
use super::error::BackupReason;
use super::loss;
use super::origin::digest;
use crate::records::{Content, Reading};

/// What this run has done to one file. It spares a second backup where the first is enough.
#[derive(Default)]
pub struct History {
    /// The latest.
    backup: Option<PathBuf>,
    /// The digest of each text that this run has written, and whether all of anyone else's work in
    /// it is in a backup too.
    written: HashMap<u64, bool>,
    /// The digest of the last page to print that it has written, and the game that is on it.
    page: Option<(u64, Reading)>,
}

/// The game whose place a save takes.
pub struct OldGame<'a> {
    pub file: &'a Contents,
    pub index: usize,
    /// What is replaced: its own text, or the whole of a file that has no other game.
    pub bytes: &'a [u8],
    /// Whether the record was made from it.
    pub is_tied: bool,
}

/// What a save must do first.
pub struct Verdict {
    pub reason: Option<BackupReason>,
    /// Whether anyone else's work in the old text is in a backup, once that is done.
    is_covered: bool,
}

impl Verdict {
    pub const NOTHING_AT_STAKE: Self = Self { reason: None, is_covered: true };

    pub fn back_up(reason: BackupReason) -> Self {
        Self { reason: Some(reason), is_covered: true }
    }
}

impl History {
    pub fn has_written(&self, bytes: &[u8]) -> bool {
        self.written.contains_key(&digest(bytes))
    }

    /// `reason` is why the game would need a backup, if there were none yet.
    pub fn judge(&self, old: &OldGame, reason: Option<BackupReason>) -> Verdict {
        let is_ours = self.written.get(&digest(old.bytes)) == Some(&true);
        let has_backup = self.has_backup();
        let is_revised = has_backup && old.is_tied && reason.is_some_and(is_revision);
        if is_ours && (reason.is_none() || is_revised) || has_backup && self.is_in_backup(old) {
            return Verdict::NOTHING_AT_STAKE;
        }
        Verdict { reason, is_covered: reason.is_some() }
    }

    /// A page cannot be read back, so only for one from this run is it known what is on it.
    pub fn judge_page(&self, old: &[u8], new: Option<&Reading>) -> Verdict {
        let page = self.page.as_ref().filter(|page| page.0 == digest(old));
        let (Some((_, game)), Some(new)) = (page, new) else {
            return Verdict::back_up(BackupReason::Converted);
        };
        match loss::lost(game.saved(), new.saved(), false) {
            Some(reason) if !(self.has_backup() && is_revision(reason)) => Verdict::back_up(reason),
            _ => Verdict::NOTHING_AT_STAKE,
        }
    }

    pub fn note_page(&mut self, bytes: &[u8], game: Option<Reading>) {
        self.page = game.map(|game| (digest(bytes), game));
    }

    fn has_backup(&self) -> bool {
        self.backup.as_ref().is_some_and(|backup| backup.is_file())
    }

    fn is_in_backup(&self, old: &OldGame) -> bool {
        let Some(Ok(kept)) = self.backup.as_ref().map(fs::read) else { return false };
        match old.file.collection.len() {
            0 | 1 => kept == old.bytes,
            _ => memmem::find(&kept, old.bytes).is_some(),
        }
    }

    /// Notes that a game has been written.
    pub fn note(&mut self, bytes: &[u8], verdict: &Verdict, backup: Option<PathBuf>) {
        self.written.insert(digest(bytes), verdict.is_covered);
        if backup.is_some() {
            self.backup = backup;
        }
    }
}

/// Whether only the study of a game has changed, and the game is as it was played.
fn is_revision(reason: BackupReason) -> bool {
    use Content::{Comments, Labels, Marks, Tags, Variations};
    matches!(reason, BackupReason::Had(Comments | Labels | Marks | Tags | Variations))
}
