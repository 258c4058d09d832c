//! What stands in for the standard streams, and for a second thread, in a Web Worker.

use crate::protocol::Line;

pub trait Mailbox: Sync {
    /// Waits for a line.
    fn receive(&self) -> Line<'static>;

    /// A line, if one has come. A search calls this many times a millisecond.
    fn poll(&self) -> Option<Line<'static>>;

    /// Sends whole lines.
    fn send(&self, lines: &str);
}
