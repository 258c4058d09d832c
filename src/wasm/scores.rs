//! The high scores, which the page stores for its worker.

use super::host;
use crate::games::snake;
use crate::model::Quoted;
use crate::session::{HighScores, NewScore, ScoreError, ScoreStore, Sink, Warning};

pub struct PageScores;

/// They are read anew each time, since another tab may have added to them.
fn read(sink: &mut dyn Sink) -> Result<HighScores, ScoreError> {
    let Some(json) = host::await_scores() else { return Ok(HighScores::default()) };
    if let Some(scores) = HighScores::read(json.as_bytes(), Quoted::new("localStorage"))? {
        return Ok(scores);
    }
    let key = host::await_scores_set_aside().ok_or(ScoreError::Storage)?;
    sink.send(Warning::DamagedScores(Quoted::new(&key)).into());
    Ok(HighScores::default())
}

impl ScoreStore for PageScores {
    fn list(&self, current: Option<snake::Config>, sink: &mut dyn Sink) -> Result<(), ScoreError> {
        read(sink)?.list(current, sink);
        Ok(())
    }

    fn record(&self, score: NewScore, sink: &mut dyn Sink) -> Result<(), ScoreError> {
        let store = |json: &str| {
            if host::await_stored_scores(json) { Ok(()) } else { Err(ScoreError::Storage) }
        };
        read(sink)?.enter(score, store, sink)
    }
}
