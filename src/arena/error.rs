//! Why a match cannot begin, or cannot go on.

use std::io;

use super::files::WriteError;
use super::openings::OpeningError;
use super::spec::SpecError;
use super::summary::SumError;
use crate::external::EngineError;
use crate::model::{Quoted, SettingError};
use crate::records::RecordError;

#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    #[error(
        "setting {0} cannot be told to an engine: a match takes only Gomoku's size=, rule= and opening="
    )]
    UntoldSetting(Quoted),
    #[error("that opening rule cannot be told to an engine: a match takes only opening=swap2")]
    UntoldOpening,
    #[error("setting {0} has no value: write it as KEY=VALUE")]
    BareSetting(Quoted),
    #[error("{0} is for games of two sides: a Snake match plays seeds to their end")]
    NotForSnake(&'static str),
    #[error("cannot start a thread ({0}): lower --concurrency")]
    Thread(io::Error),
    #[error("cannot catch Ctrl-C: {0}")]
    Signal(io::Error),
    #[error("the match was interrupted")]
    Interrupted,
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Export(#[from] RecordError),
    #[error(transparent)]
    Spec(#[from] SpecError),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Opening(#[from] OpeningError),
    #[error(transparent)]
    Sum(#[from] SumError),
}
