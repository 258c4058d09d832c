//! What can go wrong in a measurement.

use std::io;

use crate::model::{Quoted, SettingError};
use crate::session::Problem;

#[derive(Debug, thiserror::Error)]
pub enum BenchError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Engine(#[from] Problem),
    #[error("cannot run the peer {0}: {1}")]
    PeerStart(Quoted, io::Error),
    #[error("the peer {0} gave no score: expected a boardline program that takes these settings")]
    PeerReport(Quoted),
}
