//! The records of China's computer-games contest.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| boardline_fuzz::check_record("{[C5]", text));
