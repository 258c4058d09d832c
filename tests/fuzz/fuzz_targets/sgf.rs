//! SGF.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| boardline_fuzz::check_record("(;GM[4]", text));
