//! The high scores, which the page stores for its worker.

use super::host;
use crate::games::snake;
use crate::model::Quoted;
use crate::session::{HighScores, NewScore, ScoreError, ScoreStore, Sink};

pub struct PageScores;

/// They are read anew each time, since another tab may have added to them.
fn read() -> Result<HighScores, ScoreError> {
    let json = host::await_scores().unwrap_or_default();
    Ok(HighScores::read(json.as_bytes(), Quoted::new("localStorage"))?.unwrap_or_default())
}

impl ScoreStore for PageScores {
    fn list(&self, current: Option<snake::Config>, sink: &mut dyn Sink) -> Result<(), ScoreError> {
        read()?.list(current, sink);
        Ok(())
    }

    fn record(&self, score: NewScore, sink: &mut dyn Sink) -> Result<(), ScoreError> {
        let store = |json: &str| {
            if host::await_stored_scores(json) { Ok(()) } else { Err(ScoreError::Storage) }
        };
        read()?.enter(score, store, sink)
    }
}
