//! Work on all cores, with the results in order.

use std::sync::LazyLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A search recurses deeply.
const STACK_BYTES: usize = 8 << 20;

/// `None` if the system grants no threads, where rayon's own pool would panic.
static POOL: LazyLock<Option<ThreadPool>> =
    LazyLock::new(|| ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().ok());

pub fn map<I: Sync, T: Send>(items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    match &*POOL {
        Some(pool) => pool.install(|| items.par_iter().map(&work).collect()),
        None => items.iter().map(work).collect(),
    }
}

/// As [`map`], for items that take long: each result is handed to `take` as soon as those before
/// it have been, until that says to stop.
pub fn stream<I: Send, T: Send>(
    mut items: impl Iterator<Item = I>,
    work: impl Fn(I) -> T + Sync,
    mut take: impl FnMut(T) -> std::ops::ControlFlow<()>,
) {
    use std::collections::VecDeque;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    use std::sync::mpsc;

    /// So many results of each thread may wait for a slow one.
    const MAX_AHEAD: usize = 64;
    let Some(pool) = &*POOL else {
        let _ = items.map(work).try_for_each(take);
        return;
    };
    let (work, is_stopped) = (&work, &AtomicBool::new(false));
    pool.in_place_scope_fifo(|scope| {
        let mut due = VecDeque::new();
        loop {
            while due.len() < MAX_AHEAD * pool.current_num_threads()
                && let Some(item) = items.next()
            {
                let (sender, receiver) = mpsc::sync_channel(1);
                due.push_back(receiver);
                scope.spawn_fifo(move |_| {
                    if !is_stopped.load(Relaxed) {
                        let _ = sender.send(work(item));
                    }
                });
            }
            let result = due.pop_front().and_then(|receiver| receiver.recv().ok());
            if result.is_none_or(|result| take(result).is_break()) {
                return is_stopped.store(true, Relaxed);
            }
        }
    });
}
