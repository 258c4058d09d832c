//! WXF files.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| boardline_fuzz::check_record("FORMAT WXF\n", text));
