//! Writing a file so that a full disk or a kill leaves the old one whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

const DRAFT_PREFIX: &str = ".boardline-";
const DRAFT_SUFFIX: &str = ".draft";
/// A draft is empty until its writer has locked it, which takes far less time than this.
const TIME_TO_LOCK: Duration = Duration::from_secs(10);

/// The folder of the last save, so that a run of saves reads it only once.
static SWEPT: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Refuses to write over what is no file, or a file that its owner has locked.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a regular file")),
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"))
        }
        _ => Ok(()),
    }
}

/// Copies the file to `FILE.bak`, or to the first of `FILE.bak2`, `FILE.bak3` ... that is free.
pub fn back_up(path: &Path) -> io::Result<PathBuf> {
    let mut original = fs::File::open(path)?;
    let mut number = 1_u64;
    loop {
        let mut name = path.as_os_str().to_owned();
        name.push(if number == 1 { ".bak".to_owned() } else { format!(".bak{number}") });
        match fs::File::create_new(&name) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            created => {
                let copied = copy(&mut original, &mut created?);
                if copied.is_err() {
                    let _ = fs::remove_file(&name);
                }
                return copied.map(|()| name.into());
            }
        }
    }
}

fn copy(from: &mut fs::File, to: &mut fs::File) -> io::Result<()> {
    to.set_permissions(from.metadata()?.permissions())?;
    io::copy(from, to)?;
    to.sync_all()
}

/// Writes beside the file and renames. A link is followed, and the file keeps its permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&path).ok();
    check_replaceable(&path)?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    sweep_drafts(folder);
    // Made as any new file is, where a temporary file would be private to its owner.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, |draft| fs::File::create_new(draft))?;
    // The lock ends with this process. Where there are no locks, no draft is swept.
    let _ = draft.as_file().try_lock();
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Adds to the end of a file. After a failure the file is as it was.
pub fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = fs::OpenOptions::new().append(true).open(path)?;
    let length = file.metadata()?.len();
    file.write_all(bytes).and_then(|()| file.sync_all()).inspect_err(|_| {
        let _ = file.set_len(length);
    })
}

/// Removes the drafts that killed processes have left in a folder.
fn sweep_drafts(folder: &Path) {
    let last = SWEPT.lock().unwrap_or_else(PoisonError::into_inner).replace(folder.into());
    if last.as_deref() == Some(folder) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        let is_draft = name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
        if is_draft && is_abandoned(&entry).unwrap_or(false) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_abandoned(draft: &fs::DirEntry) -> io::Result<bool> {
    let metadata = draft.metadata()?;
    let is_old = metadata.modified()?.elapsed().is_ok_and(|age| age > TIME_TO_LOCK);
    let was_locked = metadata.is_file() && (metadata.len() > 0 || is_old);
    Ok(was_locked && fs::File::open(draft.path())?.try_lock().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_removes_abandoned_drafts_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let names = [".boardline-killed.draft", ".boardline-in-use.draft", ".boardline-config"];
        names.iter().for_each(|&name| fs::write(path(name), "half").unwrap());
        let in_use = fs::File::open(path(names[1])).unwrap();
        in_use.lock().unwrap();
        replace(&path("game.txt"), b"new").unwrap();
        assert_eq!(names.map(|name| path(name).exists()), [false, true, true]);
    }

    #[test]
    fn a_file_is_replaced_and_nothing_else_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.txt");
        replace(&path, b"old").unwrap();
        replace(&path, b"new").unwrap();
        assert!(replace(folder.path(), b"onto a folder").is_err());
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
