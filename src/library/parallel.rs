//! Work on all cores, with the results in order.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{LazyLock, Mutex, PoisonError, mpsc};
use std::time::Duration;
use std::{process, thread};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::error::FileError;
use crate::search::Signals;

/// A search recurses deeply.
const STACK_BYTES: usize = 8 << 20;
/// So many results of each thread may wait for a slow one.
const MAX_AHEAD: usize = 64;
const MAX_THREADS: usize = 1024;
/// How long a `stop` may go unseen.
const STOP_POLL: Duration = Duration::from_millis(5);

/// `None` if the system grants no threads, where rayon's own pool would panic; and in a process that
/// was forked after the pool was made, as Python's `multiprocessing` does, which has none of them.
fn pool() -> Option<&'static ThreadPool> {
    static POOL: LazyLock<Option<(ThreadPool, u32)>> = LazyLock::new(|| {
        let pool = ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().ok()?;
        Some((pool, process::id()))
    });
    let (pool, owner) = POOL.as_ref()?;
    (*owner == process::id()).then_some(pool)
}

pub fn map<I: Sync, T: Send>(items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    match pool() {
        Some(pool) => pool.install(|| items.par_iter().map(&work).collect()),
        None => items.iter().map(work).collect(),
    }
}

/// Waits for work that cannot be broken off, such as decoding a file. After a stop it is left to
/// end by itself, so it must change nothing.
pub(super) fn unless_stopped<T: Send + 'static>(
    signals: &Signals,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, FileError> {
    if signals.is_stopped() {
        return Err(FileError::Stopped);
    }
    let Some(pool) = pool() else { return Ok(work()) };
    let (sender, receiver) = mpsc::sync_channel(1);
    pool.spawn(move || drop(sender.send(work())));
    while !signals.is_stopped() {
        if let Ok(result) = receiver.recv_timeout(STOP_POLL) {
            return Ok(result);
        }
    }
    Err(FileError::Stopped)
}

/// As [`map`], for items that take long, or are slow to come: each result is handed to `take` as
/// soon as those before it have been, until that says to stop. By default each core has a thread.
pub fn stream<I, T: Send>(
    items: impl Iterator<Item = I> + Send,
    threads: Option<NonZeroUsize>,
    work: impl Fn(I) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<()>,
) {
    let threads = match threads {
        Some(threads) => threads.get().min(MAX_THREADS),
        None => pool().map_or(1, ThreadPool::current_num_threads),
    };
    let (items, work) = (&Mutex::new(items.fuse()), &work);
    let lock_items = || items.lock().unwrap_or_else(PoisonError::into_inner);
    let (queue, due) = mpsc::sync_channel(MAX_AHEAD * threads);
    thread::scope(|scope| {
        let mut has_worker = false;
        for queue in vec![queue; threads] {
            let worker = thread::Builder::new().stack_size(STACK_BYTES);
            let started = worker.spawn_scoped(scope, move || {
                loop {
                    // The result's place in the queue is taken under the lock, to keep the order.
                    let mut items = lock_items();
                    let (sender, receiver) = mpsc::sync_channel(1);
                    if queue.send(receiver).is_err() {
                        return;
                    }
                    let Some(item) = items.next() else { return };
                    drop(items);
                    let _ = sender.send(work(item));
                }
            });
            has_worker |= started.is_ok();
        }
        if has_worker {
            let _ = due.into_iter().map_while(|result| result.recv().ok()).try_for_each(&mut take);
        } else {
            let _ = lock_items().by_ref().map(work).try_for_each(&mut take);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_does_not_wait_for_the_work() {
        let signals = Signals::default();
        let (release, held) = mpsc::channel::<()>();
        let stopper = signals.clone();
        let result = unless_stopped(&signals, move || {
            stopper.raise_stop();
            held.recv()
        });
        assert_eq!(result, Err(FileError::Stopped));
        drop(release);
    }

    #[test]
    fn an_endless_stream_keeps_its_order_and_ends_when_told() {
        for threads in [1, 2, 7] {
            let mut taken = Vec::new();
            stream(
                0_u64..,
                NonZeroUsize::new(threads),
                |number| 2 * number,
                |result| {
                    taken.push(result);
                    if taken.len() == 1000 {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            );
            assert!(taken.into_iter().eq((0..2000).step_by(2)));
        }
    }
}
