//! Giving the terminal back when a signal ends the program at the prompt.

use std::io::{self, Write};
use std::thread;

use rustix::termios::{self, OptionalActions};
use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

/// Ends bracketed paste, shows the cursor, and leaves the shell a line of its own.
const FAREWELL: &[u8] = b"\x1b[?2004l\x1b[?25h\n";

/// From now on, such a signal first puts the terminal back in the mode that it has now.
pub fn restore_terminal_on_exit() -> io::Result<()> {
    let mode = termios::tcgetattr(io::stdin())?;
    let mut signals = Signals::new([SIGTERM, SIGHUP, SIGQUIT])?;
    thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // These fail only on a terminal that has hung up.
            let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &mode);
            let _ = io::stdout().write_all(FAREWELL);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}
