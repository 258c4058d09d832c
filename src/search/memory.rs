//! Hints about the hash table's memory, on which a probe otherwise waits.
#![allow(unsafe_code)]

/// Starts fetching `item`.
#[inline]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor writes the item.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Asks Linux for huge pages, which spare most probes a walk through the page tables.
pub fn prefer_huge_pages<T>(items: &[T]) {
    #[cfg(target_os = "linux")]
    {
        const PAGE: usize = 2 << 20;
        let start = items.as_ptr().cast::<u8>();
        let skipped = start.addr().wrapping_neg() % PAGE;
        let length = size_of_val(items).saturating_sub(skipped) / PAGE * PAGE;
        let first = start.wrapping_add(skipped).cast_mut().cast();
        // SAFETY: the range is empty or lies within `items`, and this advice changes no byte of it.
        // A refusal only leaves the pages small.
        let _ = unsafe { rustix::mm::madvise(first, length, rustix::mm::Advice::LinuxHugepage) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = items;
}
