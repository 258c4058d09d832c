//! The signals that stop a match.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// From now on, the signals that would end this process raise the flag instead.
pub fn catch() -> io::Result<Arc<AtomicBool>> {
    let is_stopped = Arc::new(AtomicBool::new(false));
    let catch = |signal| flag::register(signal, Arc::clone(&is_stopped));
    catch(SIGINT)?;
    catch(SIGTERM)?;
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGQUIT, SIGXFSZ};
        catch(SIGQUIT)?;
        if !is_hangup_ignored() {
            catch(SIGHUP)?;
        }
        // Caught, it leaves a write past the limit on file sizes to fail as on a full disk.
        flag::register(SIGXFSZ, Arc::default())?;
    }
    Ok(is_stopped)
}

/// Whether we run under `nohup`. Linux tells; elsewhere the sign is that no stream is a terminal.
#[cfg(unix)]
fn is_hangup_ignored() -> bool {
    use std::io::IsTerminal;

    const HANGUP_BIT: u128 = 1;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask & HANGUP_BIT != 0,
        None => !io::stdin().is_terminal() && !io::stderr().is_terminal(),
    }
}
