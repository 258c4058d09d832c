//! What property tests share.

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, and no files of failures.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
