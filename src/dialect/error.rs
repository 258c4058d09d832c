//! What ends a conversation.

use std::io;

use crate::model::printable;
use crate::protocol::Error;

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    /// The first error of a strict run.
    #[error("{}:{line}: {error}", printable(source_name))]
    Strict { source_name: String, line: u64, error: Error },
    /// A record that was named on the command line cannot be loaded.
    #[error("{}: {error}", printable(source_name))]
    Load { source_name: String, error: Error },
    #[error("boardline: cannot read {}: {error}", printable(source_name))]
    Read { source_name: String, error: io::Error },
    #[error("boardline: cannot write the output: {0}")]
    Write(io::Error),
}
