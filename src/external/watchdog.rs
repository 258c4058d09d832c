//! Ending an engine when boardline ends, even by a signal that cannot be caught.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

/// A shell in the engine's process group. It waits on a pipe that the system closes when this
/// process ends, and then kills the group, which also holds whatever the engine has started.
pub struct Watchdog(Child);

impl Watchdog {
    /// `engine` leads a group of its own.
    pub fn over(engine: &Child) -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read -r line; kill -s KILL 0"]).process_group(engine.id() as i32);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        shell.spawn().map(Self)
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.wait();
    }
}
