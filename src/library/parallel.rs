//! Work on all cores, with the results in order.

use std::iter::from_fn;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Maps the items, in their order.
pub fn map<I: Sync, T: Send>(items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let share = || -> Vec<(usize, T)> {
        from_fn(|| {
            let index = next.fetch_add(1, Ordering::Relaxed);
            items.get(index).map(|item| (index, work(item)))
        })
        .collect()
    };
    let threads = cores().min(items.len());
    let mut done = thread::scope(|scope| {
        // If the system grants no thread, this one does it all.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, share).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let mut done = share();
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_unstable_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// As [`map`], for items that take long: each result is handed to `take` as soon as those before
/// it have been.
#[cfg(feature = "clients")]
pub fn stream<I, T: Send>(
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> T + Sync,
    mut take: impl FnMut(T),
) {
    use std::collections::HashMap;
    use std::sync::{Mutex, mpsc};

    /// A search recurses deeply.
    const STACK_BYTES: usize = 8 << 20;
    let items = Mutex::new(items.enumerate());
    let next = || items.lock().ok()?.next();
    let results = || from_fn(next).map(|(index, item)| (index, work(item)));
    let (sender, receiver) = mpsc::sync_channel(64 * cores());
    thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, cores()) {
            let share = move || results().try_for_each(|result| sender.send(result));
            drop(thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, share));
        }
        let mut early = HashMap::new();
        let mut due = 0;
        // If the system grants no thread, this one does it all.
        for (index, result) in receiver.into_iter().chain(results()) {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                take(result);
                due += 1;
            }
        }
    });
}
