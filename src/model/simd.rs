//! Runs code with AVX2 and the bit instructions, or with AVX-512, where the processor has them. The
//! source is the same either way, and so are the numbers.
#![allow(unsafe_code)]

/// Only what is inlined into `work` gains, so it and its callees are `#[inline(always)]`.
/// The large callees of recursive work are so only without debug assertions: unoptimised, they
/// would make each ply's frame large enough to overflow a thread's stack.
#[inline(always)]
pub fn fastest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if *x86::HAS_FEATURES && !is_forced_portable() {
        // SAFETY: the processor has every feature that `with_features` enables.
        return unsafe { x86::with_features(work) };
    }
    portably(work)
}

/// As `fastest`, for the networks: their long rows alone repay a third copy of the code.
#[inline(always)]
pub fn widest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if *x86::HAS_AVX512 && !is_forced_portable() {
        // SAFETY: the processor has every feature that `with_avx512` enables.
        return unsafe { x86::with_avx512(work) };
    }
    fastest(work)
}

/// The sum of the products. A partial sum may wrap.
#[inline(always)]
pub fn dot<const N: usize>(left: &[i16; N], right: &[i16; N]) -> i32 {
    const { assert!(N.is_multiple_of(8)) };
    // The compiler finds the instruction for this on x86-64, at any width, but not in WebAssembly, nor
    // in a loop so short that it is unrolled first.
    if cfg!(target_feature = "simd128") || N <= 32 {
        let mut sums = wide::i32x4::ZERO;
        for (&left, &right) in left.as_chunks().0.iter().zip(right.as_chunks().0) {
            sums += wide::i16x8::new(left).dot(wide::i16x8::new(right));
        }
        return sums.reduce_add();
    }
    let mut sum = 0_i32;
    for lane in 0..N {
        sum = sum.wrapping_add(i32::from(left[lane]) * i32::from(right[lane]));
    }
    sum
}

/// Kept out of line, or each caller would carry a second copy of the work.
#[inline(never)]
fn portably<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(test)]
thread_local! {
    static IS_FORCED_PORTABLE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn is_forced_portable() -> bool {
    #[cfg(test)]
    return IS_FORCED_PORTABLE.get();
    #[cfg(not(test))]
    false
}

/// Runs `work` on this thread as a processor without AVX2 would.
#[cfg(test)]
pub fn force_portable<T>(work: impl FnOnce() -> T) -> T {
    IS_FORCED_PORTABLE.set(true);
    let result = work();
    IS_FORCED_PORTABLE.set(false);
    result
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    pub static HAS_FEATURES: LazyLock<bool> = LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    });

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn with_features<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    /// VNNI and VBMI2 mark the processors that run AVX-512 without slowing their clocks.
    pub static HAS_AVX512: LazyLock<bool> = LazyLock::new(|| {
        *HAS_FEATURES
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("avx512vbmi2")
    });

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vnni,avx512vbmi2")]
    pub fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
