//! Any bytes, as a file.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boardline_fuzz::check_file(b"", bytes));
