//! How many threads and how large tables a search can have, where the system limits its memory.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub const MAX_THREADS: usize = 256;
/// A helper thread's stack.
pub const STACK_BYTES: usize = 8 << 20;
/// More than the tables of any one thread of a search.
pub const TABLES_BYTES: usize = 16 << 20;
/// glibc sets aside addresses for each thread's own heap, and these count against a limit too.
const HEAP_BYTES: usize = if cfg!(all(unix, target_env = "gnu")) { 64 << 20 } else { 0 };

/// The helper threads that have had heaps. These outlive them, and serve later threads.
static HEAPS: AtomicUsize = AtomicUsize::new(0);

/// As many of `wanted` as there is memory for, and at least one. A thread that finds none for
/// its tables ends the process, so the room is tried out first.
pub fn affordable_threads(wanted: usize) -> usize {
    if wanted <= 1 {
        return 1;
    }
    let heaps = HEAPS.load(Relaxed);
    let room = |thread| {
        let heap = if thread < heaps { 0 } else { HEAP_BYTES };
        reserve(STACK_BYTES + TABLES_BYTES + heap)
    };
    let rooms: Vec<Vec<u8>> = (0..wanted).map_while(room).collect();
    let granted = rooms.len().max(1);
    HEAPS.fetch_max(granted - 1, Relaxed);
    granted
}

/// `bytes`, or as much less as it takes for `count` tables of that size to find room.
pub fn affordable_bytes(mut bytes: usize, count: usize) -> usize {
    const LEAST: usize = 1 << 20;
    while bytes > LEAST && reserve(bytes.saturating_mul(count)).is_none() {
        bytes /= 2;
    }
    bytes
}

/// Holds memory without touching it; `None` if the system refuses.
pub fn reserve(bytes: usize) -> Option<Vec<u8>> {
    let mut room = Vec::new();
    room.try_reserve_exact(bytes).ok()?;
    // Memory that nothing reads could be optimised away.
    Some(std::hint::black_box(room))
}
