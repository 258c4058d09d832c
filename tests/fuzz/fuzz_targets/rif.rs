//! The RIF's XML.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| boardline_fuzz::check_record("<database>", text));
