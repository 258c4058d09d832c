//! PlayOK's Gomoku and Renju.

#![no_main]

const TAGS: &str = "[GameType \"61,15\"]\n";

libfuzzer_sys::fuzz_target!(|text: &str| boardline_fuzz::check_record(TAGS, text));
