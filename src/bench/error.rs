//! What can go wrong in a measurement.

use std::io;

use crate::model::SettingError;
use crate::session::Problem;

#[derive(Debug, thiserror::Error)]
pub enum BenchError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Engine(#[from] Problem),
}
