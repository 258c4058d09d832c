//! The numbers that hash keys are made of.

/// The step of SplitMix64: an odd number near 2^64 over the golden ratio, whose multiples lie far
/// apart.
pub const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's output number `index`. It is as quick as a table, and needs none.
#[inline]
pub const fn key(index: u64) -> u64 {
    let mut key = index.wrapping_add(1).wrapping_mul(GOLDEN_GAMMA);
    key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}
