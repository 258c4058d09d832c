//! The engines of all tabs. One whose tab has gone is kept for a while, since a reload looks the
//! same as a close.

use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::worker::Worker;
use crate::session::ExternalEngines;
use crate::tab::TabMessage;

/// The page takes two for a tab: one to play, and one to analyse.
const MAX_SESSIONS: usize = 64;
const KEPT_FOR: Duration = Duration::from_secs(30 * 60);
const EXPIRY_PERIOD: Duration = Duration::from_secs(60);
/// A reloaded page can call before its old socket has closed. If the session is still in use after
/// this long, the caller is a duplicated tab.
const HANDOVER: Duration = Duration::from_millis(500);

#[derive(Debug, thiserror::Error)]
pub enum SessionError {
    #[error("{MAX_SESSIONS} sessions are in use already: close a tab")]
    Full,
    #[error("cannot start an engine: {}", .0.kind())]
    Start(#[from] io::Error),
}

pub struct Session {
    pub id: String,
    pub worker: Worker,
    pub is_resumed: bool,
}

struct Parked {
    worker: Worker,
    since: Instant,
}

#[derive(Default)]
struct SessionPool {
    in_use: HashSet<String>,
    parked: HashMap<String, Parked>,
    external: ExternalEngines,
}

impl SessionPool {
    fn open(&mut self, wanted: Option<&str>) -> Result<Session, SessionError> {
        let session = match wanted.and_then(|id| self.parked.remove_entry(id)) {
            Some((id, Parked { worker, .. })) => Session { id, worker, is_resumed: true },
            None => {
                self.make_room()?;
                let id = TabMessage::new_id();
                Session { id, worker: Worker::start(&self.external)?, is_resumed: false }
            }
        };
        self.in_use.insert(session.id.clone());
        Ok(session)
    }

    fn make_room(&mut self) -> Result<(), SessionError> {
        if self.in_use.len() + self.parked.len() >= MAX_SESSIONS {
            let oldest = self.parked.iter().min_by_key(|(_, parked)| parked.since);
            let id = oldest.ok_or(SessionError::Full)?.0.clone();
            self.parked.remove(&id);
        }
        Ok(())
    }

    fn park(&mut self, Session { id, worker, .. }: Session, since: Instant) {
        self.in_use.remove(&id);
        if worker.is_alive() {
            self.parked.insert(id, Parked { worker, since });
        }
    }

    fn expire(&mut self, now: Instant) {
        self.parked.retain(|_, parked| now - parked.since < KEPT_FOR);
    }
}

#[derive(Clone)]
pub struct Sessions {
    pool: Arc<Mutex<SessionPool>>,
    parking: Arc<Notify>,
}

impl Sessions {
    pub fn new(external: &ExternalEngines) -> Self {
        let pool = SessionPool { external: external.clone(), ..SessionPool::default() };
        Self { pool: Arc::new(Mutex::new(pool)), parking: Arc::default() }
    }

    /// The wanted session if it is there and free, or else a new one.
    pub async fn open(&self, wanted: Option<&str>) -> Result<Session, SessionError> {
        if let Some(id) = wanted {
            let _ = tokio::time::timeout(HANDOVER, self.until_free(id)).await;
        }
        self.pool().open(wanted)
    }

    pub fn park(&self, session: Session) {
        self.pool().park(session, Instant::now());
        self.parking.notify_waiters();
    }

    pub async fn expire_forever(self) {
        loop {
            tokio::time::sleep(EXPIRY_PERIOD).await;
            self.pool().expire(Instant::now());
        }
    }

    async fn until_free(&self, id: &str) {
        loop {
            let parking = self.parking.notified();
            if !self.pool().in_use.contains(id) {
                return;
            }
            parking.await;
        }
    }

    fn pool(&self) -> MutexGuard<'_, SessionPool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn park_one(pool: &mut SessionPool, since: Instant) -> String {
        let session = pool.open(None).unwrap();
        let id = session.id.clone();
        pool.park(session, since);
        id
    }

    #[test]
    fn an_abandoned_session_expires_and_a_recent_one_stays() {
        let (mut pool, start) = (SessionPool::default(), Instant::now());
        let old = park_one(&mut pool, start);
        let recent = park_one(&mut pool, start + EXPIRY_PERIOD);
        pool.expire(start + KEPT_FOR);
        assert!(!pool.open(Some(&old)).unwrap().is_resumed);
        assert!(pool.open(Some(&recent)).unwrap().is_resumed);
    }

    #[test]
    fn a_full_pool_gives_up_the_session_abandoned_longest() {
        let (mut pool, start) = (SessionPool::default(), Instant::now());
        let ids: Vec<String> = (0..=MAX_SESSIONS as u64)
            .map(|age| park_one(&mut pool, start + Duration::from_secs(age)))
            .collect();
        assert!(!pool.parked.contains_key(&ids[0]));
        assert!(ids[1..].iter().all(|id| pool.parked.contains_key(id)));
    }
}
