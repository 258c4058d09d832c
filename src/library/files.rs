//! Writing a file so that a full disk or a kill leaves the old one whole, and no half of a new one.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

pub(super) const HIDDEN_PREFIX: &str = ".boardline-";
const DRAFT_SUFFIX: &str = ".draft";
/// A draft is empty until its writer has locked it, which takes far less time than this.
const TIME_TO_LOCK: Duration = Duration::from_secs(10);
/// Windows bars a file for a moment while a scanner reads it, or while it is being removed.
/// Elsewhere, only another user's new lock is barred, until it has its permissions.
const RETRIES: u32 = if cfg!(windows) { 50 } else { 2 };
const RETRY_PAUSE: Duration = Duration::from_millis(20);

/// So that a run of saves reads each folder only once.
static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Refuses to write over what is no file, or a file that its owner has locked.
pub(super) fn check_replaceable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a regular file")),
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"))
        }
        _ => Ok(()),
    }
}

/// Writes beside the file and renames. A link is followed, and the file keeps its permissions.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = behind_links(path);
    check_replaceable(&path)?;
    let mut draft = Draft::new(&path, &path)?;
    draft.0.write_all(bytes)?;
    draft.0.as_file().sync_all()?;
    draft.rename(&path)
}

/// As [`replace`], where there is no old file to lose and so no need to wait for the disk.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = behind_links(path);
    let mut draft = Draft::new(&path, &path)?;
    draft.0.write_all(bytes)?;
    draft.rename(&path)
}

/// Copies the file to `FILE.bak`, or to the first of `FILE.bak2`, `FILE.bak3` ... that is free.
/// The caller holds the file's lock, so no other save takes that name meanwhile.
pub(super) fn back_up(path: &Path) -> io::Result<PathBuf> {
    let named = |suffix: &str| {
        let mut name = path.as_os_str().to_owned();
        name.push(suffix);
        PathBuf::from(name)
    };
    let mut backup = named(".bak");
    let mut number = 1_u64;
    while fs::symlink_metadata(&backup).is_ok() {
        number += 1;
        backup = named(&format!(".bak{number}"));
    }
    let mut draft = Draft::new(&backup, path)?;
    io::copy(&mut File::open(path)?, draft.0.as_file_mut())?;
    draft.0.as_file().sync_all()?;
    draft.rename(&backup)?;
    Ok(backup)
}

pub(super) fn behind_links(path: &Path) -> PathBuf {
    if path.is_symlink()
        && let Ok(target) = fs::canonicalize(path)
    {
        return target;
    }
    path.to_owned()
}

/// Makes a new file that is at no moment open to anyone whom `model` shuts out. With no such file
/// as `model`, it is made as any other is.
pub(super) fn create_like(path: &Path, model: &Path) -> io::Result<File> {
    let Ok(model) = fs::metadata(model) else { return File::create_new(path) };
    #[cfg(unix)]
    let file = {
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
        let file =
            File::options().read(true).write(true).create_new(true).mode(0o600).open(path)?;
        // Only the superuser may give a file away, and only a member may choose its group.
        let _ = fchown(&file, Some(model.uid()), Some(model.gid()))
            .or_else(|_| fchown(&file, None, Some(model.gid())));
        file
    };
    #[cfg(not(unix))]
    let file = File::create_new(path)?;
    // Some file systems have no permissions to set.
    let _ = file.set_permissions(model.permissions());
    Ok(file)
}

/// Tries again while another program may be in the way only for a moment.
pub(super) fn patiently<T>(attempt: impl Fn() -> io::Result<T>) -> io::Result<T> {
    let mut retries = RETRIES;
    loop {
        match attempt() {
            Err(error) if retries > 0 && error.kind() != ErrorKind::NotFound => retries -= 1,
            result => return result,
        }
        thread::sleep(RETRY_PAUSE);
    }
}

/// A hidden file that is removed unless it gets its final name.
struct Draft(NamedTempFile);

impl Draft {
    fn new(beside: &Path, model: &Path) -> io::Result<Self> {
        let folder = beside.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        sweep_drafts(folder);
        let draft = tempfile::Builder::new()
            .prefix(HIDDEN_PREFIX)
            .suffix(DRAFT_SUFFIX)
            .make_in(folder, |draft| create_like(draft, model))?;
        // The lock ends with this process. Where there are no locks, no draft is swept.
        let _ = draft.as_file().try_lock();
        Ok(Self(draft))
    }

    fn rename(mut self, path: &Path) -> io::Result<()> {
        if cfg!(windows) {
            // There a lock shuts out the readers of the new file.
            let _ = self.0.as_file().unlock();
        }
        // Unlike `persist`, this can replace a file that a Windows program has open.
        patiently(|| fs::rename(self.0.path(), path))?;
        self.0.disable_cleanup(true);
        Ok(())
    }
}

/// Removes the drafts that killed processes have left in a folder.
fn sweep_drafts(folder: &Path) {
    if !SWEPT.lock().unwrap_or_else(PoisonError::into_inner).insert(folder.into()) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let name = name.to_string_lossy();
        let is_draft = name.starts_with(HIDDEN_PREFIX) && name.ends_with(DRAFT_SUFFIX);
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

    #[cfg(unix)]
    #[test]
    fn a_draft_and_a_backup_are_as_private_as_the_file() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.txt");
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::write(&path, "old").unwrap();
        for wanted in [0o600, 0o666] {
            fs::set_permissions(&path, fs::Permissions::from_mode(wanted)).unwrap();
            assert_eq!(mode(Draft::new(&path, &path).unwrap().0.path()), wanted);
            assert_eq!(mode(&back_up(&path).unwrap()), wanted);
        }
    }
}
