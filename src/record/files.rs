//! Writing a file so that a full disk or a kill leaves the old one whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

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
    // Made as any new file is, where a temporary file would be private to its owner.
    let mut draft = tempfile::Builder::new()
        .prefix(".boardline-")
        .make_in(folder.unwrap_or(Path::new(".")), |draft| fs::File::create_new(draft))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use super::*;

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
