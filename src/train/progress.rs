//! Progress, for whoever watches.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on stderr, drawn only on a terminal.
pub fn progress_bar(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {eta} {msg}");
    ProgressBar::new(steps).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
