//! Runs a loop with the widest vector instructions that the processor has. The loops are plain
//! Rust, so every processor gets the same results; with AVX2 the search is 1.3 times as fast.
#![allow(unsafe_code)]

/// Runs `work`, which with all that it calls should be `#[inline(always)]`: only what is inlined
/// here is compiled a second time.
#[inline(always)]
pub fn widest<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        use std::arch::is_x86_feature_detected as has;
        if has!("avx2") && has!("bmi1") && has!("bmi2") {
            // SAFETY: the processor has just been found to have the features.
            return unsafe { with_avx2(work) };
        }
    }
    work()
}
