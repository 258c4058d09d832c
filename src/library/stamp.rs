//! Telling, without reading a file, that it has not changed.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

/// Two changes within one tick of a file system's clock get the same time.
const FINE_TICK: Duration = Duration::from_millis(20);
/// That of a file system whose times are whole seconds.
const COARSE_TICK: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    length: u64,
    /// Since the epoch.
    changed: Duration,
    /// The device and the inode, where there are such.
    identity: (u64, u64),
}

impl Stamp {
    #[cfg(unix)]
    pub fn of(path: &Path) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        let file = fs::metadata(path).ok()?;
        // No program can set this time back, as it can that of the last write.
        let changed = Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
        Some(Self { length: file.len(), changed, identity: (file.dev(), file.ino()) })
    }

    #[cfg(not(unix))]
    pub fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        let changed = file.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
        Some(Self { length: file.len(), changed, identity: (0, 0) })
    }

    /// Whether any change from now on will alter the stamp.
    pub fn is_settled(&self) -> bool {
        let tick = if self.changed.subsec_nanos() == 0 { COARSE_TICK } else { FINE_TICK };
        SystemTime::UNIX_EPOCH.elapsed().is_ok_and(|now| now.abs_diff(self.changed) > tick)
    }
}
