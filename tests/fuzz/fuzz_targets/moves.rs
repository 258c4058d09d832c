//! Texts with no header, such as lists of moves.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| boardline_fuzz::check_record("", text));
