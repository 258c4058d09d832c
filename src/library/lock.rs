//! Taking turns at a file, and adding to its end so that a kill does no harm.
//!
//! The lock is on a hidden file beside it, which is there only during a save. A lock on the file
//! itself would go with the old one at each rename, and on Windows would shut out its readers.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::files;

/// Of the file's name in that of its lock, which must not get too long for a name.
const MAX_NAME_CHARS: usize = 56;

/// While it lives, no other boardline changes the file.
pub struct Lock {
    target: PathBuf,
    path: PathBuf,
    file: File,
}

impl Lock {
    /// Waits for its turn. The file need not exist.
    pub fn take(target: &Path) -> io::Result<Self> {
        files::check_replaceable(target)?;
        let target = files::behind_links(target);
        let path = lock_path(&target);
        loop {
            let Some((mut file, is_new)) = files::patiently(|| open(&path, &target))? else {
                continue;
            };
            // Any other failure is that of a file system with no locks, where saves must still work.
            while file.lock().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {}
            // Whoever had it before has removed it, unless they were killed.
            if !is_at(&file, &path)? {
                continue;
            }
            if is_new {
                return Ok(Self { target, path, file });
            }
            if let Some(start) = torn_append(&target, &mut file) {
                truncate(&target, start)?;
            }
            fs::remove_file(&path)?;
        }
    }

    /// Adds to the end of the file. After a failure it is as it was.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut target = File::options().append(true).open(&self.target)?;
        let start = target.metadata()?.len();
        // A kill can cut a write short. This note then tells the stump from anyone's work.
        self.file.write_all(&[&start.to_le_bytes(), bytes].concat())?;
        let written = target.write_all(bytes).and_then(|()| target.sync_data());
        if written.is_err() {
            truncate(&self.target, start)?;
        }
        written
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Before the handle closes, and so while the lock is still held.
        let _ = fs::remove_file(&self.path);
    }
}

/// Where the file's games end, if a part of one more follows that is being appended, or was when
/// its writer was killed.
/// `target` is no link.
pub fn whole_length(target: &Path) -> Option<u64> {
    let path = lock_path(target);
    if !fs::symlink_metadata(&path).ok()?.is_file() {
        return None;
    }
    torn_append(target, &mut File::open(path).ok()?)
}

fn lock_path(target: &Path) -> PathBuf {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let name: String = name.chars().take(MAX_NAME_CHARS).collect();
    target.with_file_name(format!("{}{name}.lock", files::HIDDEN_PREFIX))
}

/// The lock's file, and whether it was made just now; `None` if it went away meanwhile.
fn open(path: &Path, target: &Path) -> io::Result<Option<(File, bool)>> {
    let opened = match files::create_like(path, target) {
        Ok(file) => return Ok(Some((file, true))),
        Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
        Err(_) if fs::symlink_metadata(path).is_ok_and(|it| !it.is_file()) => {
            return Err(io::Error::other(format!("{} is in the way", path.display())));
        }
        // NFS locks only what is open for writing.
        Err(_) => File::options().read(true).write(true).open(path),
    };
    match opened {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        opened => Ok(Some((opened?, false))),
    }
}

/// Whether the open file still has this name.
fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    match Handle::from_path(path) {
        Ok(named) => Ok(named == Handle::from_file(file.try_clone()?)?),
        // Windows may keep a removed file's name, barred, for as long as anyone has it open.
        Err(error) if cfg!(windows) || error.kind() == ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error),
    }
}

/// Where the append that a lock's file notes began, if the target ends with only a part of it.
fn torn_append(target: &Path, lock: &mut File) -> Option<u64> {
    let mut note = Vec::new();
    lock.read_to_end(&mut note).ok()?;
    let (start, meant) = note.split_first_chunk()?;
    let start = u64::from_le_bytes(*start);
    let mut target = File::open(target).ok()?;
    target.seek(SeekFrom::Start(start)).ok()?;
    let mut found = Vec::new();
    target.take(meant.len() as u64).read_to_end(&mut found).ok()?;
    let is_torn = !found.is_empty() && found.len() < meant.len() && meant.starts_with(&found);
    is_torn.then_some(start)
}

fn truncate(path: &Path, length: u64) -> io::Result<()> {
    // Windows refuses this on a handle that was opened to append.
    File::options().write(true).open(path)?.set_len(length)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::contents::read_file;

    /// Leaves what a kill would, once the file has got as far as `left`.
    fn killed_append(path: &Path, left: &[u8]) {
        fs::write(path, "old").unwrap();
        let mut lock = Lock::take(path).unwrap();
        lock.append(" 新局".as_bytes()).unwrap();
        let mut note = lock.file.try_clone().unwrap();
        drop(lock);
        note.rewind().unwrap();
        io::copy(&mut note, &mut File::create(lock_path(path)).unwrap()).unwrap();
        fs::write(path, left).unwrap();
    }

    #[test]
    fn a_torn_append_is_never_read_and_the_next_save_removes_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.pgn");
        let whole = "old 新局".as_bytes();
        let cuts = (3..whole.len()).map(|length| (&whole[..length], &b"old"[..]));
        let others_work = b"old \xe6 and more";
        for (left, expected) in cuts.chain([(whole, whole), (others_work, others_work)]) {
            killed_append(&path, left);
            assert_eq!(read_file(&path).unwrap(), expected);
            drop(Lock::take(&path).unwrap());
            assert_eq!(fs::read(&path).unwrap(), expected);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }
}
